"""What two sides recorded of one tier in one environment, as one."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from ...model.baseline import Marks
from ...model.results import Counts, Status
from ..advancing.advance import best_build, best_coverage
from .sides import UNKNOWN, Sides


def joined_marks(sides: Sides[Marks], _environment: str) -> Any:
    return sides.kept(lambda first, second: _both_changed(sides, first, second))


def _both_changed(sides: Sides[Marks], first: Marks, second: Marks) -> Marks:
    def field(name: str) -> Sides[Any]:
        return sides.part(lambda side: getattr(side, name))

    def lint(*_: object) -> dict[str, int]:
        return field("lint").by_key(lambda rule, _: rule.settle(lambda s: None if None in s[1:] else min(s[1:])))

    def unpassed(cases: Sides[Any], function: str) -> dict[str, Status] | None:
        if cases.base is UNKNOWN and (function in first.inventory) != (function in second.inventory):
            return cases.survivor  # type: ignore[no-any-return]
        return cases.by_key(lambda status, _: status.settle(_stricter_status)) or None

    same_machine = first.machine == second.machine
    marks = replace(
        first,
        # Times mean something only on the machine that measured them.
        duration=field("duration").kept(min) if same_machine else first.duration,
        coverage=field("coverage").kept(best_coverage),
        fail_under=field("fail_under").kept(max),
        scope=field("scope").kept(lambda one, _: one),
        build=field("build").kept(lambda one, other: best_build(other, one, same_machine)),
        lint=field("lint").kept(lint),
        inventory=field("inventory").by_key(lambda entry, _: entry.kept(max)),
        unpassed=field("unpassed").by_key(unpassed),
    )
    if marks.build and first.build and not same_machine:
        marks = replace(marks, build=marks.build._replace(seconds=first.build.seconds))
    return replace(marks, counts=_counts(first if first.counts else second, marks))


def _stricter_status(sides: Sides[Status | None]) -> Status | None:
    return None if None in sides[1:] else "skipped" if "skipped" in sides[1:] else sides.first


def _counts(side: Marks, marks: Marks) -> Counts | None:
    """One side's counts, moved by the tests that the other brought or took."""

    def tally(of: Marks) -> Counts:
        statuses = Counter(status for cases in of.unpassed.values() for status in cases.values())
        return Counts(sum(map(of.passing, of.inventory)), statuses["failed"], statuses["skipped"], statuses["error"])

    if side.counts is None:
        return None
    columns = zip(side.counts, tally(side), tally(marks), strict=True)
    return Counts(*(max(count - before + now, 0) for count, before, now in columns))
