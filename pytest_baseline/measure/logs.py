"""The output of a tier's commands: whole on disk, cut to head and tail in a finding."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

from ..model import secrets
from ..store import local

HEAD_BYTES, TAIL_BYTES = 600, 1800
PIECE_BYTES = 1 << 20
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def excerpt(log: Path) -> str:
    with log.open("rb") as file:
        cut = log.stat().st_size - HEAD_BYTES - TAIL_BYTES
        text = file.read(HEAD_BYTES if cut > 0 else -1)
        if cut > 0:
            file.seek(-TAIL_BYTES, os.SEEK_END)
            text += f"\n[{cut:,} bytes cut]\n".encode() + file.read(TAIL_BYTES)
    return _COLOUR.sub("", text.decode(errors="replace")).strip()


def last_words(log: Path) -> str:
    """The line that most likely says why a command failed."""
    lines = [line.strip() for line in excerpt(log).splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("=")] or lines  # banners only sum up
    errors = [line for line in lines if re.search(r"error\b", line, re.IGNORECASE)]
    # Maven and compilers give the cause first, and close with counts and links.
    causes = [line for line in errors if re.match(r"\[ERROR\] \w|error\[|INTERNALERROR> [\w.]+: ", line)]
    return (causes[:1] or errors or lines or [""])[-1][:300]


def mask(log: Path, env: Mapping[str, str]) -> None:
    if values := [os.fsencode(value) for value in secrets.values(env)]:

        def make(masked: str) -> None:
            with log.open("rb") as source, open(masked, "wb") as target:
                for text in _pieces(source, values):
                    for value in values:
                        text = text.replace(value, secrets.MASK.encode())
                    target.write(text)

        local.replace(str(log), make)


def _pieces(source: BinaryIO, whole: Sequence[bytes]) -> Iterator[bytes]:
    """Pieces that split none of the `whole` texts, which come longest first. A line can be as long as the log."""
    held = b""
    while chunk := source.read(PIECE_BYTES):
        held += chunk
        cut = max(0, len(held) - len(whole[0]))
        starts = ((text, held.find(text, max(0, cut - len(text) + 1), cut + len(text) - 1)) for text in whole)
        cut = next((start + len(text) for text, start in starts if start >= 0), cut)
        yield held[:cut]
        held = held[cut:]
    yield held


def place(log: Path) -> str:
    return f"the whole log: {'/'.join(log.parts[-3:])}"


def quoted(log: Path) -> str:
    return f"{excerpt(log)}\n[{place(log)}]".lstrip()
