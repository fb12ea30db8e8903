"""`.baseline/`: state that is local and disposable. This is on the cached path, so it imports next to nothing."""

from __future__ import annotations

import marshal
import os
import zlib

from ..model.names import LOCAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_IGNORE = b"# Made by pytest-baseline; safe to delete.\n*\n"


def folder(root: str) -> str:
    path = os.path.join(root, LOCAL)
    if not os.path.exists(os.path.join(path, ".gitignore")):
        os.makedirs(path, exist_ok=True)
        write(os.path.join(path, ".gitignore"), _IGNORE)
    return path


def write(path: str, content: bytes, *, durable: bool = False, mode: int = 0o666) -> None:
    """Every file that the gate owns is written beside its place and renamed, so it is always whole."""
    part = beside(path)
    try:
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(part, path)
    except BaseException:
        if os.path.exists(part):
            os.unlink(part)
        raise


def beside(path: str) -> str:
    """A name for what is about to take the place of `path`, short enough whatever that one's length."""
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.part")


def save(root: str, name: str, value: Any, *, precious: bool = False) -> None:
    """What is `precious` holds the user's files, so it is private and survives a power cut."""
    content = marshal.dumps(value)
    content = zlib.crc32(content).to_bytes(4) + content
    write(os.path.join(folder(root), name), content, durable=precious, mode=0o600 if precious else 0o666)


def load(root: str, name: str) -> Any:
    """None for what is absent or damaged, which is then measured again."""
    try:
        with open(os.path.join(root, LOCAL, name), "rb") as file:
            checksum, content = file.read(4), file.read()
        return marshal.loads(content) if zlib.crc32(content).to_bytes(4) == checksum else None
    except (OSError, EOFError, ValueError):
        return None
