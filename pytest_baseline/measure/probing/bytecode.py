"""Python trusts a `.pyc` whose source has the same size and mtime second, and agents edit that fast."""

from __future__ import annotations

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from ...store.tree import Tree


def remove_stale(root: Path, tree: Tree) -> None:
    """Deletes the tree's bytecode that is older than the last change to its source."""
    changed: dict[str, dict[str, int]] = defaultdict(dict)
    for path, file in tree.files.items():
        if path.endswith(".py"):
            folder, _, name = path.rpartition("/")
            changed[folder][name[:-3]] = max(file.stamp[:2])
    prefix = os.environ.get("PYTHONPYCACHEPREFIX")
    for folder, sources in changed.items():
        cache = Path(prefix, *root.parts[1:], folder) if prefix else root / folder / "__pycache__"
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(cache) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    if entry.name.endswith(".pyc") and entry.stat().st_mtime_ns <= sources.get(_stem(entry.name), 0):
                        os.unlink(entry.path)


def _stem(name: str) -> str:
    return name.partition(".cpython-")[0].partition(".pypy")[0]
