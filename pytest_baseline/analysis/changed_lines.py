"""The lines of product code that a change really wrote, as against those it reformatted or moved."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..model.change import Diff
from .lexing import code_lines, squeezed
from .pairing import pair
from .sides import is_test_path
from .syntax import clauses, descendants, fingerprint, header, parse

_LONGEST_WRAP = 24  # lines that a formatter may spread one line over


class _Unit(NamedTuple):
    """A Python statement without the blocks under it, or one line of anything else."""

    path: str
    text: str
    before: str
    scope: str
    lines: tuple[int, ...]
    is_statement: bool


def changed_lines(diff: Diff, product: Sequence[str]) -> dict[str, frozenset[int]]:
    """Line numbers on the new side, for those of the given files that have any."""
    old, new = _units(diff.old, origins(diff, product)), _units(diff.new, product)
    kept = pair(
        new,
        old,
        lambda unit: (unit.path, unit.scope, unit.before, unit.text),
        lambda unit: (unit.scope, unit.before, unit.text),
        lambda unit: (unit.path, unit.scope, unit.text),
        lambda unit: unit.text,
    )
    survivors = set(kept.values())
    removed = {hash(text) for at, unit in enumerate(old) if unit not in survivors for text in _joined(old, at)}
    changed: dict[str, set[int]] = defaultdict(set)
    rewrapped_until = 0
    for at, unit in enumerate(new):
        if unit in kept or at < rewrapped_until:
            continue
        length = next((n for n, text in enumerate(_joined(new, at), 1) if n > 1 and hash(text) in removed), 0)
        if length or (not unit.is_statement and hash(unit.text) in removed):
            rewrapped_until = at + length
        else:
            changed[unit.path].update(unit.lines)
    return {path: frozenset(lines) for path, lines in changed.items()}


def origins(diff: Diff, product: Sequence[str]) -> list[str]:
    """The files that the product's code may have moved from: its own, and deleted ones in the same language."""
    suffixes = {path.rpartition(".")[2] for path in product}
    deleted = (path for path, kind in diff.changed.items() if kind == "deleted" and not is_test_path(path))
    return sorted({*product, *(path for path in deleted if path.rpartition(".")[2] in suffixes)})


def _joined(units: list[_Unit], start: int) -> Iterator[str]:
    """A line, then that line with the next, and so on: what it may have been before it was wrapped."""
    run = [] if units[start].is_statement else units[start : start + _LONGEST_WRAP]
    return accumulate(unit.text for unit in run)


def _units(read: Callable[[str], bytes | None], paths: Sequence[str]) -> list[_Unit]:
    units = []
    for path in paths:
        source = read(path) or b""
        tree = parse(source) if path.endswith(".py") else None
        before = ""
        if tree:
            for scope, clause in clauses(tree):
                own = header(clause)
                text = fingerprint(own)
                units.append(_Unit(path, text, before, scope, _lines(own), True))
                before = text
        elif b"\0" not in source:
            for number, line in enumerate(code_lines(path, source), 1):
                if text := squeezed(line):
                    units.append(_Unit(path, text, before, "", (number,), False))
                    before = text
    return units


def _lines(statement: ast.AST) -> tuple[int, ...]:
    return tuple({node.lineno for node in descendants(statement) if hasattr(node, "lineno")})
