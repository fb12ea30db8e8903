"""Tiers for Python projects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...hookspecs import hookimpl
from ...model.proposal import Proposal
from ...model.protocol import Tier
from ..layout import join, upward, within
from ..naming import named, reports
from ..proposals import by_exit_code, merged
from ..reading import table, text, toml
from .environment import Environment, environment_of
from .settings import names_source
from .source import source_of
from .suites import Suite, suites_in


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    suites = suites_in(root, files)
    tiers = named((suite.folder for suite in suites), "unit")
    return merged([_propose(root, files, suite, tiers[suite.folder]) for suite in suites])


def _propose(root: Path, files: Sequence[str], suite: Suite, tier: Tier) -> Proposal:
    if _needs_django_runner(root, suite):
        environment = environment_of(root, suite.folder, "django")
        python = environment.command("python") or "python3"
        tier = replace(tier, test=f"{python} manage.py test --noinput")
        return by_exit_code(_with_ruff(root, tier, environment), "Django's runner writes no report by itself")
    environment = environment_of(root, suite.folder)
    source = source_of(suite.files, suite.folder)
    # Each run infers the source anew, so a package that arrives later counts too. A written one would leave it out.
    if source == source_of(files, suite.folder) or names_source(root / suite.folder, suite.settings):
        source = ()
    tier = replace(tier, pytest=suite.arguments, source=source, runner=environment.runner)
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
