"""Measures a pytest tier: outcomes, coverage, and where its files are."""

from __future__ import annotations

import os
import re
from dataclasses import replace

from ...detect.python import source_of
from ...model.baseline import Marks
from ...model.change import Layout
from ...model.protocol import Tier
from ...model.results import file_of
from ...model.snapshot import Problem, TierRun
from .. import logs
from ..narrowing import Typed
from ..workspace import Workspace, machine
from .pytest_run import Main, PytestRun, run_pytest
from .tallies import with_counted

_SCRIPT = re.compile(rb"\A#!|__main__|sys\.argv")


def measure_pytest(workspace: Workspace, tier: Tier, run: TierRun, marks: Marks, typed: Typed) -> TierRun:
    main = Main(inferred_source(workspace, tier, marks), marks.scope, shard=typed.shard)
    done = run_pytest(workspace, tier, select=typed.selection(tier), typed=typed.args, main=main)
    return as_tier_run(workspace, tier, run, marks, typed, main, done)


def inferred_source(workspace: Workspace, tier: Tier, marks: Marks) -> tuple[str, ...]:
    """A script that arrives beside the packages is a chore of the project, like those in `scripts/`."""
    source = source_of(workspace.files, tier.cwd)
    if not marks.scope or all(path.endswith(".py") for path in source):
        return source
    loose = (path for path in source if path.endswith(".py") and "/" not in path and path not in marks.scope.source)
    scripts = {path for path in loose if _SCRIPT.search((workspace.root / tier.cwd / path).read_bytes())}
    return tuple(path for path in source if path not in scripts or _is_imported(workspace, path))


def _is_imported(workspace: Workspace, module: str) -> bool:
    statement = re.compile(rb"(?m)^[ \t]*(from|import) %b\b" % module.removesuffix(".py").encode())
    files = (workspace.root / path for path in workspace.files if path.endswith(".py"))
    return any(statement.search(file.read_bytes()) for file in files if file.is_file())


def as_tier_run(
    workspace: Workspace, tier: Tier, run: TierRun, marks: Marks, typed: Typed, main: Main, done: PytestRun
) -> TierRun:
    record, counts, counted = done.record, done.results.counts, done.counted
    for inputs in record.inputs:
        workspace.variables.update(inputs["variables"])
        workspace.paths.update(() if tier.name in workspace.contained else inputs["paths"])

    stopped_early = typed.stops_early and record.finished and bool(counts.failed or counts.errors)
    narrowed = bool(typed.filters) or (bool(typed.paths) and record.cut) or (stopped_early and bool(done.problem))
    problem = "" if stopped_early else done.problem
    if not (problem or narrowed or counts.total or typed.shard) and main.coverage:
        problem = "pytest collected no tests"
    problems = [Problem("run_incomplete", "pytest", problem, logs.quoted(done.log) if done.log else "")] * bool(problem)
    run = replace(
        run,
        environment=record.session.get("environment", run.environment),
        machine=machine(*record.session.get("conditions", ()), *typed.args),
        results=done.results,
        duration=done.seconds,
        narrowed=narrowed,
        suite=record.suite,
        layout=_layout(workspace, tier, done, marks, main),
    )
    if counted:
        for copy, file in counted["wrong_checkout"].items():
            message = f"the tests imported {copy}, which differs from this tree"
            problems.append(Problem("wrong_checkout", tier.from_root(file), message))
        if counted["narrower"]:
            problems.append(Problem("not_measured", "coverage", "--cov left out some of the tier's source"))
        else:
            run = with_counted(run, tier, counted)
    elif main.coverage and not problem:
        log = workspace.log(tier, "coverage")
        message = f"coverage.py failed: {logs.last_words(log)}"
        problems.append(Problem("not_measured", "coverage", message, logs.quoted(log)))
    return replace(run, problems=(*run.problems, *problems))


def _layout(workspace: Workspace, tier: Tier, done: PytestRun, marks: Marks, main: Main) -> Layout:
    results, session, counted = done.results, done.record.session, done.counted or {}
    test_files = set(map(file_of, (*results.cases, *results.parts, *marks.inventory)))
    plugins = {
        tier.from_root(os.path.relpath(path, session["cwd"]))
        for inputs in (done.record.inputs if session else ())
        for path in inputs["plugins"]
    }
    # Coverage settings often name the tests as source too, which does not make them the product.
    source = main.inferred_source if not tier.source else counted.get("scope", {}).get("source", tier.source)
    return Layout(
        tier.cwd,
        tuple(map(tier.from_root, source)),
        tuple(map(tier.from_root, counted.get("import_roots", ()))),
        frozenset(map(tier.from_root, test_files)),
        frozenset(path for path in plugins if not path.startswith("../") and (workspace.root / path).is_file()),
        tuple(session.get("patterns", Layout(".").patterns)),
    )
