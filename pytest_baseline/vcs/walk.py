"""List a tree by its ignore files, for every system but Git."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..model.names import LOCAL
from ..model.paths import folders_of
from .roots import MARKERS

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IGNORE_FILES = (".gitignore", ".ignore", ".p4ignore", ".bzrignore", "ignore.conf")
# What tools write as they run. Without these rules, each run would make the last verdict stale.
LITTER = (
    LOCAL,
    "__pycache__",
    "*.py[co]",
    "*.egg-info",
    ".coverage",
    ".coverage.*",
    ".DS_Store",
    ".gradle",
    ".hypothesis",
    ".mypy_cache",
    ".nox",
    ".pytest_cache",
    ".ruff_cache",
    ".tox",
    "node_modules",
)
# A folder that holds one of these is a virtualenv, a conda environment or a cache, whatever its name.
TAGS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
METADATA = frozenset(marker for markers in MARKERS.values() for marker in markers)


class Walk(NamedTuple):
    files: list[str]
    ignored: list[str]
    ignore_files: list[Path]


def walk(root: Path, tracked: Collection[str] = (), ignores: Callable[[str], bool] = lambda path: False) -> Walk:
    """Sorted. A symbolic link counts as a file and is not followed.

    No rule applies to `tracked` files. `ignores` is the source control's own rule; a folder comes with its slash.
    """
    from pathspec import GitIgnoreSpec

    found = Walk(list(tracked), [], [])
    kept = {*tracked, *(folder + "/" for folder in folders_of(*tracked))}
    pending = [("", [("", GitIgnoreSpec.from_lines(LITTER))], False)]
    while pending:
        prefix, rules, in_ignored = pending.pop()
        try:
            entries = {entry.name: entry.is_dir(follow_symlinks=False) for entry in os.scandir(root / prefix)}
        except (PermissionError, FileNotFoundError):
            continue
        if prefix and prefix not in kept and any(tag in entries for tag in TAGS):
            found.ignored.append(prefix[:-1])
            continue
        for file in (root / prefix / name for name in IGNORE_FILES if name in entries):
            if file.is_file():
                found.ignore_files.append(file)
                rules = [(prefix, _rules_in(file)), *rules]
        for name in entries.keys() - METADATA:
            path = prefix + name + ("/" if entries[name] else "")
            is_ignored = in_ignored or ignores(path) or _is_ignored(path, rules)
            if is_ignored and path not in kept:
                found.ignored.append(prefix + name)
            elif entries[name]:
                pending.append((path, rules, is_ignored))
            elif path not in kept:
                found.files.append(path)
    found.files.sort()
    found.ignored.sort()
    return found


def _rules_in(file: Path) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for line in file.read_text("utf-8-sig", "surrogateescape").splitlines():
        try:
            spec += GitIgnoreSpec.from_lines([line])
        except ValueError:
            continue  # As in Git, a malformed pattern matches nothing.
    return spec


def _is_ignored(path: str, rules: Sequence[tuple[str, GitIgnoreSpec]]) -> bool:
    """The nearest ignore file that has a say decides."""
    for prefix, spec in rules:
        if (verdict := spec.check_file(path[len(prefix) :]).include) is not None:
            return verdict
    return False
