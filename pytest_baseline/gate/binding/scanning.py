"""Scans a project's tree, and remembers the stamps by which the next look can skip the scan."""

from __future__ import annotations

import os
import time
from typing import Any

from ...model.paths import folders_of
from ...store import local, seal, tree
from ...store.stamps import Stamp, settled, stamp
from ...vcs.registry import repository
from ..project import Project

_METADATA = (".git", ".hg", ".svn")


def scan(project: Project) -> tree.Tree:
    started = time.time_ns()
    # A repository remembers its answers, so each scan asks a new one.
    return tree.scan(project.root, repository(project.root).files(), project.protocol, started)


def remember(project: Project, record: dict[str, Any], final: tree.Tree) -> None:
    try:
        local.save(str(project.root), seal.NAME, {**record, "tree": final.id, "inside": inside(project, final)})
    except OSError:  # an earlier verdict on the same tree must not stand in for this one
        local.discard(local.place(str(project.root), seal.NAME))
        raise


def inside(project: Project, final: tree.Tree) -> dict[str, Stamp] | None:
    """The stamps of the files, of every folder where a new one could appear, and of source control's state."""
    state = project.repository.state_paths()
    if state is None:
        return None
    root, ignored = str(project.root), set(project.ignored)
    outputs = tree.output_paths(project.root, project.protocol)
    holding = folders_of(*final.files)
    stamps = {path: file.stamp for path, file in final.files.items()}
    stamps |= {os.path.relpath(path, root): stamp(str(path)) for path in state}
    folders = [""]
    while folders:
        folder = folders.pop()
        stamps[folder] = stamp(os.path.join(root, folder))
        with os.scandir(os.path.join(root, folder)) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    path = f"{folder}/{entry.name}".lstrip("/")
                    left_out = path in ignored or path in outputs or tree.LITTER.search(path) or entry.name in _METADATA
                    if path in holding or not left_out:
                        folders.append(path)
    return {path: settled(taken, final.seen_ns) for path, taken in stamps.items()}
