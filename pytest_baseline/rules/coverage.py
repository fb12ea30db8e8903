"""Coverage must not fall past its threshold, openly or behind new exclusions."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.figures import Coverage, coverage_loss, percentage
from ..model.finding import Finding
from ..model.situation import Situation, TierView
from ..model.wording import plural
from .limits import DRIFT, beyond, past


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        before, now = view.marks.coverage, view.run.coverage
        if before and now and view.run.ran_whole:
            yield from _losses(view, before, now, _is_the_changes_doing(view, now, situation))
            yield from _hidden(view, before, now)
            yield from _floor(view, before, now)


def _is_the_changes_doing(view: TierView, now: Coverage, situation: Situation) -> bool:
    """In another environment other lines run, so only uncovered lines that the change wrote are held against it."""
    if view.native:
        return True
    lines = view.run.lines
    written = sum(
        len(changed & lines[path].missing) for path, changed in situation.change.lines.items() if path in lines
    )
    return past(percentage(written, now.lines_valid), view.limit("coverage"))


def _losses(view: TierView, before: Coverage, now: Coverage, comparable: bool) -> Iterator[Finding]:
    for subject, old, new in (("lines", before.lines, now.lines), ("branches", before.branches, now.branches)):
        if old and new:
            more = (new[1] - new[0]) - (old[1] - old[0])
            yield from beyond(
                view,
                "coverage",
                subject,
                f"coverage fell from {percentage(*old):.1f}% to {percentage(*new):.1f}%, with {more:,} more uncovered",
                before=percentage(*old),
                now=percentage(*new),
                loss=coverage_loss(old, new),
                slack=view.limit("coverage") * DRIFT,
                comparable=comparable,
            )


def unhidden(view: TierView, before: Coverage, now: Coverage) -> Coverage:
    """What coverage would be without the exclusions that are newer than the baseline."""
    behind_pragmas = max(now.pragma_lines - before.pragma_lines, 0) if view.native else 0
    hidden = behind_pragmas + (view.run.newly_hidden if view.run.scope != view.marks.scope else 0)
    return now._replace(lines_valid=now.lines_valid + hidden, pragma_lines=now.pragma_lines - behind_pragmas)


def _hidden(view: TierView, before: Coverage, now: Coverage) -> Iterator[Finding]:
    true = unhidden(view, before, now).lines
    hidden = true[1] - now.lines_valid
    limit = view.limit("coverage")
    if past(coverage_loss(before.lines, true), limit) and not past(coverage_loss(before.lines, now.lines), limit):
        message = (
            f"new exclusions hide {plural(hidden, 'untested statement')}; with them, coverage is "
            f"{percentage(*true):.1f}% where it was {before.line_rate:.1f}%"
        )
        yield Finding("policy_loosened", view.name, "coverage exclusions", message, current=hidden, slack=0)


def _floor(view: TierView, before: Coverage, now: Coverage) -> Iterator[Finding]:
    """The project's own `fail_under`. A baseline that was below it already may stay where it is."""
    if now.total_rate < min(view.run.fail_under, before.total_rate):
        message = f"coverage is {now.total_rate:.2f}%, below the project's fail_under"
        rates = round(before.total_rate, 2), round(now.total_rate, 2)
        yield Finding("coverage", view.name, "fail_under", message, None, *rates, view.run.fail_under, slack=0)
    elif now.total_rate < min(view.marks.fail_under, before.total_rate):
        message = f"coverage is {now.total_rate:.2f}%, which passes only because the project's fail_under was lowered"
        yield Finding("policy_loosened", view.name, "fail_under", message, evidence=str(view.run.fail_under))
