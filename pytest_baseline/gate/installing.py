"""What wiring the gate into an agent host needs from the project and from the disk."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from ..model.names import LOCAL
from ..store import local
from ..store.packaged import packaged
from ..vcs.roots import find_root
from .interpreter import REMEMBERED

__all__ = ["forget_interpreter", "packaged", "remember_interpreter", "replace_file", "root_of"]


def root_of(start: str) -> Path:
    return Path(find_root(os.path.realpath(start)))


def replace_file(path: Path, content: bytes) -> None:
    """A host's settings may hold secrets, so a private file stays private throughout."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        local.write(str(path), content, durable=True)
        return
    mode, mask = stat.S_IMODE(path.stat().st_mode), os.umask(0o077)
    try:
        local.write(str(path), content, durable=True)
    finally:
        os.umask(mask)
    path.chmod(mode)


def remember_interpreter(root: Path) -> None:
    """An environment outside the project is this developer's own, so its path stays out of committed files."""
    local.folder(str(root))
    path, line = root / REMEMBERED, os.fsencode(sys.executable) + b"\n"
    if not path.exists() or path.read_bytes() != line:
        local.write(str(path), line)


def forget_interpreter(root: Path) -> None:
    with suppress(FileNotFoundError):
        (root / REMEMBERED).unlink()
        if os.listdir(root / LOCAL) == [".gitignore"]:
            (root / LOCAL / ".gitignore").unlink()
            (root / LOCAL).rmdir()
