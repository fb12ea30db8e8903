"""What wiring the gate into an agent host needs from the project and from the disk."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from ..model.names import LOCAL
from ..store import committed, local
from ..store.packaged import packaged
from ..store.toml_keys import loads as read_toml
from ..vcs.roots import find_root
from .interpreter import REMEMBERED

__all__ = [
    "alone_at",
    "alone_in",
    "forget_interpreter",
    "packaged",
    "read_file",
    "read_toml",
    "remember_interpreter",
    "replace_file",
    "root_of",
]

LIMIT = 100_000_000  # some hosts keep their history in their settings


def read_file(path: Path) -> bytes | None:
    return committed.read(Path(), str(path), LIMIT) if path.exists() else None


def root_of(start: str) -> Path:
    return Path(find_root(os.path.realpath(start)))


def replace_file(path: Path, content: bytes, project: Path | None) -> None:
    """A host's settings may hold secrets, so a private file stays private throughout."""
    path.parent.mkdir(parents=True, exist_ok=True)
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None

    def make(part: str) -> None:
        local.create(part, content, durable=True, mode=0o666 if mode is None else 0o600)
        if mode is not None:
            os.chmod(part, mode)

    local.replace(str(path), make, root=str(project or ""))


def alone_in(root: Path) -> AbstractContextManager[None]:
    from ..store.locks import held

    return held(str(root))


def alone_at(lock: Path) -> AbstractContextManager[None]:
    from ..store.locks import held_at

    lock.parent.mkdir(parents=True, exist_ok=True)
    return held_at(str(lock), "the hosts' settings")


def remember_interpreter(root: Path) -> None:
    """An environment outside the project is this developer's own, so its path stays out of committed files."""
    path, line = Path(local.place(str(root), os.path.basename(REMEMBERED))), os.fsencode(sys.executable) + b"\n"
    if not path.exists() or path.read_bytes() != line:
        local.write(str(path), line)


def forget_interpreter(root: Path) -> None:
    local.discard(str(root / REMEMBERED))
    with suppress(FileNotFoundError):
        if {*os.listdir(root / LOCAL)} <= {".gitignore", "lock"}:
            local.discard(str(root / LOCAL))
