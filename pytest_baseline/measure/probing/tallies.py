"""A pytest tier's coverage, from the tallies of its files."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...model.figures import Coverage, CoverageScope, FileLines, FileTally
from ...model.protocol import Tier
from ...model.snapshot import TierRun
from ...probe.job import Tally

_NONE: frozenset[int] = frozenset()


def with_counted(run: TierRun, tier: Tier, counted: Mapping[str, Any]) -> TierRun:
    """`counted` is what `probe/count.py` answered."""
    tallies = {
        tier.from_root(path): _tally(Tally(*row), group)
        for group in ("loose", "dropped", "counted")
        for path, row in counted["files"][group].items()
    }
    if not (counted["files"]["counted"] or counted["files"]["dropped"]):
        return run
    floor = counted["fail_under"]
    if floor < 100:  # coverage.py rounds the total before it compares
        floor = max(floor - 0.5 / 10 ** counted["precision"], 0)
    scope = CoverageScope(**{key: tuple(values) for key, values in counted["scope"].items()})
    return with_tallies(replace(run, scope=scope, fail_under=floor), tallies, branch=counted["branch"])


def _tally(row: Tally, group: str) -> FileTally:
    if group == "dropped":
        return FileTally(_NONE, _NONE, _NONE, frozenset(row.missing), 0, frozenset(), False)
    pragma = frozenset(row.behind_pragma)
    hidden = frozenset(row.behind_new_pattern) - pragma if group == "counted" else _NONE
    missed = frozenset((line, target) for line, target in row.missed_branches)
    return FileTally(
        frozenset(row.covered), frozenset(row.missing), pragma, hidden, row.branches, missed, group == "counted"
    )


def with_tallies(run: TierRun, tallies: Mapping[str, FileTally], *, branch: bool) -> TierRun:
    counted = [tally for tally in tallies.values() if tally.counted]
    covered, branches = sum(len(tally.covered) for tally in counted), sum(tally.branches for tally in counted)
    coverage = Coverage(
        covered,
        covered + sum(len(tally.missing) for tally in counted),
        branches - sum(len(tally.missed_branches) for tally in counted) if branch else None,
        branches if branch else None,
        sum(len(tally.behind_pragma) for tally in counted),
    )
    lines = {path: FileLines(t.covered, t.missing, t.behind_pragma | t.newly_hidden) for path, t in tallies.items()}
    hidden = sum(len(tally.newly_hidden) for tally in tallies.values())
    return replace(run, coverage=coverage, lines=lines, tallies=tallies, newly_hidden=hidden)


def united(shards: Sequence[Mapping[str, FileTally]]) -> dict[str, FileTally]:
    """What ran in any shard ran."""
    joined: dict[str, FileTally] = {}
    for path, new in (pair for shard in shards for pair in shard.items()):
        old = joined.get(path, new)
        joined[path] = FileTally(
            old.covered | new.covered,
            old.missing & new.missing,
            old.behind_pragma & new.behind_pragma,
            old.newly_hidden & new.newly_hidden,
            new.branches,
            old.missed_branches & new.missed_branches,
            old.counted or new.counted,
        )
    return joined
