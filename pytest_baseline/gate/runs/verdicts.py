"""A run's verdict, with that on its task, reached as cheaply as is sound."""

from __future__ import annotations

from ...store import runs, seal, task_state
from .. import signals
from ..binding.freshness import last_verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...store.runs import Run
    from ..signals import Signal


def judged(run: Run, tree: str) -> Signal:
    held = run["held"]
    signal, task = known(run, tree) or _measure(run), task_state.active(run["root"])
    if not (task and signal["decision"]):
        return signal
    if held and held["tree"] == tree and held["overdue"] and task["phase"] != "done":
        overdue: Signal = held["outcome"]["signal"]
        return overdue
    from ..tasks.judging import at_stop

    return at_stop(run["root"], task, signal)


def known(run: Run, tree: str) -> Signal | None:
    """The verdict, if it can be had without running anything."""
    root, held = run["root"], run["held"]
    record, stale = last_verdict(root)
    if record and not stale and record["reusable"]:
        expected, judged = runs.expected(root, run["began"]), run["judged"]
        if judged and (judged["sealed"], judged["tree"], judged["expected"]) == (record["time"], tree, expected):
            own: Signal = judged["signal"]
            return own
        signal: Signal = record["signal"]
        if not (expected and signal["status"] == "FAIL") and runs.files_now(root) == runs.files_at_start(run):
            return signal
    # The same tree would overrun the budget again.
    return held["outcome"]["signal"] if held and held["tree"] == tree and held["overdue"] else None


def _measure(run: Run) -> Signal:
    from ...model.errors import GateError
    from .ruling import measure

    root, expected = run["root"], runs.expected(run["root"], run["began"])
    try:
        signal = measure(run, expected)
    except GateError as error:
        return signals.blank(str(error), status="ERROR", gate_edited=runs.files_now(root) != runs.files_at_start(run))
    if record := seal.load(root):
        run["judged"] = {"sealed": record["time"], "tree": record["tree"], "expected": expected, "signal": signal}
    return signal
