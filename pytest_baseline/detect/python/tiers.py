"""Tiers for Python projects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...hookspecs import hookimpl
from ...model.proposal import Proposal
from ...model.protocol import Tier
from ...model.wording import some
from ..layout import upward, within
from ..naming import named, reports
from ..proposals import merged
from ..reading import table, toml
from .django import django_tier, uses_django_runner
from .environment import Environment, environment_of
from .settings import names_source
from .source import source_of
from .suites import Suite, suites_in
from .unittests import suite_builders


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    suites = suites_in(root, files)
    tiers = named((suite.folder for suite in suites), "unit")
    return merged([_propose(root, files, suite, tiers[suite.folder]) for suite in suites])


def _propose(root: Path, files: Sequence[str], suite: Suite, tier: Tier) -> Proposal:
    folder = root / suite.folder
    by_django = uses_django_runner(folder, suite)
    environment = environment_of(root, suite.folder, "django" if by_django else "pytest")
    source = source_of(suite.files, suite.folder)
    # Each run infers the source anew, so a package that arrives later counts too. A written one would leave it out.
    if source == source_of(files, suite.folder) or names_source(folder, suite.settings):
        source = ()
    tier = replace(tier, pytest=suite.arguments, source=source, runner=environment.runner)
    tier = _with_ruff(root, tier, environment)
    if by_django:
        return django_tier(folder, tier, environment)
    if builders := suite_builders(folder, within(suite.files, suite.folder)):
        note = f"{tier.name}: pytest leaves out what `load_tests` or `test_suite` adds in {some(builders)}"
        return Proposal((tier,), notes=(f"{note}; for doctests, add `--doctest-modules` and the source to `pytest`.",))
    return Proposal((tier,))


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
