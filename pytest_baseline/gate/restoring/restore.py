"""Shows, applies or undoes a restore. Only files are written: source control is asked, and never told."""

from __future__ import annotations

import time
from collections.abc import Mapping
from pathlib import Path

from ...model.errors import GateError
from ...model.wording import plural, some
from ...store import good_tree, locks, undo, versions
from ...store.undo import Step, Swap
from .. import signals
from ..project import Project
from ..signals import Signal
from .patch import patch
from .plan import Plan, blocked, plan


def show(start: str) -> Signal:
    planned, goal = _plan(Project.at(start))
    count = len(planned.swaps.keys() | planned.left.keys())
    summary = f"{plural(count, 'file')} changed since {goal}" if count else f"the files are those of {goal}"
    actions = ["`pytest-baseline restore --apply` goes back to it, and saves the present state first."]
    return _signal(summary, planned, diff=patch(planned.swaps), next_actions=actions * bool(planned.swaps), exit_code=0)


def apply(start: str) -> Signal:
    project = Project.at(start)
    root = str(project.root)
    with locks.held(root):
        planned, goal = _plan(project)
        steps = undo.load(root)
        # A restore that was cut off and the one that completes it are undone as one.
        begun = steps.pop().swaps if steps and not steps[-1].finished else {}
        if swaps := begun | planned.swaps:
            undo.save(root, [*steps, Step(swaps, finished=False)])
            _write(project.root, planned.swaps)
            undo.save(root, [*steps, Step(swaps, finished=True)])
    summary = f"restored {plural(len(planned.swaps), 'file')} to {goal}"
    if planned.left:
        summary += f", but not {some(sorted(planned.left))}"
    actions = ["`pytest-baseline restore --undo` brings back what was there."] * bool(swaps)
    return _signal(summary, planned, next_actions=actions, **({} if planned.left else {"exit_code": 0}))


def reverse(start: str) -> Signal:
    root = Project.at(start).root
    with locks.held(str(root)):
        steps = undo.load(str(root))
        if not steps:
            raise GateError("there is no restore to undo")
        swaps, edited = {}, []
        for path, (saved, restored) in steps[-1].swaps.items():
            try:
                now = versions.at(root, path)
            except versions.Unfit:
                edited.append(path)
                continue
            if not versions.same(now, saved):
                swaps[path] = Swap(now, saved)
                edited += [path] * bool(now and not versions.same(now, restored))
        if edited := edited + list(blocked(root, swaps)):
            raise GateError(
                f"nothing was undone: {some(sorted(edited))} changed after the restore; move that away first"
            )
        undo.save(str(root), [*steps[:-1], steps[-1]._replace(finished=False)])
        _write(root, swaps)
        undo.save(str(root), steps[:-1])
    return _signal(f"undid the last restore, in {plural(len(swaps), 'file')}", Plan(swaps, {}, []), exit_code=0)


def _plan(project: Project) -> tuple[Plan, str]:
    project.tolerate_broken_protocol()  # it is one of the things to go back from
    with good_tree.opened(str(project.root)) as store:
        if not (good := store.load()):
            raise GateError("no tree that was PROCEED is kept here; the next `eval` that is PROCEED keeps its tree")
        planned = plan(project, store, good)
    if good.checked_out != project.repository.revision() and planned.swaps:
        planned.notes.append("another revision is checked out now; a restore changes files, and leaves history alone")
    return planned, f"the last PROCEED ({time.strftime('%Y-%m-%d %H:%M', time.localtime(good.time))})"


def _write(root: Path, swaps: Mapping[str, Swap]) -> None:
    """Deletions come first, since they may make room."""
    ways = "`pytest-baseline restore --apply` completes the restore, and `--undo` reverses it"
    try:
        for path, (before, after) in sorted(swaps.items(), key=lambda item: item[1].after is not None):
            if not versions.same(versions.at(root, path), before):
                raise GateError(f"{path} changed meanwhile")
            versions.put(root, path, after)
    except (GateError, OSError, KeyboardInterrupt) as error:
        raise GateError(f"stopped part way ({str(error) or 'interrupted'}); {ways}") from None


def _signal(summary: str, planned: Plan, **fields: object) -> Signal:
    changes = [
        {"action": "create" if not before else "update" if after else "delete", "path": path}
        for path, (before, after) in sorted(planned.swaps.items())
    ]
    notes = planned.notes + [f"{path} stays as it is: {why}" for path, why in sorted(planned.left.items())]
    return signals.blank(summary, changes=changes, left=sorted(planned.left), notes=notes, **fields)
