"""`accept` and `attest`: clear findings of the last verdict with a record, and leave the baseline alone."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import Any

from ..model.errors import GateError
from ..model.finding import FLAKY, Acceptance, Finding
from ..model.names import ACCEPTED, PROTOCOL
from ..model.verdict import Verdict
from ..model.wording import plural
from ..rules.flaky import function_of
from ..rules.judge import decide
from ..store import accepted
from . import check, signals
from .advancing.recording import checked_reason
from .binding.freshness import last_verdict
from .binding.scanning import remember, scan
from .project import Project
from .request import Request
from .restoring.keeping import keep
from .signalling.advice import can_be_accepted
from .signalling.attempts import entered
from .signalling.reporting import findings_of, with_verdict
from .signals import Signal

LONGEST_FLAKY_DAYS = 366


def accept(start: str, request: Request, names: Sequence[str], reason: str | None) -> Signal:
    """`names` are ids, metrics or subjects; with none, every REVIEW finding that can be accepted is."""
    reason, (record, stale) = checked_reason(reason), _last(start)
    findings = findings_of(record["signal"])
    chosen = [] if names else list(filter(can_be_accepted, findings))
    for name in names:
        named = [finding for finding in findings if name in (finding.id, finding.metric, finding.subject)]
        if not named:
            raise GateError(f"the last verdict has no finding {name!r}; `pytest-baseline check` lists them")
        if refused := next((finding for finding in named if not can_be_accepted(finding)), None):
            raise GateError(f"{refused.metric} of {refused.subject} cannot be accepted; it needs {_instead(refused)}")
        chosen += named
    if not chosen:
        hint = f"; {findings[0].metric} needs {_instead(findings[0])}" if findings else ""
        raise GateError(f"the last verdict has nothing to accept{hint}")
    records = [Acceptance.of(finding, reason, date.today().isoformat()) for finding in chosen]
    return _apply(start, request, list(dict.fromkeys(records)), None if stale else record)


def accept_flaky(start: str, request: Request, tests: Sequence[str], until: str | None, reason: str | None) -> Signal:
    reason, (record, stale), today = checked_reason(reason), _last(start), date.today()
    try:
        last_day = date.fromisoformat(until or "")
    except ValueError:
        raise GateError(f"--flaky needs --until with a date such as {today}") from None
    if not 0 <= (last_day - today).days <= LONGEST_FLAKY_DAYS:
        raise GateError("--until must be a date from today to a year ahead")
    records = []
    for test in tests:
        suspects = sorted(pair for pair in record["suspects"] if pair[1] in (test, function_of(test)))
        if not suspects:
            raise GateError(f"{test} has not both passed and failed on an identical tree; run `eval` until it has")
        records += [Acceptance(FLAKY, tier, name, reason, str(today), until=str(last_day)) for tier, name in suspects]
    return _apply(start, request, records, None if stale else record)


def attest(start: str, name: str, by: str, reason: str | None) -> Signal:
    from ..measure.manual import covered_digest

    reason, project = checked_reason(reason), Project.at(start)
    tier = project.protocol.tiers.get(name)
    if not (tier and tier.manual):
        raise GateError(f"{PROTOCOL} has no manual tier {name!r}")
    if not by.strip():
        raise GateError("an attestation needs the name of who made the check; give it with --by")
    evidence = covered_digest(project.root, list(scan(project).files), tier)
    stored = {path: old.spelled_for(project.protocol.tiers) for path, old in accepted.load(project.root).items()}
    older = [path for path, old in stored.items() if (old.metric, old.tier) == ("manual", name)]
    accepted.delete(project.root, older)
    attestation = Acceptance("manual", name, "manual check", reason, str(date.today()), evidence, by=by.strip())
    accepted.save(project.root, [attestation])
    return signals.blank(f"{attestation.by} attested {name}", exit_code=0, next_actions=[f"Commit {ACCEPTED}/."])


def _last(start: str) -> tuple[dict[str, Any], str]:
    record, stale = last_verdict(start)
    if record is None:
        raise GateError("there is no verdict to accept from; run `pytest-baseline check` first")
    return record, stale


def _instead(finding: Finding) -> str:
    ways = {"manual": "`attest`", "accepted": "a reviewer's approval", "test_failed": "a fix, or `update`"}
    return ways.get(finding.metric, "a fix")


def _apply(start: str, request: Request, records: list[Acceptance], fresh: dict[str, Any] | None) -> Signal:
    """A record clears only what was seen, so a stale verdict is safe to accept from, and is then reached again."""
    project = Project.at(start)
    before, findings = scan(project), findings_of(fresh["signal"]) if fresh else []
    accepted.save(project.root, records)
    after = scan(project)
    only_ours = all(path.startswith(ACCEPTED + "/") for path in before.differences(after))
    # These change what other findings are judged by: the baseline, and the pass rate.
    affected = {"baseline_edited"} | ({FLAKY} if fresh and "pass_rate" in {f.metric for f in findings} else set())
    same_footing = all(record.metric not in affected for record in records)
    if fresh and fresh["reusable"] and before.id == fresh["tree"] and only_ours and same_footing:
        verdict = decide(findings, records, date.today().isoformat())
        verdict = Verdict(verdict.findings, (*verdict.notes, *fresh["signal"]["notes"]))
        signal = with_verdict(fresh["signal"] | {"tree": after.id, "updated": False}, verdict, project.protocol)
        signal, revision = entered(str(project.root), signal), signal["reference"]
        if signal["decision"] == "PROCEED":
            changed = project.repository.changed(revision) if revision else {}
            signal["notes"] += keep(project, after, signal["tree"], revision, changed)
        remember(project, fresh | {"signal": signal}, after)
    else:
        signal = check.measure(start, request)
    return signal | {
        "summary": f"accepted {plural(len(records), 'finding')}; {signal['summary']}",
        "next_actions": [f"Commit {ACCEPTED}/.", *signal["next_actions"]],
    }
