"""A task's signal, which is also its proof bundle: the gate's verdict, the task's findings and the evidence."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from ...model import secrets
from ...model.finding import Finding
from ...model.names import EXIT_CODES
from ...model.task import Contract, Criterion, Evidence
from ...model.verdict import Verdict
from ...model.wording import plural, some
from ...rules import scope
from ...rules.judge import in_order
from ..signalling.reporting import findings_of, with_verdict
from ..signals import Signal
from .work import Work

_NO_DECISION = {"decision": None, "status": None, "risk_level": None, "approval_required": False}


def bundle(
    work: Work, contract: Contract, evidence: Mapping[str, Evidence], gate: Signal, others: Sequence[Finding]
) -> Signal:
    """There is no decision while the gate has none, or while all that stands in the way has yet to be run."""
    protocol, pairs = work.project.protocol, [(each, evidence[each.name]) for each in contract.criteria]
    own = [*scope.findings(contract, work.files), *filter(None, (_finding(*pair) for pair in pairs)), *others]
    signal = with_verdict(
        {"advisory": False, **gate}, Verdict(in_order([*findings_of(gate), *own]), tuple(gate["notes"])), protocol
    )
    met = sum(found.state == "met" for found in evidence.values())
    all_met = met == len(pairs) and gate["complete"] and not gate.get("expected_to_fail")
    proved = bool(all_met and gate["decision"] and signal["decision"] == "PROCEED")
    if not gate["decision"] or (signal["decision"] == "PROCEED" and met < len(pairs)):
        signal |= _NO_DECISION

    hidden = secrets.values({**os.environ, **{k: v for tier in protocol.tiers.values() for k, v in tier.env.items()}})
    changes = [
        file._asdict() | {"trespass": scope.trespass(contract, file.path), "notable": scope.notable(file.path)}
        for file in work.files
    ]
    notable = [f"{change['path']} ({change['notable']})" for change in changes if change["notable"]]
    facts = [f"{met} of {len(pairs)} {'criterion' if len(pairs) == 1 else 'criteria'} met"]
    strays = sum(bool(change["trespass"]) for change in changes)
    facts += [f"{plural(strays, 'file')} out of scope"] * bool(strays)
    for metric, words in (("change_too_large", "the change is too large"), ("contract_loosened", "a looser contract")):
        facts += [words] * any(finding.metric == metric for finding in own)
    task = {
        "goal": contract.goal,
        "state": "proved" if proved else "open",
        "began": datetime.fromtimestamp(work.task["began"], UTC).isoformat(timespec="seconds"),
        "criteria": [_row(criterion, found, hidden) for criterion, found in pairs],
        "scope": {key: getattr(contract, key) for key in ("max_files", "max_lines")}
        | {"allowed": list(contract.allowed), "protected": list(contract.protected), **scope.size(work.files)},
        "changes": [change | {"reaches": None} for change in changes],
        "accepted": list(work.accepted()),
    }
    return signal | {
        "task": task,
        "summary": f"the task {'meets its terms' if proved else 'is not done'}: {', '.join(facts)}; {gate['summary']}",
        "notes": [f"worth a look: {some(notable, 10)}"] * bool(notable) + signal["notes"],
        "tree": work.tree.id,
        "exit_code": EXIT_CODES[signal["decision"]],
    }


def at_rest(signal: Signal, state: str, summary: str, step: str) -> Signal:
    """For a task that is paused, or whose proof is stale."""
    task = signal["task"] | {"state": state}
    return (
        signal
        | _NO_DECISION
        | {"task": task, "summary": summary, "next_actions": [step], "exit_code": EXIT_CODES[None]}
    )


def _finding(criterion: Criterion, found: Evidence) -> Finding | None:
    finding = Finding("criterion_unmet", "", criterion.name, found.detail, "STOP", log=found.log)
    if criterion.attest and found.state != "met":
        return replace(finding, metric="not_attested", message=f"{found.detail}: {criterion.attest}", severity="REVIEW")
    return finding if found.state == "unmet" else None


def _row(criterion: Criterion, found: Evidence, hidden: list[str]) -> dict[str, Any]:
    return {
        "name": criterion.name,
        "text": criterion.text,
        "kind": criterion.kind,
        "demands": [secrets.mask(demand, hidden) for demand in criterion.demands],
        "fails_before": criterion.fails_before,
        "state": found.state,
        "evidence": secrets.mask(found.detail, hidden),
    }
