"""Follows the rows of a table of cases into other tests."""

from __future__ import annotations

from collections.abc import Sequence

from ..checking.checks import MANY, Reading, literals
from ..pairing import Index
from .specimens import Moves, Specimens


def scattered(successors: Moves, others: Sequence[str], old: Specimens, new: Specimens) -> Moves:
    """The tests whose successors have too few cases, and whose missing rows all live on in some of the `others`."""
    short = {
        test: heirs
        for test, heirs in successors.items()
        if old.reading(test).rows and sum(new.reading(heir).cases for heir in heirs) < old.reading(test).cases
    }
    index = Index({test: new.reading(test).words for test in (others if short else ())})
    found = {}
    for test, heirs in short.items():
        before = old.reading(test)
        kept = {row for heir in heirs for row in new.reading(heir).rows}
        homes = dict.fromkeys(heirs)
        for row in (row for row in before.rows if row not in kept):
            near = (other for other in index.near(row | before.runs) if other != test)
            # A test that only stands beside the table, and had the row all along, takes nothing over.
            gainers = (other for other in near if not _tries(old.reading(other), row, before))
            fitting = [other for other in gainers if _tries(new.reading(other), row, before)]
            if not fitting:
                break
            homes[min(fitting, key=lambda other: other in homes and new.reading(other).cases == 1)] = None
        else:
            if tuple(homes) != heirs:
                found[test] = tuple(homes)
    return found


def written_out(test: str, heirs: Sequence[str], old: Specimens, new: Specimens) -> bool:
    """Whether a table of cases became one test that checks every row, in a loop or one after another."""
    before, after = old.reading(test), new.reading(heirs[0])
    if len(heirs) > 1 or not after.cases == 1 < before.cases or not before.live:
        return False
    values = set().union(*before.rows) or literals(before.words)
    made = sum(check.rounds or MANY for check in after.live if not check.optional)
    return values <= after.words and made >= before.cases * len(before.live)


def _tries(test: Reading, row: frozenset[str], table: Reading) -> bool:
    """Whether a test runs the table's code on a row's values, and holds the result as firmly."""
    firmness = [max((check.strength for check in each.live), default=0) for each in (test, table)]
    shared = len(table.runs & test.runs) >= 0.75 * len(table.runs)
    return row <= test.words and shared and firmness[0] >= firmness[1] > 0
