"""The terms on which an agent that changed the tree may finish. Every hold is counted, since hosts may not."""

from __future__ import annotations

from ...store import task_state
from .. import signals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from ...store.runs import Run
    from ..signals import Signal

    class Outcome(TypedDict):
        signal: Signal
        hold: bool
        last: bool  # the next stop goes through, whatever its verdict
        advising: bool


MOST_HOLDS = 3


def decide(run: Run, signal: Signal) -> Outcome:
    if signal["decision"] == "PROCEED" and task_state.is_damaged(run["root"]):  # its terms were not checked
        signal = signals.blank(task_state.DAMAGED, status="ERROR", gate_edited=True)
    # Another try would not end a loop, so the agent goes back once at most, to tell the user.
    most = 1 if signal.get("loop") else MOST_HOLDS
    hold = not run["advising"] and run["holds"] < most and _calls_for_hold(run, signal)
    findings = signal["violations"]
    if hold:
        run["holds"] += 1
        run["resting"] = False
        raised = [_key(f, f["metric"]) for f in findings if signal["decision"] == "REVIEW"]
    else:
        # The user is shown these now, so it is no news when they are accepted later.
        raised = [_key(f, metric) for f in findings for metric in (f["metric"], "accepted")]
    run["raised"] = [] if signal["decision"] == "PROCEED" else sorted({*run["raised"], *raised})
    return {"signal": signal, "hold": hold, "last": run["holds"] >= most, "advising": run["advising"]}


def release(run: Run, tree: str) -> None:
    """The agent is let go, and is not held again until it changes something more."""
    run["idle_trees"] = [*run["idle_trees"][:1], tree]
    run["resting"], run["holds"], run["held"] = True, 0, None


def _calls_for_hold(run: Run, signal: Signal) -> bool:
    if signal["decision"] == "REVIEW":
        raised = set(run["raised"])
        return any(_key(finding, finding["metric"]) not in raised for finding in signal["violations"])
    if signal.get("overdue"):
        return not (run["held"] and run["held"]["overdue"])
    # A gate that cannot judge is a warning, unless the agent has been at its files.
    return signal["decision"] == "STOP" or bool(signal.get("gate_edited"))


def _key(finding: dict[str, Any], metric: str) -> str:
    return "\0".join((metric, finding["tier"], finding["subject"], finding["evidence"]))
