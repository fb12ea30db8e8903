"""What a person does to a task: attest, pause, resume and abandon."""

from __future__ import annotations

from datetime import date
from pathlib import Path

from ...model.errors import GateError
from ...model.names import LOCAL
from ...model.task import CONTRACT_NAME
from ...model.wording import some
from ...store import local, task_state
from .. import signals
from ..advancing.recording import checked_reason
from ..binding.scanning import scan
from ..project import Project
from ..signals import Signal
from .agreement import existing, ruling, terms, written
from .results import work_id

BUNDLE = {"markdown": f"{LOCAL}/proof.md", "json": f"{LOCAL}/proof.json"}


def attest(folder: str, name: str, by: str, reason: str | None) -> Signal:
    project = Project.at(folder)
    root, word = str(project.root), {"by": by.strip(), "reason": checked_reason(reason), "date": str(date.today())}
    if not word["by"]:
        raise GateError("an attestation needs the name of who made the check; give it with --by")
    task = existing(root)
    contract, loosened = ruling(root, task)
    if name.lower() == CONTRACT_NAME:
        if not loosened:
            raise GateError(f"{task_state.CONTRACT} is no looser than what was agreed, so there is nothing to attest")
        changes = [word | {"subject": f"{finding.subject}: {finding.message}"} for finding in loosened]
        task_state.save(root, task, amendments=[*task["amendments"], *changes], **terms(*written(root, task)))
        notes = [change["subject"] for change in changes]
        return signals.blank(f"{word['by']} agreed to the looser contract", exit_code=0, notes=notes)
    asked = {criterion.name: criterion for criterion in contract.criteria if criterion.attest}
    if name not in asked:
        raise GateError(f"no criterion {name!r} waits for a person; those that do: {some(list(asked), 10) or 'none'}")
    attested = task["attested"] | {asked[name].key: word | {"work": work_id(scan(project))}}
    task_state.save(root, task, attested=attested)
    return signals.blank(f"{word['by']} attested {name}", exit_code=0, notes=["any edit makes this stale"])


def pause(folder: str) -> Signal:
    root = str(Project.at(folder).root)
    task = existing(root)
    if task["phase"] == "closed":
        raise GateError("the task is finished, so there is nothing to pause")
    task_state.save(root, task, phase="paused")
    notes = ["what is changed meanwhile counts as the task's work when it resumes"]
    steps = ["pytest-baseline task resume"]
    return signals.blank(f"paused the task: {task['goal']}", exit_code=0, notes=notes, next_actions=steps)


def resume(folder: str) -> Signal:
    root = str(Project.at(folder).root)
    task = existing(root)
    task_state.save(root, task, phase="active")
    return signals.blank(f"resumed the task: {task['goal']}", exit_code=0, notes=task["outline"])


def abandon(folder: str) -> Signal:
    root = str(Project.at(folder).root)
    goal = "its record was damaged" if task_state.is_damaged(root) else existing(root)["goal"]
    forget(root)
    notes = [f"the working tree is as it was, and {task_state.CONTRACT} stays until the next task"]
    return signals.blank(f"abandoned the task: {goal}", exit_code=0, notes=notes)


def save_bundle(folder: str, contents: dict[str, bytes], *, create: bool) -> None:
    """Files that are there are always rewritten, so that they do not go on vouching for a tree that has changed."""
    root = Project.at(folder).root
    for kind, content in contents.items():
        if create or (root / BUNDLE[kind]).exists():
            local.write(local.place(str(root), Path(BUNDLE[kind]).name), content)


def forget(root: str) -> None:
    for name in {*task_state.OWN_FILES, *BUNDLE.values()} - {f"/{task_state.CONTRACT}"}:
        local.discard(str(Path(local.folder(root), Path(name).name)))
