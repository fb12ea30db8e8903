"""Tiers for Node packages and workspaces."""

from __future__ import annotations

import re
import shlex
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from ...hookspecs import hookimpl
from ...model.proposal import Proposal, Question
from ...model.protocol import Tier
from ..layout import owner, projects, within
from ..naming import named, reports
from ..proposals import by_exit_code, merged, unavailable
from .builds import with_build
from .package import ELSEWHERE, Call, Package, without
from .runners import has_tests, implied, scripted

ESLINT_SETTINGS = r"eslint\.config\..*|\.eslintrc.*"


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    owned: dict[str, list[str]] = {folder: [] for folder in projects(files, "package.json")}
    for path in files if owned else ():
        if folder := owner(path, owned):
            owned[folder].append(path)
    packages = {folder: Package(root, folder, within(paths, folder)) for folder, paths in owned.items()}
    tested: set[str] = set()  # workspaces whose own runner covers their members
    proposals = []
    for folder, tier in named(packages, "node").items():
        package = packages[folder]
        is_parent = any(owner(other, packages) == folder for other in packages if other != folder)
        proposals.append(_propose(package, tier, is_parent, is_covered=folder != "." and bool(owner(folder, tested))))
        if package.is_workspace and _covers_members(package) and scripted(package, tier):
            tested.add(folder)
    proposal = merged(proposals)
    return proposal._replace(tiers=_with_needs(proposal.tiers, packages))


def _covers_members(package: Package) -> bool:
    """A workspace's runner with tests of its own may be meant for those alone."""
    settings = package.settings(r"(vite|vitest|jest)\.(config|workspace)\..*")
    return not has_tests(package) or "projects" in settings or "defineWorkspace" in settings


def _propose(package: Package, tier: Tier, is_parent: bool, is_covered: bool) -> Proposal:
    def has_script(name: str) -> bool:
        script = package.scripts.get(name, "")
        is_placeholder = re.fullmatch(r"(echo [^&]*)?(&& *)?(exit \d|true)?", script.strip())
        return not is_placeholder and not (is_parent and ELSEWHERE.search(script))

    empty = tier
    if not is_covered and (has_tests(package) or package.is_workspace):
        found = scripted(package, tier)
        tier = found or (not has_script("test") and has_tests(package) and implied(package, tier)) or tier
    is_opaque = not tier.test and not is_covered and has_script("test") and has_tests(package)
    notes: tuple[str, ...] = ()
    if is_opaque and (browser := re.search("playwright|cypress", package.scripts["test"])):
        notes = (f"The {browser[0]} tests in {package.folder} need a browser and a running app. Add a tier for them.",)
        is_opaque = False
    if is_opaque:
        # Most runners stop watching for changes under CI; Angular's has to be told.
        once = " -- --watch=false" if package.scripts["test"].startswith("ng test") else ""
        tier = replace(tier, test=package.run("test") + once, env={"CI": "true"})
    if has_script("build"):
        tier = with_build(package, tier)
    tier = _with_eslint(package, tier)
    if tier == empty:
        return Proposal(notes=notes)
    if not (shutil.which("node") or shutil.which("bun")):
        return unavailable(tier, "`node` is not installed")
    if not package.is_installed():
        return unavailable(tier, f"the dependencies in {Path(package.folder, 'package.json')} are not installed")
    proposal = by_exit_code(tier, "The test script's runner is not a known one") if is_opaque else Proposal((tier,))
    if tier.build and not tier.artifacts:
        ask = Question(tier.name, "artifacts", f"Which folder does `{tier.build}` write its output to?")
        proposal = proposal._replace(questions=(*proposal.questions, ask))
    return proposal._replace(notes=notes)


def _with_eslint(package: Package, tier: Tier) -> Tier:
    is_configured = any(re.fullmatch(ESLINT_SETTINGS, path) for path in package.files)
    if not (is_configured or "eslintConfig" in package.manifest) or not package.has("eslint"):
        return tier
    call = next(package.calls(["lint", "lint:js", "lint:eslint"], "eslint"), Call((), ("eslint",), (".",)))
    options = "-[fo]|--(format|output-file|max-warnings|fix-type|cache-location|cache-strategy)"
    own = without(call.arguments, "--(fix|fix-dry-run|cache)", options)
    # Otherwise the counts would depend on whether a build has run.
    outputs = ["**/dist/"] if package.is_workspace else [f"{path}/" for path in tier.artifacts if ".." not in path]
    ignores = [f"--ignore-pattern {shlex.quote(output)}" for output in outputs]
    report = reports(tier.name) + "eslint.json"
    command = package.shell([*call.lead, *own, *ignores, "--format json", f"--output-file {report}"])
    return replace(tier, lint=command, lint_report=(report,))


def _with_needs(tiers: Sequence[Tier], packages: Mapping[str, Package]) -> tuple[Tier, ...]:
    """A package comes after those of its dependencies that are built here."""
    built = {str(packages[tier.cwd].manifest.get("name")): tier.name for tier in tiers if tier.build}
    needs = {
        tier.name: tuple(sorted(built[name] for name in packages[tier.cwd].dependencies if name in built))
        for tier in tiers
    }
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError:
        return tuple(tiers)
    return tuple(
        replace(tier, needs=needs[tier.name]) for tier in sorted(tiers, key=lambda tier: order.index(tier.name))
    )
