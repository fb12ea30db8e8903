"""`task start`."""

from __future__ import annotations

import re
import time
from pathlib import Path
from typing import TYPE_CHECKING

from ...measure.origin import capture, fingerprint
from ...model.errors import GateError
from ...model.names import LOCAL
from ...model.task import Contract
from ...model.wording import plural, some
from ...rules import scope
from ...store import contract_file, local, runs, task_state
from ...store.task_state import CONTRACT
from .. import signals
from ..binding.scanning import scan
from ..observing.reference import reference_of
from ..project import Project
from ..runs.ruling import files_at
from . import close_if_done
from .agreement import terms
from .lifecycle import forget
from .work import Work

if TYPE_CHECKING:
    from ...store.task_state import Task

_NOT_A_NAME = re.compile(r"[*?[\\]|\.\.")


def start(folder: str, source: Contract | str, *, adopt: bool = False, since: str | None = None) -> signals.Signal:
    """`source` may name a file. To `adopt` is to count all since the reference revision as the task's work."""
    project = Project.at(folder)
    root, repository = str(project.root), project.repository
    project.protocol, project.baseline  # noqa: B018  (outside a gated project this is the error)
    if (earlier := task_state.load(root)) and earlier["phase"] in ("active", "paused"):
        ways = "finish it with `task done`, or a person can end it with `task abandon`"
        raise GateError(f"the task {earlier['goal'][:80]!r} is {earlier['phase']}; {ways}")
    name, content = _text(folder, source)
    contract = contract_file.parse(name, content)
    adopted = repository.reference(since) if since else None
    if (adopt or since) and not repository.revision():
        raise GateError("adopting work needs history to tell it by; commit once, or start without --adopt")

    close_if_done(root)
    reference, head = reference_of(repository, None), repository.revision()
    on_default = not reference or reference.on_default_branch
    base = reference and reference.revision
    # Inside an agent's run the reference revision stays, or starting a task would hide what it has committed.
    if on_default and not runs.start(root):
        base = adopted.revision if adopted else base if adopt else head
    earliest = adopted.revision if adopted else base if adopt else None
    tree, gate_files = scan(project), files_at(repository, earliest) if earliest else {}
    origin = {"files": capture(repository, tree, base, earliest), "gate": runs.files_now(root), "based": bool(base)}
    # A pattern that matches nothing in the tree, such as `.env`, is meant for what is ignored.
    unseen = contract._replace(allowed=(), protected=tuple(scope.matching_none(contract.protected, list(tree.files))))
    ignored = [path + "/" * (project.root / path).is_dir() for path in (project.ignored if unseen.protected else ())]
    ignored = [path for path in ignored if scope.trespass(unseen, path) and path != f"{LOCAL}/"]
    # One that is a plain name is watched even before it exists.
    named = [path.lstrip("/") for path in unseen.protected if not _NOT_A_NAME.search(path)]
    watched = ignored + [path for path in named if not (project.root / path).exists()]
    origin["ignored"] = {path: fingerprint(project.root / path) for path in watched}

    forget(root)
    local.save(root, task_state.ORIGIN, origin | ({"gate": gate_files} if gate_files else {}), precious=True)
    local.write(local.place(root, Path(CONTRACT).name), content)
    begun = {"revision": base if on_default else head, "on_default_branch": on_default}
    task: Task = {"began": time.time(), "start": begun, "attested": {}, "amendments": []}  # type: ignore[typeddict-item]
    task_state.save(root, task, phase="active", ignored=watched, **terms(content, contract))

    notes = []
    if earliest:
        notes.append(f"adopted {plural(len(Work.of(project, task).files), 'changed file')}")
    elif on_default and base == head and base and origin["files"]:
        notes.append("the uncommitted changes are not the task's; start with --adopt to make them so")
    if idle := scope.matching_none([*contract.allowed, *contract.protected], [*tree.files, *ignored]):
        notes.append(f"no file matches {some(idle, 10)} yet; paths are from the root, and letter case counts")
    return signals.blank(
        f"started the task: {contract.goal}",
        exit_code=0,
        notes=[*notes, f"its contract is {CONTRACT}", *task["outline"]],
        next_actions=["When the work is finished, run `pytest-baseline task done`."],
    )


def _text(folder: str, source: Contract | str) -> tuple[str, bytes]:
    if isinstance(source, Contract):
        return "the contract", contract_file.serialize(source)
    with Path(folder, source).open("rb") as file:
        return source, file.read(contract_file.LIMIT + 1)
