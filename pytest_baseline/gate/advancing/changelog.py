"""Says what an update changes, artifacts first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...model.baseline import Marks
from ...model.situation import Situation
from ...model.wording import size
from ...rules.loosening import looser_policy, looser_settings


def summary(situation: Situation, marks: Mapping[str, Marks], *, automatic: bool) -> str:
    """`marks` are the new ones, by tier."""
    changes = []
    for figures in (_artifacts, _others):
        for view in (view for view in situation.tiers if view.name in marks):
            name = view.name if view.native or not view.environment else f"{view.name} in {view.run.environment}"
            before = dict(figures(view.marks)) if view.native else {}
            changed = [
                f"{label} {before[label]} to {text}" if label in before else f"{label} {text}"
                for label, text in figures(marks[view.name])
                if before.get(label) != text
            ]
            changes += [f"{name}: {', '.join(changed)}"] * bool(changed)
    old, protocol = situation.baseline, situation.protocol
    if old.settings and not automatic:
        loosened = (*looser_policy(old.policy, protocol.policy), *looser_settings(old.settings, protocol.settings()))
        changes += [f"{' '.join(filter(None, (rule.tier, rule.subject)))}: {rule.message}" for rule in loosened]
    return "; ".join(changes) or "no figure changed"


def _artifacts(marks: Marks) -> Iterator[tuple[str, str]]:
    if marks.build:
        yield from ((name, size(count)) for name, count in marks.build.sizes().items())
        if marks.build.files is not None:
            yield "files", f"{marks.build.files:,}"


def _others(marks: Marks) -> Iterator[tuple[str, str]]:
    if marks.counts:
        yield "tests", f"{marks.counts.total:,}"
        yield "skipped", f"{marks.counts.skipped:,}"
        yield "known failures", f"{len(list(marks.known_failures())):,}"
    if marks.coverage:
        yield "coverage", f"{marks.coverage.line_rate:.1f}%"
    if marks.lint is not None:
        yield "lint warnings", f"{sum(marks.lint.values()):,}"
