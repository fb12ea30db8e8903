"""A test that is accepted as flaky may fail until a date."""

from __future__ import annotations

import re

from ..model.finding import FLAKY, Acceptance
from ..model.results import FAILING, Counts
from ..model.situation import Situation, TierView

_CASE = re.compile(r"\[| \((subtest|teardown)\b")


def function_of(test: str) -> str:
    """A full id without its parameters, subtest or teardown. A path may hold brackets too."""
    case = _CASE.search(test, test.find("::") + 1)
    return test[: case.start()] if case else test


def in_force(record: Acceptance, today: str) -> bool:
    return record.metric == FLAKY and today <= record.until


def excused(view: TierView, situation: Situation) -> set[str]:
    """The tier's functions that may fail today."""
    return {r.subject for r in situation.accepted if r.tier == view.name and in_force(r, situation.today)}


def steady_counts(view: TierView, situation: Situation) -> Counts:
    """The tier's counts, as if the tests that may fail had passed."""
    flaky = excused(view, situation)
    failed, errors = (
        sum(function in flaky and status == kind for function, _, status in view.results.unpassed()) for kind in FAILING
    )
    counts = view.results.counts
    return Counts(counts.passed + failed + errors, counts.failed - failed, counts.skipped, counts.errors - errors)
