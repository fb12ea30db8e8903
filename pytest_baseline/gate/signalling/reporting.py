"""Turns a verdict into a signal, and back."""

from __future__ import annotations

import re
from dataclasses import fields
from typing import Any

from ...model import secrets
from ...model.finding import Finding
from ...model.names import EXIT_CODES
from ...model.protocol import Protocol
from ...model.verdict import Verdict
from ...model.wording import some
from .. import signals
from ..observing.observation import Observation
from ..project import strays
from ..signals import Signal
from . import advice, figures
from .masking import secret_values

_RISK = {"PROCEED": "LOW", "REVIEW": "MEDIUM", "STOP": "HIGH"}
_FAILS = ("test_failed", "build_failed", "run_incomplete", "wrong_checkout")


def signal_of(observation: Observation, verdict: Verdict) -> Signal:
    situation = observation.situation
    notes = list(verdict.notes)
    if misplaced := strays(observation.before.files):
        notes.append(f"not at the root, and so ignored: {some(misplaced)}")
    for tier, proof in observation.proof.items():
        for fails, words in ((True, "fail on the old code"), (False, "pass on the old code too, so prove nothing")):
            if tests := sorted(name for name, failed in proof.items() if failed == fails):
                notes.append(f"{tier}: these new tests {words}: {some(tests, 10)}")
        notes += [f"{tier}: there is no new test to prove"] * (not proof)
    signal = signals.blank(
        "",
        baseline_id=situation.baseline.id,
        complete=situation.snapshot.complete,
        tree=observation.before.id,
        reference=situation.change.reference,
        advisory=_is_advisory(observation),
        tiers={view.name: figures.of_tier(view) for view in situation.tiers},
    )
    if observation.request.prove:
        signal["proof"] = {tier: dict(proof) for tier, proof in observation.proof.items()}
    return with_verdict(signal, Verdict(verdict.findings, tuple(notes)), situation.protocol)


def _is_advisory(observation: Observation) -> bool:
    """Advise mode counts only once the baseline has it; under --ref, the target's protocol too."""
    situation, target = observation.situation, observation.past.protocol
    if observation.request.ref and not (target and target.policy.mode == "advise"):
        return False
    return situation.policy.mode == (situation.earlier or situation.baseline).policy.mode == "advise"


def with_verdict(signal: Signal, verdict: Verdict, protocol: Protocol) -> Signal:
    decision, findings = verdict.decision, verdict.findings
    hidden = secret_values(protocol)
    advising = signal["advisory"] and decision != "PROCEED"
    return {
        **signal,
        "decision": decision,
        "status": "FAIL" if any(finding.metric in _FAILS for finding in findings) else "PASS",
        "risk_level": _RISK[decision],
        "approval_required": decision == "REVIEW",
        "summary": advice.summary(findings, signal["baseline_id"]) + (" (advice only)" if advising else ""),
        "notes": [secrets.mask(note, hidden) for note in verdict.notes],
        "next_actions": advice.next_actions(findings, protocol),
        "violations": [_violation(finding, protocol, hidden) for finding in findings],
        "exit_code": 0 if advising else EXIT_CODES[decision],
    }


def findings_of(signal: Signal) -> list[Finding]:
    return [Finding(**{field.name: row[field.name] for field in fields(Finding)}) for row in signal["violations"]]


def _violation(finding: Finding, protocol: Protocol, hidden: list[str]) -> dict[str, Any]:
    before, now = finding.baseline, finding.current
    delta = round(now - before, 2) if isinstance(before, int | float) and isinstance(now, int | float) else None
    row = {**vars(finding), "id": finding.id, "delta": delta, "remedy": advice.remedy(finding, protocol)}
    if hidden:
        row |= {key: secrets.mask(row[key], hidden) for key in ("message", "old", "new", "log", "reason")}
        if finding.metric in ("test_failed", "accepted"):
            # A test's own name is no secret; its parameters may be.
            row["subject"] = re.sub(
                r"(\[| \().*", lambda case: secrets.mask(case[0], hidden), finding.subject, flags=re.S
            )
    return row
