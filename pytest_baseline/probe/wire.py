"""JSON between the judge and the probe.

The judge reads file names as UTF-8. The tests keep the user's locale, and where that is ASCII, Python spells each
other byte of a name as a surrogate.
"""

from __future__ import annotations

import json
import os
import sys
from typing import Any

ASCII = sys.getfilesystemencoding() == "ascii"
# Bound now, since tests patch `json`.
_encode = json.JSONEncoder(ensure_ascii=not ASCII).encode


def as_text(name: str) -> str:
    """A name as the judge spells it."""
    try:
        return name.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
    except UnicodeError:  # a surrogate that stands for no byte
        return name


def dumps(content: object) -> bytes:
    text = _encode(content)
    return (as_text(text) if ASCII else text).encode("utf-8", "backslashreplace")


def loads(data: bytes) -> Any:
    content = json.loads(data)
    return json.loads(os.fsdecode(_encode(content).encode("utf-8", "surrogateescape"))) if ASCII else content
