"""Tiers for Rust: one for each workspace, and for each crate outside one."""

from __future__ import annotations

import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.proposal import Proposal
from ..model.protocol import Tier
from .layout import folder_of, join, owner, projects, upward
from .naming import named, reports
from .programs import answer
from .proposals import merged, unavailable
from .reading import Table, table, text, toml

# `#[test]` and its kin from tokio, rstest and the like, or a doctest.
TEST = re.compile(r"#\[[\w:]*test\w*[\](]|^\s*//[/!] ```(rust)?$", re.MULTILINE)


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    crates = {folder: toml(root / folder / "Cargo.toml") for folder in projects(files, "Cargo.toml")}
    tiers = named((folder for folder in crates if not _is_member(folder, crates)), "rust")
    proposals = []
    for folder, tier in tiers.items():
        own = [path for path in files if path.endswith(".rs") and owner(path, tiers) == folder]
        proposals.append(_propose(root, tier, crates[folder], any(TEST.search(text(root / path)) for path in own)))
    return merged(proposals)


def _is_member(folder: str, crates: Mapping[str, Table]) -> bool:
    workspace = next((above for above in upward(folder) if "workspace" in crates.get(above, {})), folder)
    excluded = {join(workspace, path) for path in table(crates[workspace], "workspace").get("exclude", ())}
    return workspace != folder and not excluded.intersection((folder, *upward(folder_of(folder))))


def _propose(root: Path, tier: Tier, manifest: Table, has_tests: bool) -> Proposal:
    if not shutil.which("cargo"):
        return unavailable(tier, "`cargo` is not installed")
    # `default-members` leaves out what does not build here, such as firmware.
    is_whole = "workspace" in manifest and "default-members" not in table(manifest, "workspace")
    scope = " --workspace" if is_whole else ""
    if has_tests:
        # Cargo names each test binary on stderr.
        report = reports(tier.name) + "tests.txt"
        tier = replace(tier, test=f"cargo test{scope} --no-fail-fast > {report} 2>&1", test_report=(report,))
    else:
        tier = replace(tier, build=f"cargo check{scope}")
    folder = root / tier.cwd
    in_manifest = table(manifest, "lints", "clippy") or table(manifest, "workspace", "lints", "clippy")
    in_file = (folder / "clippy.toml").is_file() or (folder / ".clippy.toml").is_file()
    if (in_manifest or in_file) and answer(folder, "cargo", "clippy", "--version"):
        report = reports(tier.name) + "clippy.json"
        tier = replace(tier, lint=f"cargo clippy{scope} --message-format=json > {report}", lint_report=(report,))
    return Proposal((tier,))
