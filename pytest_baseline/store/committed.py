"""Reads a file that lives in the repository, and names what commonly goes wrong with one."""

from __future__ import annotations

import os
import re
import stat
from pathlib import Path

from ..model.errors import GateError

PROTOCOL_LIMIT = 1_000_000
_CONFLICT = re.compile(rb"^(<{7}|>{7})( |\r?$)", re.MULTILINE)


def read(root: Path, name: str, limit: int) -> bytes | None:
    """None if it is absent."""
    try:
        status = (root / name).stat()
        if not stat.S_ISREG(status.st_mode):  # a pipe or a device may never end
            raise GateError(f"{name} is no regular file; put the file itself there")
        if status.st_size > limit:
            raise GateError(f"{name} is over the limit of {limit // 1_000_000} MB; restore it, or make it smaller")
        return (root / name).read_bytes()
    except FileNotFoundError:
        return None


def inside(root: Path, name: str) -> Path:
    """A folder to write in. Links come with a clone, and must not steer a write or a deletion elsewhere."""
    if not Path(os.path.realpath(root / name)).is_relative_to(os.path.realpath(root)):
        raise GateError(f"{name} leads out of the project through a link; put a folder in the link's place")
    return root / name


def refuse_conflict(name: str, content: bytes, fix: str) -> None:
    if (b"<<<<<<<" in content or b">>>>>>>" in content) and (marker := _CONFLICT.search(content)):
        line = content.count(b"\n", 0, marker.start()) + 1
        raise GateError(f"{name}:{line}: it has conflict markers; {fix}")


def lines(name: str, content: bytes) -> list[str]:
    try:
        return re.split(r"\r\n|\r|\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise GateError(f"{name}:{line}: it is not UTF-8; save it as UTF-8") from None
