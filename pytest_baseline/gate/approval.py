"""Applies reviewers' approvals to a signal, without measuring again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..model.finding import Finding
from ..model.verdict import Verdict
from ..rules.review import approve
from .project import Project
from .signalling.reporting import findings_of, with_verdict
from .signals import Signal


def open_to_approval(signal: Signal) -> list[Finding]:
    return [finding for finding in findings_of(signal) if finding.severity == "REVIEW"] if signal["decision"] else []


def with_approvals(start: str, signal: Signal, approvers: Mapping[Finding, str], notes: Sequence[str]) -> Signal:
    verdict = approve(Verdict(tuple(findings_of(signal)), (*notes, *signal["notes"])), approvers.get)
    return with_verdict(signal, verdict, Project.at(start).protocol)
