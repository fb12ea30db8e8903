"""Tiers for Elixir: one for each Mix project or umbrella."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.proposal import Proposal
from ..model.protocol import Tier
from .layout import outermost, projects, within
from .naming import named
from .proposals import by_exit_code, merged, unavailable
from .reading import text


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    tiers = named(outermost(projects(files, "mix.exs")), "elixir")
    return merged([_propose(root / folder, tier, within(files, folder)) for folder, tier in tiers.items()])


def _propose(folder: Path, tier: Tier, paths: Sequence[str]) -> Proposal:
    if not shutil.which("mix"):
        return unavailable(tier, "`mix` is not installed")
    if not any(path.endswith("_test.exs") for path in paths):
        return Proposal((replace(tier, build="mix compile"),))
    if ":junit_formatter" not in text(folder / "mix.exs"):
        return by_exit_code(replace(tier, test="mix test"), "ExUnit writes a report only with junit_formatter")
    command = "mix test --formatter JUnitFormatter --formatter ExUnit.CLIFormatter"
    return Proposal((replace(tier, test=command, test_report=("_build/test/lib/*/*junit-report.xml",)),))
