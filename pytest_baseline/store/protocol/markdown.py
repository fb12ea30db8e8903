"""Finds the fenced blocks and table rows of a protocol.

A Markdown parser would not do: tables inside pseudo-tags, and rows after a blank line, are meant as rows too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)\s*+([^\s`]*+)[^`]*+")
_RULE = re.compile(r"[\s|:]*+-[\s|:-]*+")


class Block(NamedTuple):
    language: str
    first: int  # the index of its first line of content
    end: int  # that of its closing fence


class Row(NamedTuple):
    number: int
    header: tuple[str, ...]  # empty for a table's first row
    cells: tuple[str, ...]


def scan(lines: list[str]) -> tuple[list[Block], list[Row]]:
    blocks: list[Block] = []
    prose: list[tuple[int, str]] = []
    fence, language, first, commented = "", "", 0, False
    for index, line in enumerate(lines):
        if fence:
            if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                blocks.append(Block(language, first, index))
                fence = ""
        elif commented or line.lstrip().startswith("<!--"):
            commented = "-->" not in line
        elif opening := _FENCE.fullmatch(line):
            fence, language, first = opening[1], opening[2].lower(), index + 1
            prose.append((index + 1, "```"))
        elif line.strip():
            prose.append((index + 1, line.partition("<!--")[0]))
    if fence:
        blocks.append(Block(language, first, len(lines)))
    return blocks, list(_rows(prose))


def _rows(prose: list[tuple[int, str]]) -> Iterator[Row]:
    header: tuple[str, ...] = ()
    for (number, line), (_, following) in zip(prose, [*prose[1:], (0, "")], strict=False):
        inner = line.strip().removeprefix("|").removesuffix("|")
        cells = tuple(" ".join(re.sub(r"[*`\\]", "", cell).split()).strip("_") for cell in inner.split("|"))
        if "|" not in line:
            header = ()
        elif _RULE.fullmatch(line) or not any(cells):
            continue
        elif ("|" in following and _RULE.fullmatch(following) and not _is_data(cells, header)) or not header:
            header = tuple(cell.lower() for cell in cells)
            yield Row(number, (), cells)
        else:
            yield Row(number, header, cells)


def _is_data(cells: tuple[str, ...], header: tuple[str, ...]) -> bool:
    """A row with a figure in it stays a row when someone has drawn a line under it."""
    return len(cells) == len(header) and any(character.isdigit() for cell in cells for character in cell)
