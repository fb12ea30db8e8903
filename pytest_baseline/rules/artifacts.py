"""What the build makes must not grow past its threshold."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding
from ..model.situation import Situation
from ..model.wording import size
from .limits import DRIFT, beyond, growth


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        if not (view.marks.build and view.run.build):
            continue
        recorded = view.marks.build.sizes()
        for subject, now in view.run.build.sizes().items():
            if (before := recorded.get(subject)) is not None:
                yield from beyond(
                    view,
                    "artifact_size",
                    subject,
                    f"grew from {size(before)}{'' if view.native else f' in {view.environment}'} to {size(now)}",
                    before=before,
                    now=now,
                    loss=growth(before, now),
                    slack=now * view.limit("artifact_size") / 100 * DRIFT,
                )
