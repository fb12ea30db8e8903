"""Keeps a tree that was PROCEED. Only what differs from a revision, and was not kept before, is read."""

from __future__ import annotations

import os
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ...model.errors import GateError
from ...store import good_tree, tree, versions
from ...store.versions import Version
from ..project import Project


def keep(project: Project, good: tree.Tree, tree_id: str, revision: str | None, changed: Collection[str]) -> list[str]:
    """`changed` are the files that differ from `revision`. A failure is a note, since the verdict holds regardless."""
    try:
        try:
            _keep(project, good, tree_id, revision, changed)
        except good_tree.Damaged:
            _keep(project, good, tree_id, revision, changed)
    except (GateError, OSError) as error:
        return [f"this tree was not kept for `restore`: {error}"]
    return []


def links_in(root: Path, scanned: tree.Tree) -> dict[str, str]:
    links = {}
    for path in (*scanned.absent, *(path for path, file in scanned.files.items() if file.is_link)):
        with suppress(OSError):
            links[path] = os.readlink(root / path)
    return links


def _keep(project: Project, good: tree.Tree, tree_id: str, revision: str | None, changed: Collection[str]) -> None:
    root, links = project.root, links_in(project.root, good)
    key = ascii((tree_id, revision, links))
    with good_tree.opened(str(root)) as store:
        if store.holds(key):
            return
        files = {path: file.digest for path, file in good.files.items() if not file.is_link}
        own = [*changed, *filter(tree.is_gate_file, files)] if revision else files
        paths = {files[path]: path for path in own if path in files}
        outputs = tree.output_paths(root, project.protocol)
        ignored = project.ignored if good.listing.ignored is None else good.listing.ignored
        spared, checked_out = [*ignored, *outputs], project.repository.revision()

        def read(digest: bytes) -> Version | None:
            path = paths[digest]
            try:
                # Source control may list a file under a folder that has since become a link.
                version = versions.at(root, path) if links else versions.read(f"{root}/{path}")
            except versions.Unfit:
                return None
            if version and tree.digest_of(version.content, executable=version.executable) != digest:
                raise GateError(f"{path} changed after the run")
            return version

        kept = good_tree.GoodTree(tree_id, time.time(), revision, checked_out, files, links, spared)
        store.save(key, kept, {digest: good.files[path].stamp[2] for digest, path in paths.items()}, read)
