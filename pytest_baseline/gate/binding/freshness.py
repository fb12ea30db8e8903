"""Whether the last verdict still holds. This is on the cached path: the rest loads only when stamps have moved."""

from __future__ import annotations

import os

from ...store import runs, seal
from ...vcs.roots import find_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_CHANGED = "the working tree has changed"


def last_verdict(start: str, doubted: Callable[[], object] = lambda: None) -> tuple[dict[str, Any] | None, str]:
    """The seal, if there is one, and why it no longer holds; "" while it does. `doubted` precedes the slow look."""
    root = find_root(os.path.realpath(start))
    record = seal.load(root)
    if record is None:
        return None, "there is none yet"
    if record["root"] != root:
        return record, "it comes from another folder"
    if reason := seal.outside_change(record):
        return record, reason
    # The reference revision may have moved with a task that has ended, or a run that began elsewhere.
    began = runs.start(root)
    unmoved = began == record["start"] or (
        began
        and (
            not (began["on_default_branch"] or record["on_default_branch"])
            or began["revision"] == record["signal"]["reference"]
        )
    )
    touched = "" if record["inside"] is None else seal.first_touched(root + os.sep, record["inside"])
    if unmoved and touched is None:
        return record, ""
    doubted()
    if touched and _is_edited(root, touched, record):
        return record, _CHANGED
    return record, _compare_content(start, record | {"start": began})


def _is_edited(root: str, path: str, record: dict[str, Any]) -> bool:
    """One file with other content settles the matter, and spares a scan."""
    from ...store import index

    last = index.load(root)
    return last is not None and last.id == record["tree"] and last.is_edited(root, path)


def _compare_content(start: str, record: dict[str, Any]) -> str:
    from ..project import Project
    from .scanning import remember, scan

    project = Project.at(start)
    tree = scan(project)
    if tree.id != record["tree"]:
        return _CHANGED
    from ..observing.reference import reference_of

    reference = reference_of(project.repository, record["ref"])
    if (reference and reference.revision) != record["signal"]["reference"] or (
        reference and reference.on_default_branch != record["on_default_branch"]
    ):
        return "the reference revision has moved"
    remember(project, record, tree)
    return ""
