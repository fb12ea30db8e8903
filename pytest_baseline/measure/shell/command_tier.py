"""Measures a tier's `test` and `lint` commands through the reports that they write."""

from __future__ import annotations

import os
import posixpath
import shutil
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ... import formats
from ...formats.report import UnfinishedRun
from ...model.errors import ReportError
from ...model.figures import FileLines
from ...model.protocol import Tier
from ...model.results import FAILING, Counts, Failure, Results
from ...model.snapshot import Problem, TierRun
from .. import logs
from ..process import MOST_OUTPUT
from ..workspace import Workspace
from . import commands

EXIT_CODE = "exit code"  # the one test of a tier that has no report


def measure_tests(workspace: Workspace, tier: Tier, run: TierRun) -> TierRun:
    base = workspace.root / tier.cwd
    tests, covered = (commands.Reports(workspace, tier, paths) for paths in (tier.test_report, tier.coverage_report))
    step = commands.run(workspace, tier, "test")
    results, problems = _reported(step, tests, base, tier) if tier.test_report else _exit_code(step)
    if tier.coverage_report:
        try:
            coverage, lines = formats.read_coverage(covered.written(), base=base)
            run = replace(run, coverage=coverage, lines=_in_tree(lines, tier, workspace))
        except ReportError as error:
            if not problems:  # a run that broke off writes no coverage, which is no second finding
                problems.append(step.problem("not_measured", _brief(error, base), "coverage"))
    return replace(run, results=results, duration=step.exit.seconds, problems=(*run.problems, *problems))


def measure_lint(workspace: Workspace, tier: Tier) -> tuple[Mapping[str, int] | None, list[Problem]]:
    reports = commands.Reports(workspace, tier, tier.lint_report)
    step = commands.run(workspace, tier, "lint")
    if step.broke_off and not (tier.lint_report and step.may_be_a_count):
        return None, [step.problem("not_measured")]
    if not tier.lint_report:
        # Without a report a failing linter's warnings cannot be counted, so a recorded failure would hide new ones.
        advice = "fix what it reports, or give the tier a lint_report so that warnings can be counted"
        return (None, [step.problem("lint", f"{step.account()}; {advice}")]) if step.failed else ({}, [])
    try:
        return formats.read_lint(reports.written(), succeeded=not step.failed), []
    except ReportError as error:
        cause = _brief(error, workspace.root / tier.cwd)
        return None, [step.problem("not_measured", f"{step.account()}; {cause}" if step.failed else cause)]


def _exit_code(step: commands.Step) -> tuple[Results | None, list[Problem]]:
    if step.broke_off:
        return None, [step.problem("run_incomplete")]
    if not step.failed:
        return Results(Counts(passed=1), {EXIT_CODE: {"": "passed"}}), []
    failure = Failure(f"{step.account()} ({logs.place(step.log)})\n{logs.excerpt(step.log)}".strip())
    return Results(Counts(failed=1), {EXIT_CODE: {"": "failed"}}, failures={EXIT_CODE: failure}), []


def _reported(
    step: commands.Step, reports: commands.Reports, base: Path, tier: Tier
) -> tuple[Results | None, list[Problem]]:
    paths: list[Path] = []
    try:
        paths = reports.written()
        results = _as_in_pytest(formats.read_tests(paths, base=base, succeeded=not step.failed), base, tier)
    except UnfinishedRun as error:
        return None, [step.problem("run_incomplete", "" if step.broke_off else _brief(error, base))]
    except ReportError as error:
        if step.failed and paths and not step.log.stat().st_size and paths[0].stat().st_size <= MOST_OUTPUT:
            shutil.copyfile(paths[0], step.log)  # the output went to the report, and a compiler's errors with it
        unread = step.problem("not_measured", _brief(error, base), "tests")
        return None, [step.problem("run_incomplete"), unread._replace(log="")] if step.failed else [unread]

    explained = any(status in FAILING for _, _, status in results.unpassed())
    if step.broke_off and not (explained and step.may_be_a_count):
        return results, [step.problem("run_incomplete")]
    if step.failed and not explained:
        return results, [step.problem("run_incomplete", f"no test failed, yet {step.account()}")]
    if not (results.counts.total or explained):
        return results, [step.problem("run_incomplete", "the report holds no tests")]
    return results, []


def _brief(error: ReportError, base: Path) -> str:
    return str(error).replace(f"{base}{os.sep}", "")


def _as_in_pytest(results: Results, base: Path, tier: Tier) -> Results:
    """Paths start at the root, and a file or package that failed to load is a part, which explains its absent tests."""
    failures = {
        test: failure._replace(file=failure.file and posixpath.normpath(posixpath.join(tier.cwd, failure.file)))
        for test, failure in results.failures.items()
    }
    unloaded = {
        name: results.cases[name]
        for name in results.failures
        if "::" not in name and name in results.cases
        if results.cases[name] == {"": "error"} or os.path.isfile(base / name)
    }
    cases = {name: own for name, own in results.cases.items() if name not in unloaded} if unloaded else results.cases
    return replace(results, cases=cases, parts={**results.parts, **unloaded}, failures=failures)


def _in_tree(lines: Mapping[str, FileLines], tier: Tier, workspace: Workspace) -> dict[str, FileLines]:
    """Reports name files by import path or from a source folder; the tree's file is the one that ends alike."""
    by_name: dict[str, list[str]] = defaultdict(list)
    prefix = "" if tier.cwd == "." else tier.cwd + "/"
    for path in workspace.files:
        if path.startswith(prefix):
            by_name[posixpath.basename(path)].append("/" + path.removeprefix(prefix))
    found = {}
    for reported, detail in lines.items():
        name = "/" + posixpath.normpath(reported).lstrip("/")
        candidates = by_name[posixpath.basename(name)]
        ends = [path for path in candidates if name.endswith(path)]
        longer = [path for path in candidates if path.endswith(name)]
        if name in candidates or len(longer) == 1 or (ends and not longer):
            chosen = name if name in candidates else longer[0] if longer else max(ends, key=len)
            found[prefix + chosen[1:]] = detail
    return found
