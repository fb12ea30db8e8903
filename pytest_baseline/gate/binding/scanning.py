"""Scans a project's tree, and remembers the stamps by which the next look can skip the scan."""

from __future__ import annotations

import os
import time
from typing import Any

from ...model.names import ACCEPTED, BASELINE, PROTOCOL
from ...model.paths import folders_of
from ...store import index, local, seal, tree
from ...store.listing import LITTER, Listing, folders_in
from ...store.stamps import ABSENT, UNTRUSTED, Stamp, settled, stamp
from ..project import Project

_FINDING_IGNORE_RULES = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG")  # how the names of those variables begin


def scan(project: Project) -> tree.Tree:
    """Asks source control only if a path may have come or gone, and hashes only the files whose stamps have moved."""
    root, started = str(project.root), time.time_ns()
    outputs = tree.output_paths(project.root, project.protocol)
    # The gate's own files count even where a project ignores them.
    own = {BASELINE, PROTOCOL, *(f"{ACCEPTED}/{path.name}" for path in (project.root / ACCEPTED).glob("*.toml"))}
    variables = {name: seal.checksum(name) for name in os.environ if name.startswith(_FINDING_IGNORE_RULES)}
    terms = (root, os.stat(root).st_ino, outputs, own, variables)
    last, listing = index.load(root), None
    # Like a verdict, a listing expires, which bounds the harm of an ignore rule from a file that nobody watches.
    if last and last.listing.terms == terms and 0 <= started - last.listing.made_ns < seal.LIFETIME_SECONDS * 1e9:
        listing = last.listing.confirmed(root, started)
    found = tree.scan(root, listing or _listed(project, outputs, own, terms, started), last, started)
    index.save(root, found)
    return found


def _listed(project: Project, outputs: set[str], own: set[str], terms: object, started: int) -> Listing:
    from ...vcs.registry import repository

    root, source = str(project.root), repository(project.root)  # a new one, since each remembers its answers
    within = tuple(path + "/" for path in outputs)
    kept = [path for path in source.files() if not (LITTER.search(path) or path in outputs or path.startswith(within))]
    paths = sorted([*kept, *own.difference(kept)])
    if (state_paths := source.state_paths()) is None:
        return Listing(paths, terms, started)
    ignored = [path for path in source.ignored() if not LITTER.search(path)]
    watched = [os.path.relpath(path, root) for path in state_paths]
    watched += (path for path in ignored if path.rpartition("/")[2] == ".gitignore")  # one that ignores itself
    state = {path: settled(stamp(f"{root}/{path}"), started) for path in watched}
    folders = folders_in(root, {*ignored, *outputs}, folders_of(*paths), started)
    return Listing(paths, terms, started, state, folders, ignored)


def remember(project: Project, record: dict[str, Any], final: tree.Tree, *, doubtful: bool = False) -> None:
    """What is `doubtful` gets no stamps, so the next look is a thorough one."""
    stamps = None if doubtful else inside(final)
    try:
        local.save(str(project.root), seal.NAME, {**record, "tree": final.id, "inside": stamps})
    except OSError:  # an earlier verdict on the same tree must not stand in for this one
        local.discard(local.place(str(project.root), seal.NAME))
        raise


def inside(found: tree.Tree) -> dict[str, Stamp] | None:
    """The stamps of the files, of every folder where a new one could appear, and of source control's state."""
    state, folders = found.listing.state, found.listing.folders
    if state is None or folders is None:
        return None
    stamps = {path: file.stamp for path, file in found.files.items()}
    stamps |= dict.fromkeys(found.unsettled, UNTRUSTED) | dict.fromkeys(found.absent, ABSENT)
    stamps |= state | {folder: taken for folder, (taken, _) in folders.items()}
    return stamps
