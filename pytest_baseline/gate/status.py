"""`status`: the last verdict, and whether it still holds. It runs nothing."""

from __future__ import annotations

from . import signals
from .binding.freshness import last_verdict
from .signals import Signal


def status(start: str) -> Signal:
    record, stale = last_verdict(start)
    if record and not stale:
        return {**record["signal"], "cached": True, "updated": False, "fresh": True}

    from ..measure.tiers import environment_of
    from .project import Project
    from .signalling.figures import of_marks

    project = Project.at(start)
    baseline = project.baseline
    marks = dict(baseline.imported or {})
    for name, tier in project.protocol.tiers.items() if baseline.imported is None else ():
        if nearest := baseline.nearest(name, environment_of(tier)):
            marks[name] = nearest[1]
    step = "check"
    if baseline.imported is not None:
        step = 'update --reason "..."' if project.has_tiers else "init"
    # A stale decision is never given as the decision: a script would act on it.
    last = record["signal"]["decision"] if record else None
    return signals.blank(
        f"the last verdict, {last}, is stale: {stale}" if last else f"there is no verdict against {baseline.id} yet",
        fresh=False,
        last_decision=last,
        baseline_id=baseline.id,
        tiers={name: of_marks(recorded) for name, recorded in marks.items()},
        notes=[
            f"the figures are those of {baseline.id}",
            *(f"{e.id}, {e.date}: {e.reason}" for e in baseline.changelog[:3]),
        ],
        next_actions=[f"pytest-baseline {step}"],
    )
