"""Runs what a task's evidence still lacks, and checks that the tree stayed as it was meanwhile."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...measure.probing import bytecode
from ...measure.workspace import Workspace, no_progress
from ...model.finding import Finding
from ...store import local, seal, task_state
from ...store.tree import Tree, changes_between
from ..binding.scanning import scan
from ..project import Project
from ..request import Request
from ..signalling.attempts import entered
from ..signals import Signal
from . import results
from .agreement import ruling
from .bundle import bundle
from .evidence import gather
from .work import Work

if TYPE_CHECKING:
    from ...store.task_state import Task


def prove(project: Project, task: Task, gate: Signal, request: Request, *, finishing: bool) -> Signal:
    root = str(project.root)
    (contract, findings), work = ruling(root, task), Work.of(project, task)
    kept, reached = kept_results(root, work.tree), {}
    bytecode.remove_stale(project.root, work.tree)
    files, progress = list(work.tree.files), request.progress or no_progress
    with Workspace(project.root, lambda: project.repository, files, progress) as workspace:
        evidence = gather(work, contract, kept, workspace)
        signal = bundle(work, contract, evidence, gate, findings)
        if finishing and kept and signal["task"]["state"] == "proved":
            from .reach import reach

            reached = reach(work, kept, workspace)
    edited = changes_between(work.tree, scan(project))
    if edited or not kept or gate["tree"] != work.tree.id:
        local.save(root, task_state.EVIDENCE, {})
        message = "it changed while the evidence was gathered; if a test or a command writes it, ignore it"
        moved = Finding("run_incomplete", "", edited[0] if edited else "the tree", message, "STOP")
        return bundle(work, contract, evidence, gate | {"complete": False}, [*findings, moved])
    for change in signal["task"]["changes"]:
        change["reaches"] = reached.get(change["path"])
    return entered(root, signal, task_state.LEDGER) if signal["decision"] else signal


def kept_results(root: str, tree: Tree) -> results.Kept | None:
    record = seal.load(root)
    return results.recall(root, record["time"], tree) if record else None
