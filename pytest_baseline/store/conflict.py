"""The versions that a file with conflict markers holds."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..model.errors import GateError

# Fossil adds a suggestion of its own, after a row of `#`.
_MARKER = re.compile(rb"([<|#=>])\1{6,}(?: |\r?$)")
_FOLLOWS = {b"<": b">", b"#": b"<", b"|": b"<#", b"=": b"<#|", b">": b"="}


class Versions(NamedTuple):
    base: bytes | None
    ours: bytes
    theirs: bytes


def split(name: str, content: bytes) -> Versions | None:
    """None without markers. The base is known only where every conflict shows it, as in the diff3 style."""
    parts: dict[bytes, list[bytes]] = {b"|": [], b"<": [], b"=": [], b"#": []}
    inside, conflicts, bases, number = b">", 0, 0, 0
    for number, line in enumerate(content.splitlines(keepends=True), 1):
        marker = _MARKER.match(line)
        if marker and (inside != b">" or marker[1] in b"<>"):
            if inside not in _FOLLOWS[marker[1]]:
                raise _disordered(name, number)
            inside = marker[1]
            conflicts, bases = conflicts + (inside == b"<"), bases + (inside == b"|")
        else:
            for part in parts.values() if inside == b">" else [parts[inside]]:
                part.append(line)
    if inside != b">":
        raise _disordered(name, number)
    base, ours, theirs, _ = map(b"".join, parts.values())
    return Versions(base if bases == conflicts else None, ours, theirs) if conflicts else None


def _disordered(name: str, line: int) -> GateError:
    return GateError(f"{name}:{line}: the conflict markers are out of order; start the merge again")
