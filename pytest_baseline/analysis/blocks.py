"""Finds a test's text in any language, by its name and its indentation."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

# `fn name(`, `func Name(`, `void name(`, `it("a title"` or `test "a title" do`.
_HEAD = re.compile(
    r"""\b(?:fn|func|fun|def|void|Task) +(?:\([^()]*\) *)?(\w+)"""
    r"""|\b(?:it|test|specify|Run)(?:\.\w+)*[( ] *(["'`])(.+?)\2"""
)
_LONGEST_FILE = 1_000_000
_LONGEST_LINE = 500


class Blocks:
    def __init__(self, sources: Iterable[bytes]) -> None:
        self._heads: dict[str, list[tuple[list[str], int, int]]] = defaultdict(list)
        for source in sources:
            lines = source.decode(errors="replace").splitlines() if len(source) <= _LONGEST_FILE else []
            for index, line in enumerate(lines):
                if head := _HEAD.search(line, 0, _LONGEST_LINE):
                    self._heads[" ".join(_words(head[1] or head[3]))].append((lines, index, head.end()))

    def under(self, name: str) -> str:
        """The text after the name, without white space; "" unless it is found, and found once."""
        words = _words(name)
        # Some runners put the enclosing titles before a test's own.
        endings = (" ".join(words[start:]) for start in range(len(words)))
        heads = next((self._heads[ending] for ending in endings if ending in self._heads), [])
        if len(heads) != 1:
            return ""
        lines, index, column = heads[0]
        depth = _indent(lines[index])
        following = (lines[later] for later in range(index + 1, len(lines)))
        body = takewhile(lambda line: line.strip() in ("", "{") or _indent(line) > depth, following)
        return "".join("".join([lines[index][column:], *body]).split())


def _words(name: str) -> list[str]:
    return name.replace("_", " ").split()  # Go writes a sub-test's spaces as underscores


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
