"""What the judge makes of a snapshot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from .finding import Acceptance, Finding

Decision = Literal["PROCEED", "REVIEW", "STOP"]


@dataclass(frozen=True)
class Verdict:
    findings: tuple[Finding, ...] = ()  # the worst come first
    notes: tuple[str, ...] = ()
    used: frozenset[Acceptance] = frozenset()  # the records that cleared a finding

    @property
    def decision(self) -> Decision:
        severities = {finding.severity for finding in self.findings}
        return "STOP" if "STOP" in severities else "REVIEW" if severities else "PROCEED"
