"""Judges a branch by the rules of its merge base, and lists what the branch accepted for its reviewer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..model.baseline import Baseline
from ..model.finding import Acceptance, Finding
from ..model.inventory import digest
from ..model.names import BASELINE
from ..model.protocol import Protocol
from ..model.situation import Situation
from ..model.verdict import Verdict
from .edits import edits
from .judge import in_order, judge
from .loosening import looser_marks, looser_policy


class Target(NamedTuple):
    """The gate's files at the merge base."""

    baseline: Baseline | None
    protocol: Protocol | None
    accepted: tuple[Acceptance, ...]


def review(situation: Situation, target: Target) -> Verdict:
    if not (target.baseline and target.protocol) or target.baseline.imported is not None:
        verdict = judge(situation)
        message = "the target has no baseline to judge by, so the branch's own is used"
        first = Finding("accepted", "", situation.baseline.id, message, "REVIEW", evidence=situation.baseline.lineage)
        return replace(verdict, findings=in_order([*verdict.findings, first]))

    policy = target.protocol.policy
    recorded = replace(target.baseline, policy=policy, settings=target.protocol.settings())
    strict = judge(replace(situation, baseline=recorded, earlier=None, accepted=target.accepted, ruling=policy))
    own = judge(replace(situation, earlier=target.baseline, ruling=policy))
    standing = {finding.id for finding in own.findings}
    reasons = {(record.tier, record.subject): record.reason for record in own.used}
    updates = [entry for entry in situation.baseline.entries_since(target.baseline) if not entry.automatic]
    updated = "; ".join(f"{entry.id}: {entry.reason}" for entry in updates)

    findings = [finding for finding in own.findings if finding.metric == "baseline_edited"]
    for finding in strict.findings:
        reason = reasons.get((finding.tier, finding.subject), updated)
        if finding.id in standing or finding.metric == "policy_loosened":
            findings.append(replace(finding, reason=reason if finding.id not in standing else ""))
        else:
            findings.append(_accepted(finding, reason))
    listed = {(finding.tier, finding.subject) for finding in findings}
    findings += _unused(situation, target, listed, updated)
    return Verdict(in_order(findings), strict.notes, strict.used)


def approve(verdict: Verdict) -> Verdict:
    """A reviewer's approval clears every REVIEW and never a STOP."""
    approved = [finding for finding in verdict.findings if finding.severity == "REVIEW"]
    notes = [f"approved: {' '.join(filter(None, (f.tier, f.subject)))}: {f.message}" for f in approved]
    return replace(
        verdict, findings=tuple(f for f in verdict.findings if f.severity == "STOP"), notes=(*notes, *verdict.notes)
    )


def _accepted(finding: Finding, reason: str) -> Finding:
    message = f"this branch accepts {finding.metric}: {finding.message}"
    return replace(finding, metric="accepted", severity="REVIEW", message=message, reason=reason)


def _unused(situation: Situation, target: Target, listed: set[tuple[str, str]], updated: str) -> Iterator[Finding]:
    """What the branch accepted without needing it yet. It would take effect after the merge, unseen."""
    assert target.baseline
    for record in situation.accepted:
        if record not in target.accepted and (record.tier, record.subject) not in listed:
            message = f"this branch accepts {record.metric}" + (f" until {record.until}" if record.until else "")
            evidence = digest(*map(str, record))
            yield Finding(
                "accepted", record.tier, record.subject, message, "REVIEW", evidence=evidence, reason=record.reason
            )
    if not any(edits(target.baseline, situation.baseline)) and updated:
        loosened = looser_marks(target.baseline, situation.baseline, inventory=False)
        for tier, subject, message, _, new in (
            *loosened,
            *looser_policy(target.baseline.policy, situation.baseline.policy),
        ):
            if (tier, subject) not in listed:
                yield Finding(
                    "accepted", tier, subject, message, "REVIEW", evidence=digest(new), file=BASELINE, reason=updated
                )
