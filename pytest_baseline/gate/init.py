"""`init`: detect the tiers, write a protocol unless there is one, and record the first baseline."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from .. import detect
from ..analysis.wholesale import common_cause
from ..measure.shell.command_tier import EXIT_CODE
from ..model.baseline import Baseline
from ..model.errors import GateError
from ..model.names import BASELINE, LOCAL, PROTOCOL
from ..model.proposal import Proposal, Question
from ..model.protocol import Protocol, Tier
from ..model.snapshot import Snapshot
from ..store import local, protocol_file, toml_keys
from ..store.protocol import tier_settings
from . import signals
from .advancing.recording import record, refusal
from .observing.observation import observe
from .project import Project
from .request import Request
from .signals import Signal

Ask = Callable[[Question], str]


def init(start: str, request: Request, *, dry_run: bool = False, ask: Ask | None = None) -> Signal:
    project = Project.at(start)
    existing = project.protocol_text
    written = Protocol({}) if existing is None else protocol_file.parse(existing)
    baseline = project.baseline if project.baseline_text is not None else None
    if baseline and written.tiers and not dry_run:
        raise GateError(f'{BASELINE} holds {baseline.id} already; `pytest-baseline update --reason "..."` moves it')

    proposal = Proposal(tuple(written.tiers.values())) if written.tiers else _propose(project, written, ask)
    if not (proposal.tiers or dry_run):
        fix = " ".join(proposal.notes) or f"add tests, or write the tiers in {PROTOCOL}"
        raise GateError(f"found no tests, build or lint to gate; {fix}")
    text = existing if existing and written.tiers else protocol_file.with_tiers(existing, proposal.tiers)
    if dry_run:
        return _proposed(proposal, text, f"init would gate: {', '.join(t.name for t in proposal.tiers) or 'nothing'}")
    if not written.tiers:
        # Before the run, which may be refused: the protocol is where a wrong guess is corrected.
        local.write(str(project.root / PROTOCOL), text, durable=True, root=str(project.root))
    if baseline:
        action = f'Check the tiers in {PROTOCOL}, then run `pytest-baseline update --reason "..."` to record them.'
        signal = _proposed(proposal, text, f"added tiers to {PROTOCOL}; {baseline.id} is unchanged")
        return signal | {"baseline_id": baseline.id, "next_actions": [action]}

    observation = observe(Project.at(start), Baseline(0, "", ""), request)
    snapshot = observation.situation.snapshot
    if refused := refusal(observation, _wholesale_failure(snapshot)):
        action = f"Mend that, or correct the tier in {PROTOCOL}; then run `pytest-baseline init`."
        signal = refused | {"next_actions": [action]}
    else:
        signal = record(observation, "First baseline", first=True)
    return signal | {"notes": [*_remarks(proposal), *_cautions(project, snapshot), *signal["notes"]]}


def _propose(project: Project, written: Protocol, ask: Ask | None) -> Proposal:
    from ..detect.naming import by_side

    spoken_of = sorted({tier for _, tier in written.policy.thresholds if tier})
    proposal = by_side(detect.propose(project.root, project.repository.files()), spoken_of)
    tiers, unanswered = {tier.name: tier for tier in proposal.tiers}, []
    for question in proposal.questions:
        if answered := ask and _answered(tiers, question, ask):
            tiers = answered
        else:
            unanswered.append(question)
    notes = [
        f"A threshold in {PROTOCOL} is for {name}, which is no tier; give a tier that name, or change the row."
        for name in spoken_of
        if name.lower() not in tiers
    ]
    return Proposal(tuple(tiers.values()), tuple(unanswered), (*proposal.notes, *notes))


def _answered(tiers: dict[str, Tier], question: Question, ask: Ask) -> dict[str, Tier] | None:
    """The tiers with the answer, which is asked for again while the protocol could not hold it."""
    asked = question
    while answer := ask(asked).strip():
        is_list = isinstance(getattr(Tier(""), question.key), tuple)
        value = [item.strip(" '\"") for item in answer.strip("[]").split(",")] if is_list else answer
        tables = {name: tier.settings() for name, tier in tiers.items()}
        tables.setdefault(question.tier, {})[question.key] = value
        try:
            return tier_settings.read({"tiers": tables})[0]
        except toml_keys.Mistake as mistake:
            asked = question._replace(text=str(mistake))
    return None


def _remarks(proposal: Proposal) -> list[str]:
    return [*proposal.notes, *(f"{ask.tier}: {ask.text} Set `{ask.key}` to say so." for ask in proposal.questions)]


def _proposed(proposal: Proposal, text: bytes, summary: str) -> Signal:
    return signals.blank(
        summary,
        exit_code=0,
        notes=_remarks(proposal),
        proposal={
            "tiers": {tier.name: tier.settings() for tier in proposal.tiers},
            "questions": [question._asdict() for question in proposal.questions],
            "protocol": text.decode("utf-8-sig", "replace"),
        },
    )


def _cautions(project: Project, snapshot: Snapshot) -> Iterator[str]:
    for name, run in snapshot.tiers.items():
        if run.results and EXIT_CODE in run.results.failures:
            yield f"{name}: its command fails and writes no report, so it catches nothing until it passes"
    if project.repository.name not in ("Git", "none"):
        yield f"have {project.repository.name} ignore {LOCAL}, which holds only local state"


def _wholesale_failure(snapshot: Snapshot) -> str:
    """A database that is down, or a dependency that is missing, is no list of known failures."""
    for name, run in snapshot.tiers.items():
        if run.results and (cause := common_cause(run.results)) is not None:
            return f"most tests of the tier {name} fail in set-up or on import ({cause}); provide what they need"
    return ""
