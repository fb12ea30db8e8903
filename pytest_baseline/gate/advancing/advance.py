"""The next baseline, as a value: the present state accepted whole, or only its gains."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from ...model.baseline import CHANGELOG_LENGTH, Baseline, ChangelogEntry, Marks, baseline_id
from ...model.figures import Build, Coverage, Size, coverage_loss
from ...model.inventory import Entry, case_key, ids_digest
from ...model.results import FAILING, Status, file_of
from ...model.situation import Situation, TierView
from ...rules.coverage import unhidden
from ...rules.flaky import excused, steady_counts
from .changelog import summary

Bodies = Callable[[str], Mapping[str, str] | None]  # by path from the root: the digests of its functions


def accepting(situation: Situation, bodies: Bodies, reason: str) -> Baseline:
    marks = {view.name: _marks(situation, view, bodies) for view in situation.tiers}
    kept = {name: envs for name, envs in situation.baseline.tiers.items() if name in situation.protocol.tiers}
    recorded = replace(situation.baseline, tiers=kept, policy=situation.policy, settings=situation.protocol.settings())
    return _next(situation, recorded, marks, reason, automatic=False)


def improving(situation: Situation, bodies: Bodies, fixed: Mapping[str, set[tuple[str, str]]], reason: str) -> Baseline:
    """No figure gets worse, no failure becomes known, and the policy stays as it was recorded."""
    views = [view for view in situation.tiers if view.native or not view.environment]
    marks = {view.name: _best(view, _marks(situation, view, bodies), fixed.get(view.name, set())) for view in views}
    settings = {**situation.protocol.settings(), **situation.baseline.settings}
    return _next(situation, replace(situation.baseline, settings=settings), marks, reason, automatic=True)


def _next(situation: Situation, old: Baseline, marks: Mapping[str, Marks], reason: str, *, automatic: bool) -> Baseline:
    tiers = dict(old.tiers)
    for name, new in marks.items():
        tiers[name] = {**tiers.get(name, {}), situation.snapshot.tiers[name].environment: new}
    earlier = situation.earlier
    number = max(old.number, earlier.number if earlier and earlier.lineage == old.lineage else 0) + 1
    now = datetime.now(UTC)
    changes = summary(situation, marks, automatic=automatic)
    changelog = (ChangelogEntry(baseline_id(number), f"{now:%Y-%m-%d}", changes, reason, automatic), *old.changelog)
    return replace(
        old,
        number=number,
        lineage=old.lineage or os.urandom(8).hex(),
        updated=f"{now:%Y-%m-%dT%H:%M:%SZ}",
        tiers=tiers,
        changelog=changelog[: CHANGELOG_LENGTH if old.imported is None else None],
        imported=None,
    )


def _marks(situation: Situation, view: TierView, bodies: Bodies) -> Marks:
    run, results = view.run, view.results
    paths = [path for path in set(map(file_of, results.cases)) if run.layout and path.endswith(".py")]
    digests = {f"{path}::{name}": each for path in paths for name, each in (bodies(view.from_root(path)) or {}).items()}
    unpassed: dict[str, dict[str, Status]] = {}
    flaky = excused(view, situation)
    for function, case, status in results.unpassed():
        # As a known failure, a flaky test would be excused past its date.
        if not (function in flaky and status in FAILING):
            unpassed.setdefault(function, {})[case_key(case)] = status
    inventory = {
        name: Entry(len(cases), ids_digest(cases), digests.get(name, "")) for name, cases in results.cases.items()
    }
    counts = steady_counts(view, situation) if run.results else None
    figures = run.duration, run.machine, run.coverage, run.scope, run.build, run.lint
    return Marks(counts, *figures, inventory, unpassed, run.fail_under)


def _best(view: TierView, new: Marks, fixed: set[tuple[str, str]]) -> Marks:
    """A figure that got worse keeps its old mark, so that small losses add up against it."""
    old, counts = view.marks, new.counts
    unpassed: dict[str, dict[str, Status]] = {}
    for function, cases in new.unpassed.items():
        unpassed[function] = {key: status for key, status in cases.items() if status not in FAILING}
    for function, known in view.known.items():
        if function in new.inventory or function in new.unpassed:
            still = {key: status for key, status in known.items() if status in FAILING and (function, key) not in fixed}
            unpassed[function] = {**unpassed.get(function, {}), **still}
    same_machine = old.machine == new.machine
    duration = new.duration
    if same_machine and old.duration is not None and duration is not None:
        duration = min(duration, old.duration + view.seconds_of_new_tests)
    lint = new.lint
    if old.lint is not None:
        lint = old.lint if lint is None else {r: min(n, old.lint[r]) for r, n in lint.items() if r in old.lint}
    coverage = new.coverage or old.coverage
    if old.coverage and new.coverage:
        coverage = best_coverage(old.coverage, unhidden(view, old.coverage, new.coverage))
    return replace(
        new,
        counts=old.counts if old.counts and (not counts or counts.total < old.counts.total) else counts,
        duration=duration,
        coverage=coverage,
        scope=old.scope if view.run.newly_hidden else new.scope,
        build=best_build(old.build, new.build, same_machine) if old.build and new.build else new.build or old.build,
        lint=lint,
        fail_under=max(old.fail_under, new.fail_under),
        unpassed={function: cases for function, cases in unpassed.items() if cases},
    )


def best_coverage(old: Coverage, new: Coverage) -> Coverage:
    lines = old.lines if coverage_loss(old.lines, new.lines) > 0 else new.lines
    worse = old.branches and (not new.branches or coverage_loss(old.branches, new.branches) > 0)
    covered, valid = (old.branches if worse else new.branches) or (None, None)
    return Coverage(*lines, covered, valid, new.pragma_lines)


def best_build(old: Build, new: Build, same_machine: bool) -> Build:
    smaller = old if old.size is not None and (new.size is None or old.size < new.size) else new
    critical = {name: Size(*map(min, size, old.critical.get(name, size))) for name, size in new.critical.items()}
    seconds = min(old.seconds, new.seconds) if same_machine else new.seconds
    return Build(seconds, smaller.files, smaller.size, {**old.critical, **critical})
