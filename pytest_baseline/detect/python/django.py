"""Django projects and reusable apps whose tests are written for Django's own runner."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from pathlib import Path

from ...model.proposal import Proposal
from ...model.protocol import Tier
from ..layout import within
from ..reading import text
from .environment import Environment
from .suites import Suite

_STARTERS = ("runtests.py", "run_tests.py", "tox.ini", "Makefile", "manage.py")
_NAMED = re.compile(r"""(?:DJANGO_SETTINGS_MODULE['"]?\]?\s*[=,]\s*|--settings[= ])['"]?([\w.]+)""")
_USUAL = ("tests/settings.py", "tests/test_settings.py", "test_settings.py")


def uses_django_runner(folder: Path, suite: Suite) -> bool:
    """Without settings of its own or a conftest file, pytest cannot set Django up."""
    has_conftest = any(path.rpartition("/")[2] == "conftest.py" for path in within(suite.files, suite.folder))
    if suite.settings is not None or has_conftest:
        return False
    return "django" in text(folder / "manage.py") or bool(_settings_module(folder))


def django_tier(folder: Path, tier: Tier, environment: Environment) -> Proposal:
    module = _settings_module(folder)
    # Django's own pattern finds the modules that would otherwise have to be named.
    others = [word for word in tier.pytest or () if not word.endswith(".py")]
    arguments = (f"--ds={module or 'YOUR_SETTINGS'}", "-o", "python_files=test*.py", *others)
    if module and environment.holds("pytest_django"):
        return Proposal((replace(tier, pytest=arguments),))
    python = environment.command("python") or "python3"
    start = "manage.py test" if (folder / "manage.py").is_file() else f"-m django test --settings={module}"
    note = (
        f"{tier.name}: only the exit code of Django's runner counts, so a skipped or deleted test goes unseen. "
        f"Install pytest-django, and put `pytest = {json.dumps(arguments)}` in the place of `test`."
    )
    tier = replace(tier, pytest=None, source=(), runner="", test=f"{python} {start} --noinput")
    return Proposal((tier,), notes=(note,))


def _settings_module(folder: Path) -> str:
    named = (found[1] for name in _STARTERS if (found := _NAMED.search(text(folder / name))))
    usual = (name[:-3].replace("/", ".") for name in _USUAL if "INSTALLED_APPS" in text(folder / name))
    return next(named, "") or next(usual, "")
