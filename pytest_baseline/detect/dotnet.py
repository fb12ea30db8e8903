"""Tiers for .NET: one for each solution, and for each test project outside one."""

from __future__ import annotations

import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.proposal import Proposal
from ..model.protocol import Tier
from .layout import folder_of, join, manifests, upward
from .naming import named, reports
from .proposals import by_exit_code, merged, unavailable
from .reading import text

TEST_PROJECT = re.compile(
    r'Microsoft\.NET\.Test\.Sdk|MSTest\.Sdk|<IsTestProject>true|"(xunit(\.v3)?|nunit|mstest|tunit)"', re.I
)


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    candidates = manifests(files, "*.csproj", "*.fsproj", "*.vbproj")
    untaken = {path for path in candidates if TEST_PROJECT.search(_settings(root, path))}
    solutions = {path: _listed(root, path) & untaken for path in manifests(files, "*.sln", "*.slnx")}
    solutions |= {path: {path} for path in sorted(untaken)}
    chosen: dict[str, tuple[str, set[str]]] = {}
    for path, members in sorted(solutions.items(), key=lambda item: -len(item[1])):
        if members and members <= untaken and folder_of(path) not in chosen:
            chosen[folder_of(path)] = path, members
            untaken -= members
    return merged([_propose(root, tier, *chosen[folder]) for folder, tier in named(sorted(chosen), "dotnet").items()])


def _listed(root: Path, solution: str) -> set[str]:
    paths = re.findall(r'"([^"\n]+\.\w\wproj)"', text(root / solution))
    return {join(folder_of(solution), path.replace("\\", "/")) for path in paths}


def _settings(root: Path, project: str) -> str:
    """A project's file. Shared properties name test packages for test projects alone, under a condition."""
    shared = "".join(text(root / folder / "Directory.Build.props") for folder in upward(folder_of(project)))
    is_named_test = "test" in project.lower()
    return text(root / project) + (shared if is_named_test else "")


def _propose(root: Path, tier: Tier, target: str, tests: set[str]) -> Proposal:
    if not shutil.which("dotnet"):
        return unavailable(tier, "`dotnet` is not installed")
    name = shlex.quote(target.rpartition("/")[2])
    if any("Microsoft.Testing.Platform" in text(root / folder / "global.json") for folder in upward(tier.cwd)):
        tier = replace(tier, test=f"dotnet test {'--project' if target in tests else '--solution'} {name}")
        return by_exit_code(tier, "Microsoft.Testing.Platform writes reports only through an extension")
    folder = reports(tier.name)
    # With no file name given, each project writes a report of its own.
    tier = replace(
        tier, test=f"dotnet test {name} --logger trx --results-directory {folder}", test_report=(folder + "*.trx",)
    )
    if all("coverlet.collector" in _settings(root, project) for project in tests):
        command = f'{tier.test} --collect "XPlat Code Coverage"'
        tier = replace(tier, test=command, coverage_report=(folder + "*/coverage.cobertura.xml",))
    return Proposal((tier,))
