"""Findings, and the records that accept them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .inventory import digest
from .protocol import Severity

DEFAULT_SEVERITIES: Mapping[str, Severity] = {
    **dict.fromkeys(("test_failed", "build_failed", "run_incomplete", "wrong_checkout"), "STOP"),
    **dict.fromkeys(
        (
            "expectation_changed",
            "test_missing",
            "test_skipped",
            "test_weakened",
            "test_aware_code",
            "policy_loosened",
            "baseline_edited",
            "accepted",
            "not_measured",
            "partial_run",
            "manual",
            "coverage",
            "artifact_size",
            "lint",
            "test_count",
            "pass_rate",
            "duration",
            "build_time",
        ),
        "REVIEW",
    ),
}
FLAKY = "flaky"  # the metric of a record that lets a test fail until a date
_METRICS = {*DEFAULT_SEVERITIES, FLAKY}


@dataclass(frozen=True)
class Finding:
    """A rule leaves `severity` unset, or makes the finding a NOTE; the policy gives the others theirs.

    An acceptance is bound to `evidence`, or, where `slack` is set, to the figure in `current`: it holds until the
    figure is worse by more than `slack`. A finding with neither cannot be accepted.
    """

    metric: str
    tier: str
    subject: str
    message: str
    severity: Severity | None = None
    baseline: float | str | None = None
    current: float | str | None = None
    threshold: float | None = None
    evidence: str = ""
    slack: float | None = None
    file: str = ""
    line: int = 0
    old: str = ""
    new: str = ""
    log: str = ""
    reason: str = ""  # given by whoever accepted it

    @property
    def id(self) -> str:
        return digest(self.metric, self.tier, self.subject)[:8]

    @property
    def acceptable(self) -> bool:
        return self.severity == "REVIEW" and (bool(self.evidence) or self.slack is not None)


def note(metric: str, tier: str, message: str) -> Finding:
    return Finding(metric, tier, "", message, "NOTE")


class Acceptance(NamedTuple):
    """One file in `testing-accepted/`."""

    metric: str
    tier: str
    subject: str
    reason: str
    date: str
    evidence: str = ""
    figure: float | None = None
    until: str = ""
    by: str = ""

    @classmethod
    def of(cls, finding: Finding, reason: str, date: str) -> Acceptance:
        figure = None if finding.slack is None or finding.current is None else float(finding.current)
        return cls(finding.metric, finding.tier, finding.subject, reason, date, finding.evidence, figure)

    def spelled_for(self, tiers: Collection[str]) -> Acceptance:
        """With its metric and its tier in the letter case that findings have. A subject's case is part of its name."""
        return self._replace(metric=_spelled(self.metric, _METRICS), tier=_spelled(self.tier, tiers))

    def clears(self, finding: Finding) -> bool:
        if (self.metric, self.tier, self.subject) != (finding.metric, finding.tier, finding.subject):
            return False
        if finding.slack is None or finding.current is None or self.figure is None:
            return bool(finding.evidence) and self.evidence == finding.evidence
        falls = finding.metric in ("coverage", "test_count", "pass_rate")
        return (float(finding.current) - self.figure) * (-1 if falls else 1) <= finding.slack


def _spelled(name: str, known: Collection[str]) -> str:
    alike = [] if name in known else [each for each in known if each.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name
