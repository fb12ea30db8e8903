"""Tests and builds must not slow down. Time is noisy, so an alarm needs a wide margin on the same machine."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding
from ..model.situation import Situation, TierView
from .limits import beyond, growth

MARGIN_SECONDS = 5


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        marks, run = view.marks, view.run
        if marks.duration is not None and run.duration is not None and run.ran_whole:
            yield from _slower(view, "duration", "tests", marks.duration, run.duration - view.seconds_of_new_tests)
        if marks.build and run.build:
            yield from _slower(view, "build_time", "build", marks.build.seconds, run.build.seconds)


def _slower(view: TierView, metric: str, subject: str, before: float, now: float) -> Iterator[Finding]:
    if now - before > MARGIN_SECONDS:
        comparable = view.native and view.marks.machine == view.run.machine
        yield from beyond(
            view,
            metric,
            subject,
            f"took {now:.1f} s where the baseline has {before:.1f} s" + ("" if comparable else ", in other conditions"),
            before=before,
            now=now,
            loss=growth(before, now),
            slack=max(now * view.limit(metric) / 100, MARGIN_SECONDS),
            comparable=comparable,
        )
