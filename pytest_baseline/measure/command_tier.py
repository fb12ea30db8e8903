"""Measures a tier's `test` and `lint` commands through the reports that they write."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from .. import formats
from ..model.errors import ReportError
from ..model.figures import FileLines
from ..model.protocol import Tier
from ..model.results import Counts, Failure, Results
from ..model.snapshot import Problem, TierRun
from . import commands
from .workspace import Workspace

EXIT_CODE = "exit code"  # the one test of a tier that has no report


def measure_tests(workspace: Workspace, tier: Tier, run: TierRun) -> TierRun:
    base = workspace.root / tier.cwd
    tests, covered = (commands.Reports(workspace, tier, paths) for paths in (tier.test_report, tier.coverage_report))
    step = commands.run(workspace, tier, "test")
    problems: list[Problem] = []
    results = None
    if not tier.test_report:
        results = _exit_code(step)
    else:
        try:
            results = _from_root(formats.read_tests(tests.written(), base=base, succeeded=not step.failed), tier)
        except ReportError as error:
            problems.append(step.problem("not_measured", str(error), "tests"))

    # Some runners exit with their number of failures, so only a report can tell that from a signal.
    explained = bool(results and (results.counts.failed or results.counts.errors))
    if step.exit.timed_out or step.exit.code < 0 or (step.broke_off and not (explained and tier.test_report)):
        problems.append(step.problem("run_incomplete"))
    elif step.failed and not explained:
        problems.append(step.problem("run_incomplete", f"no failed test explains that {step.account()}"))
    elif results and not results.counts.total:
        problems.append(step.problem("run_incomplete", "the report holds no tests"))

    if tier.coverage_report:
        try:
            coverage, lines = formats.read_coverage(covered.written(), base=base)
            run = replace(run, coverage=coverage, lines=_in_tree(lines, tier, workspace))
        except ReportError as error:
            problems.append(step.problem("not_measured", str(error), "coverage"))
    return replace(run, results=results, duration=step.exit.seconds, problems=(*run.problems, *problems))


def measure_lint(workspace: Workspace, tier: Tier) -> tuple[Mapping[str, int] | None, list[Problem]]:
    reports = commands.Reports(workspace, tier, tier.lint_report)
    step = commands.run(workspace, tier, "lint")
    if step.exit.timed_out or step.exit.code < 0 or (step.broke_off and not tier.lint_report):
        return None, [step.problem("not_measured")]
    if not tier.lint_report:
        # Without a report a failing linter's warnings cannot be counted, so a recorded failure would hide new ones.
        return (None, [step.problem("lint")]) if step.failed else ({}, [])
    try:
        rules = formats.read_lint(reports.written(), succeeded=not step.failed)
    except ReportError as error:
        return None, [step.problem("not_measured", f"{error}; {step.account()}" if step.failed else str(error))]
    if step.failed and not rules:
        return None, [step.problem("not_measured", f"no warning explains that {step.account()}")]
    return rules, []


def _exit_code(step: commands.Step) -> Results:
    if not step.failed:
        return Results(Counts(passed=1), {EXIT_CODE: {"": "passed"}})
    return Results(Counts(failed=1), {EXIT_CODE: {"": "failed"}}, failures={EXIT_CODE: Failure(step.account())})


def _from_root(results: Results, tier: Tier) -> Results:
    failures = {
        test: failure._replace(file=failure.file and posixpath.normpath(posixpath.join(tier.cwd, failure.file)))
        for test, failure in results.failures.items()
    }
    return replace(results, failures=failures)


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
