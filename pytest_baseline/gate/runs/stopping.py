"""The end of a run: the tests run once for one stop, and not at all if the agent changed nothing."""

from __future__ import annotations

import time

from ...store import runs, task_state
from .. import signals, tasks
from . import sight, terms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...store.runs import Run
    from ..signals import Signal
    from .terms import Outcome

_SAME_STOP_SECONDS = 10


def changed(root: str, session: str) -> bool:
    return not _is_idle(_run(root, session), sight.tree(root))


def stop(root: str, session: str, caller: str, budget: float) -> Outcome | None:
    """None where there is nothing to say. `caller` tells the hooks apart that fire for one stop."""
    asked, run, tree = time.time(), _run(root, session), sight.tree(root)
    if _is_idle(run, tree):
        if not run["resting"]:
            terms.release(run, tree)
            runs.save(run)
        return None
    if repeated := _repeated(run, tree, caller, asked):
        return repeated
    from .verdicts import judged, known

    runs.save_start(root, run["start"], unsettled=True)
    if not task_state.active(root) and (signal := known(run, tree)):
        return _settle(run, signal, caller)
    from .budget import turn

    try:
        with turn(root, budget):
            run, tree = _run(root, session), sight.tree(root)  # another hook may have had its turn meanwhile
            if _is_idle(run, tree):
                return None
            return _repeated(run, tree, caller, asked) or _settle(run, judged(run, tree), caller)
    except KeyboardInterrupt:
        run = _run(root, session)
        late = signals.blank(f"the tests did not finish in {budget:g} s", status="ERROR", overdue=True)
        late["next_actions"] = [f"pytest-baseline {'task done' if task_state.active(root) else 'check'}"]
        return _repeated(run, tree, caller, asked) or _settle(run, late, caller)


def _run(root: str, session: str) -> Run:
    if run := runs.load(root, runs.name_of(session)):
        return run
    from .starting import adopt

    return adopt(root, session)


def _is_idle(run: Run, tree: str) -> bool:
    """An open task is not met by doing nothing, so it is judged once even on the tree that the run began with."""
    task = task_state.active(run["root"])
    return tree in run["idle_trees"] and (not task or run["task_mark"] == tasks.mark(run["root"], task, tree))


def _repeated(run: Run, tree: str, caller: str, asked: float) -> Outcome | None:
    """The hold that another hook has given for this same stop: while this one waited, or just before."""
    held = run["held"]
    if not held or held["tree"] != tree:
        return None
    if held["time"] < asked and (caller in held["callers"] or asked - held["time"] > _SAME_STOP_SECONDS):
        return None
    held["callers"].append(caller)
    runs.save(run)
    outcome: Outcome = held["outcome"]
    return outcome


def _settle(run: Run, signal: Signal, caller: str) -> Outcome:
    tree, task = sight.tree(run["root"]), task_state.active(run["root"])
    if task and tree == next(iter(run["idle_trees"]), None):
        # The turn may have been for a question or a plan, so one reminder is enough.
        run["holds"] = max(run["holds"], terms.MOST_HOLDS - 1)
    outcome = terms.decide(run, signal)
    if outcome["hold"]:
        overdue = signal.get("overdue", False)
        run["held"] = {"tree": tree, "time": time.time(), "callers": [caller], "outcome": outcome, "overdue": overdue}
    else:
        terms.release(run, tree)
        if run["task"] and run["task"][0] != (task and task["began"]):
            outcome["signal"] = signal | {"task_dropped": run["task"][1]}
        run["task"], run["task_mark"] = None, tasks.mark(run["root"], task, tree) if task else ""
    run["task"] = run["task"] or tasks.name(task)
    runs.save(run)
    runs.save_start(run["root"], run["start"], unsettled=signal["decision"] != "PROCEED")
    return outcome
