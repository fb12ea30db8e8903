"""Tiers for Go modules."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.proposal import Proposal
from ..model.protocol import Tier
from .layout import owner, projects, upward
from .naming import named, reports
from .programs import answer
from .proposals import merged, unavailable
from .reading import text

LINT_SETTINGS = tuple(f".golangci.{suffix}" for suffix in ("yml", "yaml", "toml", "json"))


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    modules = projects(files, "go.mod")
    # `./...` passes over these folders, and a module that only pins tools has no package.
    code = [path for path in files if path.endswith(".go") and not re.search(r"(^|/)(testdata/|vendor/|[_.])", path)]
    tested = {owner(path, modules) for path in code if path.endswith("_test.go")}
    with_code = {owner(path, modules) for path in code if not path.endswith("tools.go")}
    tiers = named((module for module in modules if module in with_code), "go")
    return merged([_propose(root, tier, module in tested) for module, tier in tiers.items()])


def _propose(root: Path, tier: Tier, has_tests: bool) -> Proposal:
    if not shutil.which("go"):
        return unavailable(tier, "`go` is not installed")
    if has_tests:
        results, profile = reports(tier.name) + "tests.json", reports(tier.name) + "cover.out"
        command = f"go test -json -count=1 -coverprofile={profile} ./... > {results}"
        # Coverage of a module that holds tests alone would measure no line.
        has_code = any(_is_product(file) for file in (root / tier.cwd).rglob("*.go"))
        tier = replace(tier, test=command, test_report=(results,), coverage_report=(profile,) if has_code else ())
    else:
        tier = replace(tier, build=f"go build -o {os.devnull} ./...")
    return Proposal((_with_lint(root, tier),))


def _is_product(file: Path) -> bool:
    return not file.name.endswith("_test.go") and "\nfunc " in text(file)


def _with_lint(root: Path, tier: Tier) -> Tier:
    configured = any((root / folder / name).is_file() for folder in upward(tier.cwd) for name in LINT_SETTINGS)
    if not configured or not (version := answer(root, "golangci-lint", "--version")):
        return tier
    report = reports(tier.name) + "golangci.xml"
    is_first = re.search(r"version v?1\.", version)
    output = f"--out-format checkstyle:{report}" if is_first else f"--output.checkstyle.path {report}"
    # By default it stops counting at 50 findings of a linter, and at 3 alike.
    command = f"golangci-lint run --fix=false --max-issues-per-linter 0 --max-same-issues 0 {output}"
    return replace(tier, lint=command, lint_report=(report,))
