"""Measures a pytest tier: outcomes, coverage, and where its files are."""

from __future__ import annotations

import os
import posixpath
from dataclasses import replace
from typing import Any

from ..detect.python import source_of
from ..model.baseline import Marks
from ..model.change import Layout
from ..model.figures import Coverage, CoverageScope, FileLines
from ..model.protocol import Tier
from ..model.results import file_of
from ..model.snapshot import Problem, TierRun
from ..probe.job import Tally
from . import logs
from .narrowing import Typed
from .pytest_run import CoverageRequest, PytestRun, run_pytest
from .workspace import Workspace, machine


def measure_pytest(workspace: Workspace, tier: Tier, run: TierRun, marks: Marks, typed: Typed) -> TierRun:
    request = CoverageRequest(source_of(workspace.files, tier.cwd), marks.scope)
    select = typed.selection(tier)
    done = run_pytest(workspace, tier, select=select, typed=typed.args, coverage=request)
    record, results, counted = done.record, done.results, done.counted
    for inputs in record.inputs:
        workspace.variables.update(inputs["variables"])
        workspace.paths.update(() if tier.name in workspace.contained else inputs["paths"])

    stopped_early = typed.stops_early and record.finished and bool(results.counts.failed or results.counts.errors)
    narrowed = bool(typed.filters) or record.cut or (stopped_early and bool(done.problem))
    problem = "" if stopped_early and narrowed else done.problem
    if not (problem or narrowed or results.counts.total):
        problem = "pytest collected no tests"
    problems = [Problem("run_incomplete", "pytest", problem, logs.quoted(done.log) if done.log else "")] * bool(problem)
    run = replace(
        run,
        environment=record.session.get("environment", run.environment),
        machine=machine(*record.session.get("conditions", ()), *typed.args),
        results=results,
        duration=done.seconds,
        narrowed=narrowed,
        layout=_layout(workspace, tier, done, marks, request),
    )
    if counted:
        problems += [
            Problem(
                "wrong_checkout", _from_root(tier, file), f"the tests imported {copy}, which differs from this tree"
            )
            for copy, file in counted["wrong_checkout"].items()
        ]
        if counted["narrower"]:
            problems.append(Problem("not_measured", "coverage", "--cov left out some of the tier's source"))
        else:
            run = _with_coverage(run, tier, counted)
    elif not problem:
        log = workspace.log(tier, "coverage")
        problems.append(
            Problem("not_measured", "coverage", f"coverage.py failed: {logs.last_words(log)}", logs.quoted(log))
        )
    return replace(run, problems=(*run.problems, *problems))


def _from_root(tier: Tier, path: str) -> str:
    return posixpath.normpath(posixpath.join(tier.cwd, path.replace(os.sep, "/")))


def _layout(workspace: Workspace, tier: Tier, done: PytestRun, marks: Marks, request: CoverageRequest) -> Layout:
    results, session, counted = done.results, done.record.session, done.counted or {}
    test_files = frozenset(
        _from_root(tier, path) for path in set(map(file_of, (*results.cases, *results.parts, *marks.inventory)))
    )
    plugins = {
        _from_root(tier, os.path.relpath(path, session["cwd"]))
        for inputs in done.record.inputs
        for path in inputs["plugins"]
    }
    # Coverage settings often name the tests as source too, which does not make them the product.
    source = request.inferred_source if not tier.source else counted.get("scope", {}).get("source", tier.source)
    return Layout(
        tier.cwd,
        tuple(_from_root(tier, path) for path in source),
        tuple(_from_root(tier, path) for path in counted.get("import_roots", ())),
        test_files,
        frozenset(plugins.intersection(workspace.files)),
        tuple(session.get("patterns", Layout(".").patterns)),
    )


def _with_coverage(run: TierRun, tier: Tier, counted: dict[str, Any]) -> TierRun:
    files, dropped, loose = (
        {_from_root(tier, path): Tally(*tally) for path, tally in counted["files"][group].items()}
        for group in ("counted", "dropped", "loose")
    )
    if not (files or dropped):
        return run
    tallies = files.values()
    covered = sum(len(tally.covered) for tally in tallies)
    coverage = Coverage(
        covered,
        covered + sum(len(tally.missing) for tally in tallies),
        sum(tally.branches_covered for tally in tallies) if counted["branch"] else None,
        sum(tally.branches_valid for tally in tallies) if counted["branch"] else None,
        sum(len(tally.behind_pragma) for tally in tallies),
    )
    lines = {
        path: FileLines(
            frozenset(tally.covered),
            frozenset(tally.missing),
            frozenset([*tally.behind_pragma, *tally.behind_new_pattern]),
        )
        for path, tally in {**loose, **files}.items()
    }
    lines.update({path: FileLines(frozenset(), frozenset(), frozenset(t.missing)) for path, t in dropped.items()})
    newly_hidden = sum(len({*tally.behind_new_pattern} - {*tally.behind_pragma}) for tally in tallies)
    return replace(
        run,
        coverage=coverage,
        lines=lines,
        scope=CoverageScope(**{key: tuple(values) for key, values in counted["scope"].items()}),
        newly_hidden=newly_hidden + sum(len(tally.missing) for tally in dropped.values()),
        # coverage.py rounds the total before it compares.
        fail_under=max(counted["fail_under"] - 0.5 / 10 ** counted["precision"], 0)
        if counted["fail_under"] < 100
        else 100,
    )
