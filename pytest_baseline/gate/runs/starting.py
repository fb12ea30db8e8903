"""The start of a run: what is remembered, and what the agent should know."""

from __future__ import annotations

import time

from ...model.names import BASELINE, PROTOCOL
from ...store import ledger, runs, seal, task_state
from .. import tasks
from . import sight

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...store.runs import Run, Start


def begin(root: str, session: str, *, continuing: bool) -> dict[str, Any]:
    """The facts for a briefing. A run that is under way keeps its start.

    One that had ended begins anew, so that what the user did in between is not put down to the agent.
    """
    name, seen, record = runs.name_of(session), sight.look(root), seal.load(root)
    last = record["signal"] if record and record["root"] == root else None
    current = bool(record and last and record["tree"] == seen["tree"] and not seal.outside_change(record))
    run = runs.load(root, name)
    # What an earlier run left unsettled stays in view, even if it was committed.
    unsettled = None if last and current and not last["violations"] else runs.start(root, only_unsettled=True)
    if run is None or (run["resting"] and not continuing):
        if not continuing:
            tasks.close_if_done(root)
        earlier, run = run, _new(root, name, seen, unsettled)
        if earlier:
            run["began"], run["raised"] = earlier["began"], earlier["raised"]
            run["task_mark"] = earlier["task_mark"]
        runs.create(run, runs.files_now(root))
    elif run["resting"]:
        run["resting"] = False
        runs.save(run)
    runs.save_start(root, run["start"], unsettled=bool(unsettled))
    # A narrowed run is no attempt, and must not make the agent forget what the last attempt left open.
    if not (last and "loop" in last) and (kept := ledger.load(root)):
        last, current = kept["verdict"], False
    if task_state.active(root) and (kept := ledger.load(root, task_state.LEDGER)):
        tried = kept["verdict"]  # it has the task's findings too
        if not (last and last["violations"] and last["tree"] != tried["tree"]) and tried["violations"]:
            last, current = tried, current and tried["tree"] == seen["tree"]
    return {
        "baseline": seen["baseline"],
        "problem": seen["problem"],
        "advising": run["advising"],
        "verdict": last,
        "current": current,
        "task": task_state.load(root),
        "expected": runs.expected(root, run["began"]),
    }


def adopt(root: str, session: str) -> Run:
    """A run whose start was not seen, or was deleted, is taken to have begun at the checked-out revision."""
    from ...measure.difference import difference
    from ..binding.scanning import scan
    from ..project import Project
    from .ruling import advises, files_at

    seen, project, files = sight.look(root), Project.at(root), runs.files_now(root)
    run = _new(root, runs.name_of(session), seen, runs.start(root))
    run["began"] -= runs.START_SECONDS  # so that what it declared before now counts
    revision = seen["revision"]
    committed = files_at(project.repository, revision) if revision else {}
    if not revision or committed != files or difference(project.repository, scan(project), revision).changed:
        run["idle_trees"] = []
    if committed.keys() >= {BASELINE, PROTOCOL}:
        files, run["advising"] = committed, advises(committed)
    runs.create(run, files)
    return run


def _new(root: str, name: str, seen: dict[str, Any], inherited: Start | None) -> Run:
    start = inherited or {"revision": seen["revision"], "on_default_branch": seen["on_default_branch"]}
    return {
        "root": root,
        "name": name,
        "began": time.time(),
        "start": start,
        "reference": start["revision"] if seen["on_default_branch"] else seen["reference"],
        "advising": seen["advising"],
        "idle_trees": [seen["tree"]],
        "resting": False,
        "holds": 0,
        "raised": [],
        "judged": None,
        "held": None,
        "task": tasks.name(task_state.active(root)),
        "task_mark": "",
    }
