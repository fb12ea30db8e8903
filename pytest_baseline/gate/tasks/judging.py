"""`task status`, `task done` and the stop hook: one set of terms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...model.errors import GateError
from ...store import local, task_state
from .. import check, signals
from ..binding.freshness import last_verdict
from ..binding.scanning import scan
from ..project import Project
from ..request import Request
from ..signals import Signal
from . import mark, results
from .agreement import existing, ruling
from .bundle import at_rest, bundle
from .evidence import gather
from .proving import kept_results, prove
from .work import Work

if TYPE_CHECKING:
    from ...store.task_state import Task

_RESUME, _DONE = "pytest-baseline task resume", "pytest-baseline task done"


def status(folder: str) -> Signal:
    """Runs nothing."""
    project = Project.at(folder)
    task = existing(root := str(project.root))
    if proof := _proof(project, task):
        return proof
    (contract, loosened), work, (record, stale) = ruling(root, task), Work.of(project, task), last_verdict(root)
    if record and not stale and record["reusable"]:
        gate, kept = record["signal"], results.recall(root, record["time"], work.tree)
    else:
        why = f"the gate has no whole verdict on this tree: {stale or 'the last run was not complete'}"
        gate, kept = signals.blank(why, baseline_id=project.baseline.id, reference=work.reference), None
    signal = bundle(work, contract, gather(work, contract, kept, None), gate | {"updated": False}, loosened)
    if task["phase"] == "paused":
        return at_rest(signal, "paused", f"the task is paused: {contract.goal}", _RESUME)
    if task["phase"] != "active":
        step = _RESUME if task["phase"] == "closed" else _DONE
        return at_rest(signal, "stale", "the task's proof is stale: the tree or the contract has changed since", step)
    if not signal["decision"]:
        # An attestation is asked for last, since any edit would make it stale.
        steps = [row["remedy"] for row in signal["violations"] if row["metric"] != "not_attested"]
        return signal | {"next_actions": [*dict.fromkeys(steps), _DONE]}
    return signal | {"next_actions": signal["next_actions"] or [_DONE]}


def done(folder: str, request: Request) -> Signal:
    project = Project.at(folder)
    task = existing(root := str(project.root))
    if task["phase"] == "closed" and (proof := _proof(project, task)):
        return proof
    if task["phase"] in ("paused", "closed"):
        why = "is paused" if task["phase"] == "paused" else "was finished, and the tree has changed since"
        raise GateError(f"the task {why}; `{_RESUME}` takes it up again")
    ruling(root, task)  # a broken contract is an error before anything runs
    task_state.save(root, task, phase="active")
    gate = (kept_results(root, scan(project)) and check.cached(root)) or check.measure(root, request)
    signal = prove(Project.at(root), task, gate, request, finishing=True)
    if signal["task"]["state"] != "proved":
        return signal
    summary = signal["summary"].replace("meets its terms", "is done", 1)
    signal |= {"task": signal["task"] | {"state": "done"}, "summary": summary}
    local.save(root, task_state.PROOF, (mark(root, task, signal["tree"]), signal), precious=True)
    _enter(root, task, "done")
    return signal


def at_stop(root: str, task: Task, gate: Signal) -> Signal:
    """`gate` is the run's verdict, which may be stricter than the sealed one."""
    try:
        project = Project.at(root)
        if not kept_results(root, scan(project)):  # the verdict is older than the task
            check.measure(root, Request())
        signal = prove(project, task, gate, Request(), finishing=False)
    except GateError as error:
        return signals.blank(str(error), status="ERROR", gate_edited=True)
    if signal["task"]["state"] == "proved" and _proof(project, task):
        signal["task"]["state"] = "done"
    elif task["phase"] == "done" and not _proof(project, task):
        _enter(root, task, "active")
    return signal


def for_report(project: Project) -> Signal:
    """The fields that a task adds to a report. One that is over and done with adds none."""
    task = task_state.load(str(project.root))
    if not task or (task["phase"] == "closed" and not _proof(project, task)):
        return {}
    signal = signals.attempt(lambda: status(str(project.root)))
    return {"task": signal["task"] | {"summary": signal["summary"]}} if "task" in signal else {}


def _enter(root: str, task: Task, phase: str) -> None:
    """A person may have paused or abandoned the task while the tests ran."""
    if (present := task_state.active(root)) and present["began"] == task["began"]:
        task_state.save(root, present, phase=phase)


def _proof(project: Project, task: Task) -> Signal | None:
    """The bundle of a finished task, while the tree and the contract are those that it speaks of."""
    root = str(project.root)
    proof = local.load(root, task_state.PROOF) if task["phase"] in ("done", "closed") else None
    return proof[1] | {"cached": True} if proof and proof[0] == mark(root, task, scan(project).id) else None
