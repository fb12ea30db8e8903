"""Reads the changed files of the product: which lines are new, and what caters to the tests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..analysis import changed_lines, sides
from ..analysis.catering import awareness
from ..model.change import Change, Diff, Spot
from ..model.protocol import Protocol
from ..model.snapshot import Snapshot
from ..store import local
from ..store.tree import CODE, Tree
from .workspace import Workspace

_SILENT = "silent-files"


class Product:
    """It reads its best guess at once, while the tests run; only their layout settles which files are the product."""

    def __init__(self, workspace: Workspace, diff: Diff, tree: Tree, revision: str | None, *, partial: bool) -> None:
        self._workspace, self._diff, self._tree = workspace, diff, tree
        self._revision, self._partial = revision, partial
        code = (path for path, kind in diff.changed.items() if kind != "deleted" and path.endswith(CODE))
        self._candidates = [path for path in code if not (sides.is_test_path(path) or ".config." in path)]
        self._spots = self._aware(self._candidates)
        self._lines = None if partial else changed_lines.changed_lines(diff, self._candidates)

    def added_to(self, change: Change, protocol: Protocol, snapshot: Snapshot) -> Change:
        paths = self._paths(protocol, snapshot) if self._candidates else []
        guessed, lines = paths == self._candidates, self._lines
        if not guessed or lines is None:
            covered = any(run.lines for run in snapshot.tiers.values())
            lines = changed_lines.changed_lines(self._diff, paths) if covered else {}
        spots = self._spots if guessed else self._aware(paths)
        return replace(change, lines=lines, test_aware=spots)

    def _paths(self, protocol: Protocol, snapshot: Snapshot) -> list[str]:
        layouts = [run.layout for run in snapshot.tiers.values() if run.layout]
        tests = {path for layout in layouts for path in sides.test_side(self._diff, layout)}
        folders = [source for layout in layouts for source in layout.source]
        folders += [protocol.tiers[name].cwd for name in snapshot.tiers if protocol.tiers[name].test]

        def is_product(path: str) -> bool:
            imported = str(self._workspace.root / path) in self._workspace.paths
            return imported or any(sides.within(path, folder) for folder in folders)

        return [path for path in self._candidates if path not in tests and is_product(path)]

    def _aware(self, paths: Sequence[str]) -> tuple[Spot, ...]:
        """A partial check does not read again what it found silent, so its cost follows the last edit alone."""
        if not self._partial:
            return awareness.find(self._diff, paths)
        root = str(self._workspace.root)
        known = local.load(root, _SILENT) or set()
        keys = {path: (self._revision, path, self._tree.files[path].digest) for path in paths}
        silent = {path for path in paths if keys[path] in known or awareness.is_silent(self._diff, path)}
        if (now := {keys[path] for path in silent}) - known:
            local.save(root, _SILENT, now)
        return awareness.find(self._diff, paths, silent)
