"""Lint warnings must not increase, rule by rule: mending one kind buys no room for another."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding
from ..model.situation import Situation
from .limits import beyond


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        before, now = view.marks.lint, view.run.lint
        if before is None or now is None:
            continue
        added = sum(max(count - before.get(rule, 0), 0) for rule, count in now.items())
        for rule, count in sorted(now.items()):
            if count > (earlier := before.get(rule, 0)):
                message = f"warnings rose from {earlier:,} to {count:,}"
                yield from beyond(
                    view, "lint", rule or "no rule", message, before=earlier, now=count, loss=added, slack=0
                )
