"""The judge: a pure function from a situation to a verdict."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import pluggy

from ..hookspecs import hooks
from ..model.finding import DEFAULT_SEVERITIES, Acceptance, Finding
from ..model.protocol import SEVERITIES, Severity
from ..model.situation import Situation
from ..model.verdict import Verdict
from . import (
    artifacts,
    awareness,
    changed_coverage,
    counts,
    coverage,
    expectations,
    failures,
    lint,
    manual,
    missing,
    policy,
    problems,
    skipped,
    timing,
    weakened,
)
from .edits import edits
from .flaky import function_of, in_force

_ORDER = {metric: index for index, metric in enumerate(DEFAULT_SEVERITIES)}


@cache
def rules() -> pluggy.HookRelay:
    of_tests = (failures, missing, skipped, expectations, weakened, awareness, manual)
    of_figures = (coverage, changed_coverage, counts, artifacts, lint, timing)
    return hooks(problems, policy, *of_tests, *of_figures)


def judge(situation: Situation) -> Verdict:
    edited = list(edits(situation.earlier, situation.baseline))
    if situation.earlier and any(_clearing(finding, situation.accepted, situation.today) is None for finding in edited):
        situation = replace(situation, baseline=situation.earlier)
    found = [finding for group in rules().baseline_findings(situation=situation) for finding in group]
    rated = [replace(f, severity=f.severity or _severity(f.metric, situation)) for f in (*edited, *found)]
    return decide(rated, situation.accepted, situation.today)


def decide(rated: Iterable[Finding], accepted: Iterable[Acceptance], today: str) -> Verdict:
    """Sets aside the notes and what the records clear. The worst of the rest decides."""
    records: dict[tuple[str, str], list[Acceptance]] = {}
    for record in accepted:
        records.setdefault((record.tier.casefold(), record.subject.casefold()), []).append(record)
    findings, notes, used = [], [], set()
    for finding in rated:
        place = " ".join(filter(None, (finding.tier, finding.subject)))
        subjects = (finding.subject, function_of(finding.subject))
        alike = [r for subject in subjects for r in records.get((finding.tier.casefold(), subject.casefold()), ())]
        candidates = [record for record in alike if record.tier == finding.tier and record.subject in subjects]
        if finding.severity == "NOTE":
            notes.append(f"{place}: {finding.message}" if place else finding.message)
        elif cleared := _clearing(finding, candidates, today):
            used.add(cleared)
            verb = f"accepted as flaky until {cleared.until}" if cleared.until else f"{finding.metric} accepted"
            notes.append(f"{place}: {f'attested by {cleared.by}' if cleared.by else verb} ({cleared.reason})")
        else:
            findings.append(finding)
            if alike and not candidates:
                named = f"{alike[0].tier} {alike[0].subject}".strip()
                notes.append(f"{place}: the record for {named} does not apply, since its letter case differs")
    return Verdict(in_order(findings), tuple(notes), frozenset(used))


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda f: (f.severity != "STOP", _ORDER.get(f.metric, len(_ORDER)))))


def _clearing(finding: Finding, records: Iterable[Acceptance], today: str) -> Acceptance | None:
    for record in records:
        if finding.metric == "test_failed" and in_force(record, today):
            return record
        if finding.severity != "STOP" and record.clears(finding):
            return record
    return None


def _severity(metric: str, situation: Situation) -> Severity:
    """A lower severity counts only once the baseline has recorded it, or it could hide its own lowering."""
    default = DEFAULT_SEVERITIES.get(metric, "REVIEW")
    asked = [policy.severities.get(metric, default) for policy in (situation.policy, situation.baseline.policy)]
    return max(asked, key=SEVERITIES.index)
