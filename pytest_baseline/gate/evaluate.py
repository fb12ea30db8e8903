"""`eval`: measure every tier and decide."""

from __future__ import annotations

from ..measure.tiers import in_ci
from ..model.baseline import Baseline
from ..model.errors import GateError
from ..model.names import BASELINE
from ..model.verdict import Verdict
from .binding.scanning import scan
from .observing.observation import Observation, observe
from .observing.past import Past
from .project import Project
from .request import Request
from .signals import Signal


def evaluate(start: str, request: Request, *, may_write: bool = True) -> Signal:
    if request.approved and not request.ref:
        raise GateError("--approved is a reviewer's word on a branch, so it needs --ref")
    project = Project.at(start)
    may_write = may_write and not (request.ref or request.snapshots or in_ci())
    observation = observe(project, _baseline(project, request.ref), request, confirm_fixes=may_write)

    from .binding.sealing import sealed
    from .signalling.reporting import signal_of

    verdict = judged(observation)
    signal = signal_of(observation, verdict)
    if may_write and verdict.decision == "PROCEED" and signal["complete"]:
        signal |= _record_gains(observation, signal)
    return sealed(observation, signal, wrote=signal["updated"])


def _baseline(project: Project, ref: str | None) -> Baseline:
    """A branch that has deleted its own is still judged by the target's."""
    if ref and project.baseline_text is None:
        return Past(project, scan(project), ref).baseline or project.baseline
    return project.baseline


def judged(observation: Observation) -> Verdict:
    from ..rules.judge import judge

    situation, past, request = observation.situation, observation.past, observation.request
    if not request.ref:
        return judge(situation)
    from ..rules.review import Target, approve, review

    deleted = observation.project.baseline_text is None
    verdict = review(situation, Target(past.baseline, past.protocol, past.accepted()), deleted=deleted)
    return approve(verdict) if request.approved else verdict


def _record_gains(observation: Observation, signal: Signal) -> Signal:
    """The fields of the signal that an automatic update changes."""
    from ..rules.gains import gains

    situation = observation.situation
    reasons = [gain for view in situation.tiers if view.native or not view.environment for gain in gains(view)]
    reasons += ["a known failure is fixed"] * any(observation.fixed.values())
    if not reasons:
        return {}
    from .advancing.advance import improving
    from .advancing.bodies import bodies_of
    from .advancing.recording import write

    reason = "Automatic: " + ", ".join(dict.fromkeys(reason.replace("_", " ") for reason in reasons))
    with bodies_of(observation) as bodies:
        baseline = improving(situation, bodies, observation.fixed, reason)
    if not write(observation.project, baseline):
        return {}
    summary = f"{signal['summary']}; the gains are recorded as {baseline.id}"
    return {"updated": True, "baseline_id": baseline.id, "summary": summary, "next_actions": [f"Commit {BASELINE}."]}
