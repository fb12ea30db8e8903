"""`.baseline/`: state that is local and disposable. This is on the cached path, so it imports next to nothing."""

from __future__ import annotations

import errno
import marshal
import os
import stat
import zlib

from ..model.names import LOCAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FORMAT = 2  # raising it drops a task's proof, the ledgers and where each agent's run began
# What changes its shape gets its own number, by the part of its name after the last hyphen.
_OWN_FORMATS = {"undo": 1, "task": 1, "task.origin": 1, "index": 3, "affected": 6, "verdict": 3}
_IGNORE = b"# Made by pytest-baseline; safe to delete.\n*\n"


def folder(root: str) -> str:
    path = os.path.join(root, LOCAL)
    ignore = os.path.join(path, ".gitignore")
    if _kind(path) not in (None, stat.S_IFDIR):
        # A link would lead our writes and deletions elsewhere. It may be the user's, so it is kept.
        os.rename(path, aside := _beside(path))
        os.makedirs(path, exist_ok=True)
        os.rename(aside, os.path.join(path, "displaced"))
    if _read(ignore) != _IGNORE:
        os.makedirs(path, exist_ok=True)
        write(_cleared(ignore, stat.S_IFREG), _IGNORE)
    return path


def place(root: str, *names: str) -> str:
    """The path for a file, with whatever else was in its way removed."""
    return _cleared(os.path.join(subfolder(root, *names[:-1]), names[-1]), stat.S_IFREG)


def subfolder(root: str, *names: str) -> str:
    path = folder(root)
    for name in names:
        os.makedirs(path := _cleared(os.path.join(path, name), stat.S_IFDIR), exist_ok=True)
    return path


def discard(path: str) -> None:
    try:
        if _kind(path) == stat.S_IFDIR:
            import shutil

            shutil.rmtree(path)
        else:
            os.unlink(path)
    except FileNotFoundError:  # another gate was quicker
        pass


def write(path: str, content: bytes, *, durable: bool = False, mode: int = 0o666, root: str = "") -> None:
    """Every file that the gate owns is written elsewhere and renamed, so it is always whole."""
    replace(path, lambda part: create(part, content, durable=durable, mode=mode), root=root)


def replace(path: str, make: Callable[[str], None], *, root: str = "") -> None:
    """With a `root`, the file is made in its `.baseline/`, so that a killed gate leaves nothing to commit."""
    part = _beside(os.path.join(folder(root), os.path.basename(path)) if root else path)
    try:
        make(part)
        os.replace(part, path)
    except BaseException as error:
        if os.path.lexists(part):
            os.unlink(part)
        if not isinstance(error, OSError):
            raise
        if not (root and error.errno == errno.EXDEV):
            raise OSError(error.errno, error.strerror, path) from None
        replace(path, make)


def create(path: str, content: bytes, *, durable: bool, mode: int) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def save(root: str, name: str, value: Any, *, precious: bool = False) -> None:
    """What is `precious` holds the user's files, so it is private and survives a power cut."""
    content = marshal.dumps(value)
    write(place(root, name), _checksum(name, content) + content, durable=precious, mode=0o600 if precious else 0o666)


def load(root: str, name: str) -> Any:
    """None for what is absent or damaged, which is then measured again."""
    if os.path.islink(os.path.join(root, LOCAL)):  # what is there belongs to another tree
        return None
    saved = memoryview(_read(os.path.join(root, LOCAL, name)))
    try:
        return marshal.loads(saved[4:]) if _checksum(name, saved[4:]) == saved[:4] else None
    except (EOFError, ValueError):
        return None


def _checksum(name: str, content: bytes | memoryview) -> bytes:
    """What was saved under another name or in another format has another shape, and so counts as damaged."""
    number = _OWN_FORMATS.get(name.rpartition("-")[2], FORMAT)
    return zlib.crc32(content, zlib.crc32(os.fsencode(f"{number} {name}"))).to_bytes(4)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def _kind(path: str) -> int | None:
    try:
        return stat.S_IFMT(os.lstat(path).st_mode)
    except FileNotFoundError:
        return None


def _cleared(path: str, kind: int) -> str:
    if _kind(path) not in (None, kind):
        discard(path)
    return path


def _beside(path: str) -> str:
    parent, name = os.path.split(path)
    return os.path.join(parent, f".{name[:40]}.{os.urandom(4).hex()}.part")
