"""`update`: accept the present state, failures included, as the next baseline."""

from __future__ import annotations

from dataclasses import replace

from .advancing.recording import checked_reason, record, refusal
from .observing.observation import observe
from .project import Project
from .request import Request
from .signals import Signal


def update(start: str, request: Request, reason: str | None) -> Signal:
    reason = checked_reason(reason)
    project = Project.at(start)
    observation = observe(project, project.baseline, request._replace(updating=True))
    situation = observation.situation
    if situation.snapshot.narrowed == "--tier":
        # Whole tiers were named, or came as snapshots, and the others keep their figures.
        observation.situation = replace(situation, snapshot=replace(situation.snapshot, narrowed=""))
    return refusal(observation) or record(observation, reason)
