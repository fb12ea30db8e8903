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


def write(path: str, content: bytes, *, durable: bool = False) -> None:
    """Every file that the gate owns is written beside its place and renamed, so it is always whole."""
    part = os.path.join(os.path.dirname(path), f".{os.path.basename(path)}.{os.urandom(4).hex()}.part")
    try:
        with open(part, "xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(part, path)
    except BaseException:
        if os.path.exists(part):
            os.unlink(part)
        raise


def save(root: str, name: str, value: Any) -> None:
    content = marshal.dumps(value)
    write(os.path.join(folder(root), name), zlib.crc32(content).to_bytes(4) + content)


def load(root: str, name: str) -> Any:
    """None for what is absent or damaged, which is then measured again."""
    try:
        with open(os.path.join(root, LOCAL, name), "rb") as file:
            checksum, content = file.read(4), file.read()
        return marshal.loads(content) if zlib.crc32(content).to_bytes(4) == checksum else None
    except (OSError, EOFError, ValueError):
        return None
