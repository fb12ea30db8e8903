"""Says what an update changes, artifacts first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model.baseline import Marks
from ..model.wording import size


def summary(tiers: Sequence[tuple[str, Marks, Marks]]) -> str:
    """`tiers` holds each one's name, old marks and new marks."""
    changes = []
    for figures in (_artifacts, _others):
        for name, old, new in tiers:
            before = dict(figures(old))
            changed = [
                f"{label} {before[label]} to {text}" if label in before else f"{label} {text}"
                for label, text in figures(new)
                if before.get(label) != text
            ]
            changes += [f"{name}: {', '.join(changed)}"] * bool(changed)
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
