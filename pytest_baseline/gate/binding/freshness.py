"""Whether the last verdict still holds. This is on the cached path: the rest loads only when stamps have moved."""

from __future__ import annotations

import os

from ...store import runs, seal
from ...vcs.roots import find_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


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
    if unmoved and seal.untouched(root, record):
        return record, ""
    doubted()
    return record, _compare_content(start, record | {"start": began})


def _compare_content(start: str, record: dict[str, Any]) -> str:
    from ..observing.reference import reference_of
    from ..project import Project
    from .scanning import remember, scan

    project = Project.at(start)
    tree = scan(project)
    if tree.id != record["tree"]:
        return "the working tree has changed"
    reference = reference_of(project.repository, record["ref"])
    if (reference and reference.revision) != record["signal"]["reference"] or (
        reference and reference.on_default_branch != record["on_default_branch"]
    ):
        return "the reference revision has moved"
    remember(project, record, tree)
    return ""
