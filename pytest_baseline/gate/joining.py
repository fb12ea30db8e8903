"""Two baselines as one. What only one side changed is kept; where both changed it, the stricter value wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from ..model.baseline import CHANGELOG_LENGTH, Baseline, ChangelogEntry, Marks, baseline_id, number_of
from ..model.finding import DEFAULT_SEVERITIES
from ..model.protocol import SEVERITIES, Policy, Severity, Threshold
from ..model.results import Counts, Status
from ..rules.edits import edits
from .advance import _best_build, _best_coverage

T = TypeVar("T")
_UNKNOWN: Any = object()  # stands for the common ancestor where there is none, and equals nothing


class _Sides(NamedTuple, Generic[T]):
    base: T
    first: T
    second: T

    def part(self, get: Callable[[Any], Any]) -> _Sides[Any]:
        return _Sides(*(side if side is None or side is _UNKNOWN else get(side) for side in self))

    def settle(self, conflict: Callable[[_Sides[T]], Any]) -> Any:
        if self.second in (self.first, self.base):
            return self.first
        return self.second if self.first == self.base else conflict(self)

    def kept(self, both: Callable[[Any, Any], Any]) -> Any:
        """For a value whose presence is stricter than its absence."""
        return self.settle(lambda s: _survivor(s) if None in s[1:] else both(s.first, s.second))

    def by_key(self, join: Callable[[_Sides[Any], Any], Any]) -> dict[Any, Any]:
        first: Mapping[Any, Any]
        second: Mapping[Any, Any]
        first, second = (side if isinstance(side, Mapping) else {} for side in self[1:])
        joined = {key: join(self.part(lambda side, key=key: side.get(key)), key) for key in {**first, **second}}  # type: ignore[misc]
        return {key: value for key, value in joined.items() if value is not None}


def _survivor(sides: _Sides[T]) -> T:
    return sides.second if sides.first is None else sides.first


def joined(base: Baseline | None, first: Baseline, second: Baseline) -> Baseline:
    """`first` keeps its BL numbers, and the updates of `second` follow them."""
    sides: _Sides[Baseline] = _Sides(base or _UNKNOWN, first, second)
    added = later_entries(base, first, second)
    number = max(first.number + len(added), second.number)
    renumbered = [entry._replace(id=baseline_id(number - index)) for index, entry in enumerate(added)]
    result = replace(
        first,
        number=number,
        updated=max(first.updated, second.updated),
        tiers=sides.part(lambda side: side.tiers).by_key(lambda tier, _: tier.by_key(_marks) or None),
        policy=_policy(sides.part(lambda side: side.policy)),
        settings=sides.part(lambda side: side.settings).by_key(_settings),
        changelog=(*renumbered, *first.changelog),
    )
    # Seen from one side, the other's update may now sit among older numbers. An edit by hand stays unexplained.
    honest = not (base and any(any(edits(base, side)) for side in (first, second)))
    if honest and any(any(edits(side, result)) for side in (first, second)):
        changes = f"joined {first.id} and another branch's {second.id}"
        entry = ChangelogEntry(baseline_id(number + 1), result.updated[:10], changes, "Merge of two branches")
        result = replace(result, number=number + 1, changelog=(entry, *result.changelog))
    fresh = len(result.changelog) - len(first.changelog) + len(later_entries(base, second, first))
    return replace(result, changelog=result.changelog[: max(CHANGELOG_LENGTH, fresh)])


def later_entries(base: Baseline | None, other: Baseline, side: Baseline) -> list[ChangelogEntry]:
    """The updates that only `side` has. An earlier merge may have renumbered them, so their words identify them."""
    shared = (number_of(entry.id) for entry in side.changelog if entry in other.changelog)
    start = max((base.number if base else 0, *shared))
    known = Counter(entry[1:] for entry in other.changelog if entry not in side.changelog)
    entries = []
    for entry in side.changelog:
        known[entry[1:]] -= 1
        if number_of(entry.id) > start and known[entry[1:]] < 0:
            entries.append(entry)
    return entries


def _policy(sides: _Sides[Policy]) -> Policy:
    def threshold(rows: _Sides[Threshold], key: tuple[str, str]) -> Any:
        stricter = max if key[0] == "changed_coverage" else min
        return rows.settle(lambda _: stricter(side.threshold(*key) for side in sides[1:]))

    def severity(rows: _Sides[Severity], metric: str) -> Any:
        default = DEFAULT_SEVERITIES.get(metric, "REVIEW")
        return rows.settle(lambda _: max((row or default for row in rows[1:]), key=SEVERITIES.index))

    return Policy(
        sides.part(lambda side: side.thresholds).by_key(threshold),
        sides.part(lambda side: side.severities).by_key(severity),
        sides.part(lambda side: side.mode).settle(lambda _: "enforce"),
    )


def _settings(sides: _Sides[Mapping[str, Any]], _tier: str) -> Any:
    """Where both changed a key, the first side's value is recorded, and the protocol is then judged against it."""
    return sides.kept(lambda *_: sides.by_key(lambda values, _: values.settle(lambda s: s.first)))


def _marks(sides: _Sides[Marks], _environment: str) -> Any:
    return sides.kept(lambda first, second: _both_changed(sides, first, second))


def _both_changed(sides: _Sides[Marks], first: Marks, second: Marks) -> Marks:
    def field(name: str) -> _Sides[Any]:
        return sides.part(lambda side: getattr(side, name))

    def lint(*_: object) -> dict[str, int]:
        return field("lint").by_key(lambda rule, _: rule.settle(lambda s: None if None in s[1:] else min(s[1:])))

    def unpassed(cases: _Sides[Any], function: str) -> dict[str, Status] | None:
        if cases.base is _UNKNOWN and (function in first.inventory) != (function in second.inventory):
            return _survivor(cases)  # type: ignore[no-any-return]
        return cases.by_key(lambda status, _: status.settle(_stricter_status)) or None

    same_machine = first.machine == second.machine
    marks = replace(
        first,
        # Times mean something only on the machine that measured them.
        duration=field("duration").kept(min) if same_machine else first.duration,
        coverage=field("coverage").kept(_best_coverage),
        scope=field("scope").kept(lambda one, _: one),
        build=field("build").kept(lambda one, other: _best_build(other, one, same_machine)),
        lint=field("lint").kept(lint),
        inventory=field("inventory").by_key(lambda entry, _: entry.kept(max)),
        unpassed=field("unpassed").by_key(unpassed),
    )
    if marks.build and first.build and not same_machine:
        marks = replace(marks, build=marks.build._replace(seconds=first.build.seconds))
    return replace(marks, counts=_counts(first if first.counts else second, marks))


def _stricter_status(sides: _Sides[Status | None]) -> Status | None:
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
