"""Tiers for Python projects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...hookspecs import hookimpl
from ...model.proposal import Proposal, Question
from ...model.protocol import Tier
from ..layout import join, upward, within
from ..naming import merged, reports, tier_name
from ..reading import table, text, toml
from .environment import Environment, environment_of
from .settings import names_source
from .source import source_of
from .suites import Suite, suites_in


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    suites = suites_in(root, files)
    folders = [suite.folder for suite in suites]
    return merged([_propose(root, suite, tier_name(suite.folder, folders, "unit")) for suite in suites])


def _propose(root: Path, suite: Suite, name: str) -> Proposal:
    if _needs_django_runner(root, suite):
        environment = environment_of(root, suite.folder, "django")
        python = environment.command("python") or "python3"
        tier = Tier(name, suite.folder, test=f"{python} manage.py test --noinput")
        ask = "Django's runner writes no report, so only its exit code counts. Where is one written, if you add it?"
        return Proposal((_with_ruff(root, tier, environment),), (Question(name, "test_report", ask),))
    environment = environment_of(root, suite.folder)
    source = () if names_source(root / suite.folder, suite.settings) else source_of(suite.files, suite.folder)
    tier = Tier(name, suite.folder, suite.arguments, source, environment.runner)
    return Proposal((_with_ruff(root, tier, environment),))


def _needs_django_runner(root: Path, suite: Suite) -> bool:
    """Without settings of its own or a conftest file, pytest cannot set Django up."""
    if suite.settings is not None or "django" not in text(root / join(suite.folder, "manage.py")):
        return False
    return not any(path.rpartition("/")[2] == "conftest.py" for path in within(suite.files, suite.folder))


def _with_ruff(root: Path, tier: Tier, environment: Environment) -> Tier:
    configured = any(
        (folder / "ruff.toml").is_file()
        or (folder / ".ruff.toml").is_file()
        or "ruff" in table(toml(folder / "pyproject.toml"), "tool")
        for folder in (root / above for above in upward(tier.cwd))
    )
    if not configured or not (ruff := environment.command("ruff")):
        return tier
    report = reports(tier.name) + "ruff.json"
    command = f"{ruff} check --no-fix --no-fix-only --no-cache --output-format json -o {report}"
    return replace(tier, lint=command, lint_report=(report,))
