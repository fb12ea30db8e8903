"""Enters a verdict in the ledger, and tells from the earlier ones what has come back and what is a loop."""

from __future__ import annotations

import re
import time
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...model.inventory import digest
from ...model.wording import some
from ...store import ledger
from ..signals import Signal

if TYPE_CHECKING:
    from ...store.ledger import Attempt

LOOP_ATTEMPTS = 3
_PAUSE_SECONDS = 12 * 3600  # attempts that are further apart are not one effort
_NOISY = ("duration", "build_time")
_FRACTION = re.compile(r"\d+\.\d+")  # most often a time
_WIDEST = 300
_LOOPS = {"same": "end in the same findings", "swing": "swing between two sets of findings"}
_HAND_OVER = (
    "Stop trying: tell the person who owns the change what was tried and what is still open. "
    "`pytest-baseline restore` shows the way back to the last PROCEED."
)
_RETURN = "fixed earlier, and now back: "
_LOOP = f"this is a loop: the last {LOOP_ATTEMPTS} attempts "


def entered(root: str, signal: Signal, name: str = ledger.NAME) -> Signal:
    """Judging the same tree again is no new attempt. A task has its own ledger, since `check` lacks its findings."""
    kept, findings = ledger.load(root, name), signal["violations"]
    attempts = kept["attempts"] if kept else []
    if attempts and attempts[-1]["tree"] == signal["tree"]:
        attempts.pop()
    shown = findings[: ledger.MOST_FINDINGS]
    attempt: Attempt = {
        "time": time.time(),
        "tree": signal["tree"],
        "decision": signal["decision"],
        "state": _state(signal),
        "ids": [finding["id"] for finding in shown],
    }
    back = _gone_once(attempts).intersection(attempt["ids"])
    attempts.append(attempt)
    loop = _loop(attempts[-LOOP_ATTEMPTS:])
    if name != ledger.NAME:  # what the gate's own ledger said still holds
        back, loop = back.union(signal.get("came_back", ())), loop or signal.get("loop")
    signal = _marked(signal, back, loop)
    brief = {key: signal[key] for key in ("decision", "tree", "came_back", "loop")}
    ledger.save(root, attempts, brief | {"violations": list(map(_brief, shown))}, name)
    return signal


def carried(signal: Signal, entry: Signal) -> Signal:
    """Gives another reading of a run what the ledger said of its `entry`, as far as the two agree."""
    return _marked(
        signal, set(entry.get("came_back", ())), entry.get("loop") if _state(signal) == _state(entry) else None
    )


def _state(signal: Signal) -> str:
    """A figure that moves is progress, or at least no repetition."""
    return digest(*sorted(f"{finding['id']} {_figure(finding)}" for finding in signal["violations"]))


def _figure(finding: dict[str, Any]) -> object:
    if finding["metric"] == "criterion_unmet":  # it says which tests still fail, or a command's last words
        return _FRACTION.sub("", finding["message"])
    return "" if finding["metric"] in _NOISY else finding["current"]


def _gone_once(attempts: list[Attempt]) -> set[str]:
    """A list that was cut short does not show that anything is gone."""
    whole = [set(attempt["ids"]) for attempt in attempts if len(attempt["ids"]) < ledger.MOST_FINDINGS]
    return {finding for earlier, later in pairwise(whole) for finding in earlier - later}


def _loop(attempts: list[Attempt]) -> str | None:
    if len(attempts) < LOOP_ATTEMPTS or any(attempt["decision"] == "PROCEED" for attempt in attempts):
        return None
    if any(later["time"] - earlier["time"] > _PAUSE_SECONDS for earlier, later in pairwise(attempts)):
        return None
    first, between, last = attempts
    if first["state"] != last["state"]:
        return None
    if between["state"] == last["state"]:
        return "same"
    # To break one more thing and mend it again is no swing: something that was fixed has to return.
    return "swing" if set(last["ids"]) - set(between["ids"]) else None


def _marked(signal: Signal, back: set[str], loop: str | None) -> Signal:
    returned = [finding for finding in signal["violations"] if finding["id"] in back]
    notes = [_LOOP + _LOOPS[loop]] if loop else []
    notes += [_RETURN + some([f["subject"] or f["metric"] for f in returned])] if returned else []
    return signal | {
        "came_back": [finding["id"] for finding in returned],
        "loop": loop,
        "notes": notes + [note for note in signal["notes"] if not note.startswith((_LOOP, _RETURN))],
        "next_actions": [_HAND_OVER] * bool(loop) + [step for step in signal["next_actions"] if step != _HAND_OVER],
    }


def _brief(finding: dict[str, Any]) -> dict[str, str]:
    return {key: finding[key][:_WIDEST] for key in ("id", "metric", "tier", "subject", "message", "reason")}
