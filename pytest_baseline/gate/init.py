"""`init`: detect the tiers, write a protocol unless there is one, and record the first baseline."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from .. import detect
from ..model.baseline import Baseline
from ..model.errors import GateError
from ..model.names import BASELINE, PROTOCOL
from ..model.proposal import Proposal, Question
from ..model.protocol import Tier
from ..model.snapshot import Snapshot
from ..store import local, protocol_file
from . import signals
from .observation import observe
from .project import Project
from .recording import record, refusal
from .request import Request
from .signals import Signal

Ask = Callable[[Question], str]


def init(start: str, request: Request, *, dry_run: bool = False, ask: Ask | None = None) -> Signal:
    project = Project.at(start)
    existing = project.protocol_text
    has_tiers = existing is not None and bool(protocol_file.parse(existing).tiers)
    baseline = project.baseline if project.baseline_text is not None else None
    if baseline and has_tiers and not dry_run:
        raise GateError(f'{BASELINE} holds {baseline.id} already; `pytest-baseline update --reason "..."` moves it')

    proposal = Proposal(tuple(project.protocol.tiers.values())) if has_tiers else _propose(project, ask)
    if not (proposal.tiers or dry_run):
        asked = "".join(f" {question.text}" for question in proposal.questions)
        raise GateError(f"found no tests, build or lint to gate; add tests, or write the tiers in {PROTOCOL}.{asked}")
    text = existing if existing and has_tiers else protocol_file.with_tiers(existing, proposal.tiers)
    if dry_run:
        return _proposed(proposal, text, f"init would gate: {', '.join(t.name for t in proposal.tiers) or 'nothing'}")
    if baseline:
        local.write(str(project.root / PROTOCOL), text, durable=True)
        action = f'Check the tiers in {PROTOCOL}, then run `pytest-baseline update --reason "..."` to record them.'
        signal = _proposed(proposal, text, f"added tiers to {PROTOCOL}; {baseline.id} is unchanged")
        return signal | {"baseline_id": baseline.id, "next_actions": [action]}

    project.protocol = protocol_file.parse(text)
    observation = observe(project, Baseline(0, "", ""), request)
    if not has_tiers:
        # Also when the run is refused, since the protocol is where a wrong guess is corrected.
        local.write(str(project.root / PROTOCOL), text, durable=True)
    refused = refusal(observation, _wholesale_failure(observation.situation.snapshot))
    signal = refused or record(observation, "First baseline", first=True)
    open_questions = [f"{question.tier}: {question.text}" for question in proposal.questions]
    return signal | {"notes": [*signal["notes"], *proposal.notes, *open_questions]}


def _propose(project: Project, ask: Ask | None) -> Proposal:
    proposal = detect.propose(project.root, project.repository.files())
    tiers, unanswered = {tier.name: tier for tier in proposal.tiers}, []
    for question in proposal.questions:
        if answer := ask(question).strip() if ask else "":
            tier = tiers.get(question.tier, Tier(question.tier))
            tiers[question.tier] = replace(tier, **{question.key: answer})  # type: ignore[arg-type]
        else:
            unanswered.append(question)
    return Proposal(tuple(tiers.values()), tuple(unanswered), proposal.notes)


def _proposed(proposal: Proposal, text: bytes, summary: str) -> Signal:
    return signals.blank(
        summary,
        exit_code=0,
        notes=[*proposal.notes, *(f"{question.tier}: {question.text}" for question in proposal.questions)],
        proposal={
            "tiers": {tier.name: tier.settings() for tier in proposal.tiers},
            "questions": [question._asdict() for question in proposal.questions],
            "protocol": text.decode("utf-8-sig"),
        },
    )


def _wholesale_failure(snapshot: Snapshot) -> str:
    """A database that is down, or a dependency that is missing, is no list of known failures."""
    for name, run in snapshot.tiers.items():
        if run.results and (counts := run.results.counts).errors > counts.passed + counts.failed:
            cause = next(iter(run.results.failures.values()), None)
            what = f"most tests of the tier {name} fail in set-up or on import"
            return f"{what}{f' ({cause.message})' if cause else ''}; provide what they need, then run init again"
    return ""
