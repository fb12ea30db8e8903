"""Users' text in Markdown. It goes into code, the one place where hosts also leave @mentions, #1 and links alone."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .sections import LONGEST, shortened
from .terminal import WIDEST, inert

_PIECE = re.compile(r"(?P<word>`[^`]+`|assert .*|\S+?)(?P<end>[.,;:]?)(?!\S)")
_PLAIN = re.compile(r"\(?(?!(?i:gh)-\d)(?:[^\W_]+(?:['-][^\W_]+)*|[+-]?\d[\d,.]*%?)\)?")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\S)")
_COMMAND = re.compile(r"^(\s*):(?=:)")


def code(text: str) -> str:
    text = shortened(inert(text[: WIDEST + 1]), WIDEST)
    if not text.strip():
        return ""
    ticks, pad = _fence(text, 1), " " * (text[0] in "` " or text[-1] in "` ")
    return f"{ticks}{pad}{text}{pad}{ticks}"


def prose(text: str, *, ours: bool = False) -> str:
    """A sentence that may hold users' text: plain words stay as they are, and anything else becomes code.

    Backticks mark code only in a sentence of `ours`; in any other they are shown.
    """

    def piece(found: re.Match[str]) -> str:
        word = found["word"].strip("`") if ours else found["word"]
        return found[0] if _PLAIN.fullmatch(found["word"]) else code(word) + found["end"]

    line = inert(" ".join(shortened(text, LONGEST).split()))
    return _LIST_NUMBER.sub(r"\1\\\2", _PIECE.sub(piece, line))


def block(lines: Iterable[str], language: str) -> str:
    # A CI runner that sees this printed reads a leading `::` as a command, indented or not.
    text = "\n".join(_COMMAND.sub(r"\1: ", inert(shortened(line, WIDEST).expandtabs(4))) for line in lines)
    ticks = _fence(text, 3)
    return f"{ticks}{language}\n{text}\n{ticks}"


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    """The cells are Markdown already. A pipe ends a cell even inside code."""
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _fence(text: str, least: int) -> str:
    return "`" * max(least, max(map(len, re.findall("`+", text)), default=0) + 1)
