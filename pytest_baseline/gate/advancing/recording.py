"""Records the present state as the next baseline: what `init` and `update` share."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace

from ...model import secrets
from ...model.baseline import Baseline
from ...model.errors import GateError
from ...model.finding import FLAKY, Acceptance
from ...model.names import ACCEPTED, BASELINE, PROTOCOL
from ...model.situation import Situation
from ...rules.flaky import in_force
from ...rules.judge import judge
from ...store import accepted, baseline_file, local
from .. import signals
from ..binding.sealing import sealed
from ..observing.observation import Observation
from ..project import Project
from ..signalling.advice import can_be_accepted
from ..signalling.reporting import signal_of
from ..signals import Signal
from .advance import accepting
from .bodies import bodies_of

REASON_LIMIT = 2000


def checked_reason(reason: str | None) -> str:
    if not reason or not reason.strip():
        raise GateError("a reason is needed, for whoever reads the change later; give one with --reason")
    if len(reason) > REASON_LIMIT:
        raise GateError(f"the reason is over the limit of {REASON_LIMIT:,} characters; shorten it")
    return secrets.mask(reason.strip(), secrets.values(os.environ))


def write(project: Project, baseline: Baseline, also: Callable[[], object] = lambda: None) -> bool:
    """False, with nothing written, if another gate has moved the baseline since this one read it."""
    content = baseline_file.serialize(baseline, project.baseline_text)
    with baseline_file.unchanged_since(project.root, project.baseline_text) as unchanged:
        if unchanged:
            local.write(str(project.root / BASELINE), content, durable=True, root=str(project.root))
            signals.written.set(baseline.id)
            also()
        return unchanged


def refusal(observation: Observation, why: str = "") -> Signal | None:
    """What could not be measured is never recorded. The signal still has what was."""
    situation = observation.situation
    if situation.snapshot.complete and not why:
        return None
    signal = signal_of(observation, judge(replace(situation, earlier=None)))
    snapshot = situation.snapshot
    problems = [f"{name}: {problem.message}" for name, run in snapshot.tiers.items() for problem in run.problems]
    problems += [f"{snapshot.narrowed} narrowed the run"] * bool(snapshot.narrowed)
    problems += [f"{path} changed while the tests ran" for path in snapshot.edited_meanwhile]
    kept = {key: signal[key] for key in ("tree", "tiers", "violations", "next_actions")}
    return signals.blank(f"nothing was recorded: {problems[0] if problems else why}", status="ERROR", **kept)


def record(observation: Observation, reason: str, *, first: bool = False) -> Signal:
    project, situation = observation.project, observation.situation
    with bodies_of(observation) as bodies:
        baseline = accepting(situation, bodies, reason)
    stored = {name: situation.spelled(each) for name, each in accepted.load(project.root).items()}
    moved = replace(situation, baseline=baseline, accepted=tuple(stored.values()))
    verdict = judge(moved)
    # A baseline that is started afresh must not vouch for itself.
    vouched = [] if first and situation.earlier else list(filter(can_be_accepted, verdict.findings))
    new = [Acceptance.of(finding, reason, situation.today) for finding in vouched]
    new += [record for record in _for_other_environments(situation, moved, reason) if record not in new]
    needless = [name for name, old in stored.items() if old not in verdict.used and not _needed_elsewhere(old, moved)]

    def also() -> None:
        accepted.save(project.root, new)
        accepted.delete(project.root, needless)

    if not write(project, baseline, also):
        raise GateError(f"another gate changed {BASELINE} during this run; look at that change, then try again")
    moved = replace(moved, accepted=(*moved.accepted, *new))
    signal = signal_of(replace(observation, situation=moved), judge(moved) if new else verdict)
    signal = sealed(observation, signal, wrote=True)
    files = [PROTOCOL] * first + [BASELINE] + [f"{ACCEPTED}/"] * bool(new or needless)
    return signal | {
        "updated": True,
        "summary": f"recorded {baseline.id}" + ("" if first else f": {baseline.changelog[0].changes}"),
        "next_actions": [f"Commit {' and '.join(files)}.", *signal["next_actions"]],
        "exit_code": 0,
    }


def _for_other_environments(before: Situation, moved: Situation, reason: str) -> list[Acceptance]:
    """The tests that this update lets go are still expected where it did not run."""
    if all(len(environments) == 1 for environments in moved.baseline.tiers.values()):
        return []
    lost = [f for f in judge(before).findings if f.metric in ("test_missing", "test_skipped", "test_count")]
    records = [Acceptance.of(finding, reason, before.today) for finding in lost if finding.acceptable]
    return [record for record in records if _needed_elsewhere(record, moved)]


def _needed_elsewhere(record: Acceptance, situation: Situation) -> bool:
    """Whether the record may clear something in a tier or an environment that this run did not measure."""
    if record.metric == FLAKY:
        return in_force(record, situation.today)
    run, environments = situation.snapshot.tiers.get(record.tier), situation.baseline.tiers.get(record.tier, {})
    if run is None:
        return record.tier in situation.protocol.tiers
    others = [marks for name, marks in environments.items() if name != run.environment]
    return any(record.figure is not None or marks.passing(record.subject) for marks in others)
