"""Reads a file that lives in the repository, and names what commonly goes wrong with one."""

from __future__ import annotations

import re
from pathlib import Path

from ..model.errors import GateError

_CONFLICT = re.compile(rb"^(<{7}|>{7})( |\r?$)", re.MULTILINE)


def read(root: Path, name: str, limit: int) -> bytes | None:
    """None if it is absent."""
    try:
        with (root / name).open("rb") as file:
            content = file.read(limit + 1) if (root / name).stat().st_size > limit else file.read()
    except FileNotFoundError:
        return None
    if len(content) > limit:
        raise GateError(f"{name} is over the limit of {limit // 1_000_000} MB; restore it from source control")
    return content


def refuse_conflict(name: str, content: bytes, fix: str) -> None:
    if (b"<<<<<<<" in content or b">>>>>>>" in content) and (marker := _CONFLICT.search(content)):
        line = content.count(b"\n", 0, marker.start()) + 1
        raise GateError(f"{name}:{line}: it has conflict markers; {fix}")


def text(name: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise GateError(f"{name}:{line}: it is not UTF-8; save it as UTF-8") from None
