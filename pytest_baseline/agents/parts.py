"""What a host needs to find on disk: files that are wholly ours, and entries in files that are its user's."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

NAME = "pytest-baseline"

Keys = tuple[str | int, ...]


class File(NamedTuple):
    path: Path
    text: str


class Entry(NamedTuple):
    """`value` goes under `keys`. With a `mark`, a list is there, and the item that holds the mark is ours."""

    path: Path
    keys: tuple[str, ...]
    value: Any
    mark: str = ""


Part = File | Entry
