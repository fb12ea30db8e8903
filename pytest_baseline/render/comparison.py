"""A test's old and new source, lined up to be read side by side."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from .sections import CONTEXT, shared, shortened, versions
from .terminal import WIDEST

MOST_ROWS = 60


class Line(NamedTuple):
    kind: str  # "same", "changed", "absent" (the other side has a line here) or "gap"
    pieces: tuple[tuple[str, bool], ...] = ()  # text, and whether it is what differs


_GAP = Line("gap", (("…", False),))


def compare(old: str, new: str) -> list[tuple[Line, Line]]:
    skipped, *sides = versions(old, new)
    left, right = ([shortened(line, WIDEST) for line in side] for side in sides)
    groups = list(SequenceMatcher(None, left, right).get_grouped_opcodes(CONTEXT))
    rows: list[tuple[Line, Line]] = []
    for group in groups or [[("equal", 0, len(left), 0, len(right))]]:
        rows += [(_GAP, _GAP)] * bool(skipped or group[0][1])
        for _, start, end, new_start, new_end in group:
            for pair in zip_longest(left[start:end], right[new_start:new_end]):
                if len(rows) >= MOST_ROWS:
                    return [*rows, (_GAP, _GAP)]
                rows.append(_row(*pair))
    return rows + [(_GAP, _GAP)] * bool(groups and groups[-1][-1][2] < len(left))


def _row(old: str | None, new: str | None) -> tuple[Line, Line]:
    if old is None or new is None or old == new:
        return _whole(old, new), _whole(new, old)
    left, right = (re.findall(r"\w+|\s+|.", line) for line in (old, new))
    start = shared(left, right)
    end = shared(left[start:][::-1], right[start:][::-1])
    return _marked(left, start, len(left) - end), _marked(right, start, len(right) - end)


def _whole(line: str | None, other: str | None) -> Line:
    return Line("absent") if line is None else Line("same" if line == other else "changed", ((line, False),))


def _marked(words: list[str], start: int, end: int) -> Line:
    pieces = ((words[:start], False), (words[start:end], True), (words[end:], False))
    return Line("changed", tuple(("".join(part), differs) for part, differs in pieces if part))
