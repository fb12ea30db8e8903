"""Judges a branch by the rules of its merge base, and lists what the branch accepted for its reviewer."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..model.baseline import Baseline
from ..model.finding import FLAKY, Acceptance, Finding
from ..model.inventory import digest
from ..model.names import BASELINE, PROTOCOL
from ..model.protocol import Policy, Protocol
from ..model.situation import Situation
from ..model.verdict import Verdict
from ..model.wording import plural, some
from .judge import decide, in_order, judge
from .loosening import Loosening, looser_policy
from .planted import planted


class Target(NamedTuple):
    """The gate's files at the merge base."""

    baseline: Baseline | None
    protocol: Protocol | None
    accepted: tuple[Acceptance, ...]


def review(situation: Situation, target: Target, *, deleted: bool = False) -> Verdict:
    """`deleted` says that the branch has no baseline, so that the situation holds the target's."""
    merged = dict.fromkeys(map(situation.spelled, target.accepted))
    records = [record for record in situation.accepted if record not in merged]
    if target.baseline is None or target.baseline.imported is not None:
        return _first(situation, records)

    recorded = target.baseline
    if target.protocol:
        recorded = replace(recorded, policy=target.protocol.policy, settings=target.protocol.settings())
    # The target's protocol holds what it accepted. An old record must not let the same loosening in a second time.
    standing = tuple(r for r in merged if r.metric != "policy_loosened" or r.figure is not None)
    strict = judge(replace(situation, baseline=recorded, earlier=None, accepted=standing, ruling=recorded.policy))
    own = judge(replace(situation, earlier=target.baseline, ruling=recorded.policy))
    reasons = _reasons(situation.baseline, target.baseline)

    findings, shown = _attributed(strict.findings, own, records, reasons, situation.today)
    seen = {finding.id for finding in strict.findings}
    # A STOP by the branch's own baseline would stop the target as soon as the branch is merged.
    findings += [
        f for f in own.findings if f.id not in seen and (f.metric == "baseline_edited" or f.severity == "STOP")
    ]
    findings += [_of_record(record) for record in records if record not in shown]
    listed = {(f.tier, f.subject, f.new) for f in findings} | {(f.tier, f.subject, f.evidence) for f in findings}
    for loosening in planted(situation, target.baseline, recorded):
        if listed.isdisjoint(
            (loosening.tier, loosening.subject, new) for new in (loosening.new, digest(loosening.new))
        ):
            findings.append(_of_loosening(loosening, BASELINE, reasons))
    if deleted:
        findings.append(Finding("baseline_edited", "", "file", "this branch deletes it", "REVIEW", file=BASELINE))
    return Verdict(in_order(findings), strict.notes, strict.used)


def approve(verdict: Verdict, approver: Callable[[Finding], str | None] = lambda _: "a reviewer") -> Verdict:
    """Clears each REVIEW for which `approver` names someone, and never a STOP."""
    findings, notes = [], []
    for finding in verdict.findings:
        if finding.severity == "REVIEW" and (name := approver(finding)):
            place = " ".join(filter(None, (finding.tier, finding.subject)))
            notes.append(f"approved by {name}: {place}: {finding.message}")
        else:
            findings.append(finding)
    return replace(verdict, findings=tuple(findings), notes=(*notes, *verdict.notes))


def _first(situation: Situation, records: Sequence[Acceptance]) -> Verdict:
    """Everything in a first baseline is accepted by the branch, so an approval is bound to what it lets pass."""
    verdict, baseline, protocol = judge(situation), situation.baseline, situation.protocol
    marks = [(tier, marks) for tier, environments in baseline.tiers.items() for marks in environments.values()]
    known = sorted({(tier, *failure) for tier, recorded in marks for failure in recorded.known_failures()})
    message = "the target has no baseline to judge by, so the branch's own is used"
    if known:
        message += f", with {plural(len(known), 'known failure')}: {some(sorted({name for _, name, _ in known}))}"
    evidence = digest(baseline.lineage, json.dumps([known, protocol.settings()], sort_keys=True))
    findings = [
        Finding("accepted", "", "first baseline", message, "REVIEW", evidence=evidence, file=BASELINE),
        *(_of_loosening(loosening, PROTOCOL, "") for loosening in looser_policy(Policy(), protocol.policy)),
        *map(_of_record, records),
    ]
    return replace(verdict, findings=in_order([*verdict.findings, *findings]))


def _reasons(baseline: Baseline, target: Baseline) -> str:
    """Those of the branch's updates. A merge renumbers entries, so they are told apart by their words."""
    merged = {entry[1:] for entry in target.changelog}
    updates = [entry for entry in baseline.changelog if not entry.automatic and entry[1:] not in merged]
    updates = updates or [entry for entry in baseline.entries_since(target) if not entry.automatic]
    return "; ".join(f"{entry.id}: {entry.reason}" for entry in updates)


def _attributed(
    strict: Sequence[Finding], own: Verdict, records: Sequence[Acceptance], reasons: str, today: str
) -> tuple[list[Finding], set[Acceptance]]:
    """The target's findings, marked where the branch accepted them, and the records that they show in full."""
    by_test: dict[str, list[Acceptance]] = {}
    for record in records:
        by_test.setdefault(_function(record.subject), []).append(record)
    still_open = {finding.id for finding in own.findings}
    findings, shown = [], set()
    for finding in strict:
        used = decide([finding], by_test.get(_function(finding.subject), ()), today).used
        if any(record.metric == FLAKY for record in used):
            continue  # the record is listed, whether the test fails this time or not
        shown |= {record for record in used if _is_exact(record, finding)}
        reason = next((record.reason for record in used), "" if finding.id in still_open else reasons)
        if not (used or reason) or finding.metric == "policy_loosened":
            findings.append(replace(finding, reason=reason))
        else:
            message = f"this branch accepts {finding.metric}: {finding.message}"
            accepted = replace(finding, metric="accepted", severity="REVIEW", message=message, reason=reason)
            findings.append(replace(accepted, evidence=digest(finding.metric, finding.evidence)))
    return findings, shown


def _function(subject: str) -> str:
    return subject.partition("[")[0].partition(" (")[0]


def _is_exact(record: Acceptance, finding: Finding) -> bool:
    """A record with a far worse figure clears this finding too, and allows more than the finding shows."""
    if record.figure is None or finding.current is None:
        return True
    return abs(record.figure - float(finding.current)) <= (finding.slack or 0)


def _of_record(record: Acceptance) -> Finding:
    """A record takes effect after the merge, also where it clears nothing yet."""
    message = f"this branch accepts {record.metric}" + (f" until {record.until}" if record.until else "")
    message += "" if record.figure is None else f" at {record.figure:,g}"
    evidence = digest(record.metric, record.evidence, str(record.figure), record.until)
    return Finding("accepted", record.tier, record.subject, message, "REVIEW", evidence=evidence, reason=record.reason)


def _of_loosening(loosening: Loosening, file: str, reason: str) -> Finding:
    tier, subject, message, _, new = loosening
    return Finding("accepted", tier, subject, message, "REVIEW", evidence=digest(new), file=file, reason=reason)
