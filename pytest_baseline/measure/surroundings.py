"""What a run depended on besides the tree. `store.seal.outside_change` tells when that has changed."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import Any

from ..model.protocol import Tier
from ..store import seal
from ..store.stamps import stamp
from ..store.tree import Tree
from .workspace import Workspace

_PACKAGE_FOLDERS = ("node_modules", "node_modules/.package-lock.json", "vendor", "deps")


def surroundings(workspace: Workspace, tiers: Iterable[Tier], tree: Tree) -> dict[str, Any]:
    """Variables, interpreters, installed packages, imported files that the tree lacks, and ignored `.env` files."""
    root = workspace.root
    variables = workspace.variables.union(*(file.variables for file in tree.files.values() if file.variables))
    paths = {sys.executable, *workspace.paths, *(path for path in sys.path if path.endswith("-packages"))}
    folders = {root}
    for tier in tiers:
        folders.add(root / tier.cwd)
        variables.update(["PATH"] if tier.test or tier.build or tier.lint or tier.runner else ())
    for folder in folders:
        paths.update(map(str, (*folder.glob(".env.*"), *(folder / name for name in (".env", *_PACKAGE_FOLDERS)))))
    inside = f"{root}{os.sep}"
    return {
        "time": workspace.oldest,
        "prefix": sys.prefix,
        "spoiled": "",
        "variables": variables,
        "environment": seal.environment(variables),
        "outside": {p: stamp(p) for p in paths if p.removeprefix(inside).replace(os.sep, "/") not in tree.files},
    }


def inherit(workspace: Workspace, earlier: dict[str, Any]) -> None:
    """A run that reuses an earlier one's results depends on all that it did."""
    workspace.variables.update(earlier["variables"])
    workspace.paths.update(earlier["outside"])
    workspace.oldest = min(workspace.oldest, earlier["time"])
