"""The number of tests and their pass rate must not fall past their thresholds."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding
from ..model.situation import Situation
from .flaky import steady_counts
from .limits import DRIFT, beyond, growth


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        before, now = view.marks.counts, steady_counts(view, situation)
        if not (before and view.run.results and view.run.ran_whole):
            continue
        total = before.total
        if not situation.change.on_default_branch:
            inventory = view.marks.inventory
            total -= sum(inventory[name].cases for name in view.suite.lost_earlier if name in inventory)
        yield from beyond(
            view,
            "test_count",
            "tests",
            f"the number of tests fell from {total:,} to {now.total:,}",
            before=total,
            now=now.total,
            loss=-growth(total, now.total),
            slack=0,
            comparable=view.native,
        )
        yield from beyond(
            view,
            "pass_rate",
            "tests",
            f"the pass rate fell from {before.pass_rate:.1f}% to {now.pass_rate:.1f}%",
            before=before.pass_rate,
            now=now.pass_rate,
            loss=before.pass_rate - now.pass_rate,
            slack=view.limit("pass_rate") * DRIFT,
            comparable=view.native,
        )
