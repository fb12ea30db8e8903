"""Two baselines as one. What only one side changed is kept; where both changed it, the stricter value wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...model.baseline import CHANGELOG_LENGTH, Baseline, ChangelogEntry, baseline_id, number_of
from ...model.finding import DEFAULT_SEVERITIES
from ...model.protocol import SEVERITIES, Policy, Severity, Threshold
from ...rules.edits import edits
from .marks import joined_marks
from .sides import UNKNOWN, Sides


def joined(base: Baseline | None, first: Baseline, second: Baseline) -> Baseline:
    """`first` keeps its BL numbers, and the updates of `second` follow them."""
    sides: Sides[Baseline] = Sides(base or UNKNOWN, first, second)
    added = later_entries(base, first, second)
    number = max(first.number + len(added), second.number)
    renumbered = [entry._replace(id=baseline_id(number - index)) for index, entry in enumerate(added)]
    result = replace(
        first,
        number=number,
        updated=max(first.updated, second.updated),
        tiers=sides.part(lambda side: side.tiers).by_key(lambda tier, _: tier.by_key(joined_marks) or None),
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
    known = Counter(entry[1:] for entry in other.changelog)
    if base:
        known |= Counter(entry[1:] for entry in base.changelog)
        start = min((number_of(entry.id) for entry in base.changelog), default=0)  # older ones have dropped out
    else:
        start = max((number_of(entry.id) for entry in side.changelog if entry in other.changelog), default=0)
    entries = []
    for entry in reversed(side.changelog):
        known[entry[1:]] -= 1
        if number_of(entry.id) >= start and known[entry[1:]] < 0:
            entries.append(entry)
    return entries[::-1]


def _policy(sides: Sides[Policy]) -> Policy:
    def threshold(rows: Sides[Threshold], key: tuple[str, str]) -> Any:
        stricter = max if key[0] == "changed_coverage" else min
        return rows.settle(lambda _: stricter(side.threshold(*key) for side in sides[1:]))

    def severity(rows: Sides[Severity], metric: str) -> Any:
        default = DEFAULT_SEVERITIES.get(metric, "REVIEW")
        return rows.settle(lambda _: max((row or default for row in rows[1:]), key=SEVERITIES.index))

    return Policy(
        sides.part(lambda side: side.thresholds).by_key(threshold),
        sides.part(lambda side: side.severities).by_key(severity),
        sides.part(lambda side: side.mode).settle(lambda _: "enforce"),
    )


def _settings(sides: Sides[Mapping[str, Any]], _tier: str) -> Any:
    """Where both changed a key, the first side's value is recorded, and the protocol is then judged against it."""
    return sides.kept(lambda *_: sides.by_key(lambda values, _: values.settle(lambda s: s.first)))
