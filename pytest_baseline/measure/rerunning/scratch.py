"""A copy of the working tree with some files swapped, for tests to run in."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from ...model.names import LOCAL
from ...vcs.interface import Repository
from ..system import link

Overlay = Mapping[str, bytes | None]  # None removes the file

_CACHES = frozenset({LOCAL, "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".coverage"})
# Ignored files up to these limits are copied, so that a test which writes to them leaves the user's alone.
_COPY_BYTES = 16 * 1024 * 1024
_COPY_FILES = 500


def build_tree(repository: Repository, tree: Path, overlay: Overlay) -> None:
    """Fills the empty folder `tree`. The overlay goes first, so that no link can carry it elsewhere."""
    root = repository.root
    for path, content in overlay.items():
        if content is not None:
            _write(root / path, tree / path, content)
    for path in (*repository.files(), *repository.ignored()):
        path = path.rstrip("/")
        if path not in overlay and not any(map(_is_cache, PurePosixPath(path).parts)):
            _bring(root, tree, path)


def _is_cache(name: str) -> bool:
    return name in _CACHES or name.endswith(".pyc")


def _write(original: Path, target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
    if content.startswith(b"#!") or (original.is_file() and os.access(original, os.X_OK)):
        target.chmod(0o755)


def _bring(root: Path, tree: Path, path: str) -> None:
    source, target = root / path, tree / path
    if any((tree / folder).is_symlink() or (tree / folder).is_file() for folder in PurePosixPath(path).parents[:-1]):
        return
    if os.path.lexists(target):
        # The overlay has put files in this folder; the rest of it joins them.
        if source.is_dir() and target.is_dir() and not (source.is_symlink() or target.is_symlink()):
            _bring_children(root, tree, path)
        return
    if not os.path.lexists(source):
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_symlink():
        real, home = Path(os.path.realpath(source)), root.resolve()
        inside = real.is_relative_to(home)
        target.symlink_to(os.path.relpath(tree / real.relative_to(home), target.parent) if inside else real)
    elif source.is_file():
        if source.stat().st_size <= _COPY_BYTES or source.suffix in (".db", ".sqlite", ".sqlite3"):
            shutil.copy2(source, target)
        else:
            link(target, source)
    elif source.is_dir():
        if _is_small(source):
            target.mkdir()
            _bring_children(root, tree, path)
        else:
            link(target, source)


def _bring_children(root: Path, tree: Path, path: str) -> None:
    for name in os.listdir(root / path):
        if not _is_cache(name) and name != ".git":
            _bring(root, tree, f"{path}/{name}")


def _is_small(folder: Path) -> bool:
    files = size = 0
    for parent, _, names in os.walk(folder):
        files += len(names)
        if files > _COPY_FILES or "pyvenv.cfg" in names:
            return False
        size += sum(os.lstat(os.path.join(parent, name)).st_size for name in names)
    return size <= _COPY_BYTES
