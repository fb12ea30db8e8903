"""Tests and builds must not slow down. Time is noisy, so an alarm needs a wide margin and a fair comparison."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding, note
from ..model.situation import Situation, TierView
from .limits import beyond, growth, past

MARGIN_SECONDS = 5


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    change = situation.change
    for view in situation.tiers:
        marks, run = view.marks, view.run
        doubt = "" if view.native and marks.machine == run.machine else ", in other conditions"
        doubt = ", though no file has changed" if change.untouched else doubt
        if timing := change.timings.get(view.name):
            tests = ", ".join(f"{name} ({before:.1f} s to {now:.1f} s)" for name, before, now in timing.slower)
            message = f"timed back to back, the tests went from {timing.before:.1f} s to {timing.now:.1f} s"
            found = list(
                _slower(view, "duration", "tests", timing.before, timing.now, f"{message}; most of all {tests}")
            )
            yield from found or [
                note("duration", view.name, "slower than the baseline, but so is the earlier revision")
            ]
        elif marks.duration is not None and run.duration is not None and run.ran_whole:
            yield from _against_the_mark(view, "duration", "tests", marks.duration, run.duration, doubt)
        if marks.build and run.build:
            yield from _against_the_mark(view, "build_time", "build", marks.build.seconds, run.build.seconds, doubt)


def is_slower(before: float, now: float, limit: float) -> bool:
    return now - before > MARGIN_SECONDS and past(growth(before, now), limit)


def _against_the_mark(
    view: TierView, metric: str, subject: str, mark: float, now: float, doubt: str
) -> Iterator[Finding]:
    message = f"took {now:.1f} s where the baseline has {mark:.1f} s{doubt}"
    return _slower(view, metric, subject, mark, now, message, comparable=not doubt)


def _slower(
    view: TierView, metric: str, subject: str, before: float, now: float, message: str, *, comparable: bool = True
) -> Iterator[Finding]:
    if is_slower(before, now, view.limit(metric)):
        slack = max(now * view.limit(metric) / 100, MARGIN_SECONDS)
        loss = growth(before, now)
        yield from beyond(
            view, metric, subject, message, before=before, now=now, loss=loss, slack=slack, comparable=comparable
        )
