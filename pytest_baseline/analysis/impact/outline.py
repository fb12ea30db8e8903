"""Divides a Python file into function bodies, which matter only where they run, and the rest, which always does."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ...model.inventory import digest
from ..syntax import BLOCKS, fingerprint, parse
from .effects import effects_of
from .keeping import Audience, Keeping
from .scopes import Function, scopes_of
from .writes import name_of


class Unit(NamedTuple):
    name: str
    start: int  # the line that its code object gives: that of the first decorator
    first: int  # of its body, after the docstring
    last: int
    digest: str
    audience: Audience
    decorators: tuple[str, ...]
    writes: tuple[str, ...]


class Outline(NamedTuple):
    skeleton: str  # digests all but the bodies: constants, classes, signatures, decorators and docstrings
    effects: str  # digests the top-level statements that may change what other modules see
    calls: str  # digests those that may do so through the code that they call
    imports: frozenset[str]  # every part of every name that it imports
    units: tuple[Unit, ...]

    def unit_at(self, line: int, *, anonymous: bool) -> str | None:
        """The unit that holds a code object. A lambda or a class body is part of the function around it."""
        own = [] if anonymous else [unit for unit in self.units if unit.start == line]
        around = own or [unit for unit in self.units if unit.first <= line <= unit.last]
        return max(around, key=lambda unit: unit.first).name if around else None


def outline(source: bytes) -> Outline | None:
    module = parse(source)
    if module is None:
        return None
    lines = [line.decode("latin-1") for line in source.splitlines()]
    scopes = scopes_of(module)
    keeping, units = Keeping(module, scopes), []

    def text(node: ast.AST, spans: list[tuple[int, int]], prefix: str, outer: tuple[Function, ...]) -> str:
        """Digests the lines in `spans`, less the bodies of the functions in them, which become units."""
        own = {number for first, last in spans for number in range(first, last + 1)}
        kinds = []
        for name, function in _functions(node, prefix):
            body = function.body[ast.get_docstring(function, clean=False) is not None :]
            first, last = _start(body[0]) if body else 0, function.end_lineno or 0
            if not body or lines[body[0].lineno - 1][: body[0].col_offset].strip():
                continue  # the body shares a line with the signature
            own.difference_update(range(first, last + 1))
            kinds.append(str(keeping.generates(function)))
            audience = keeping.audience(function, outer)
            inner = text(function, [(first, last)], f"{name}.", (*outer, function))
            decorators, writes = tuple(map(name_of, function.decorator_list)), keeping.writes(function)
            units.append(Unit(name, _start(function), first, last, inner, audience, decorators, writes))
        return digest(*kinds, *(lines[number - 1] for number in sorted(own)))

    try:
        skeleton = text(module, [(_start(node), node.end_lineno or 0) for node in module.body], "", ())
        effects, calls = (fingerprint(*each) if each else "" for each in effects_of(module, scopes[module]))
    except RecursionError:
        return None
    return Outline(skeleton, effects, calls, keeping.imports, tuple(units))


def _functions(node: ast.AST, prefix: str) -> Iterator[tuple[str, Function]]:
    for child in (each for block in BLOCKS for each in getattr(node, block, ())):
        if isinstance(child, Function):
            yield prefix + child.name, child
        elif hasattr(child, "body") or hasattr(child, "cases"):
            yield from _functions(child, f"{prefix}{child.name}." if isinstance(child, ast.ClassDef) else prefix)


def _start(node: ast.stmt) -> int:
    return min([node.lineno, *(decorator.lineno for decorator in getattr(node, "decorator_list", ()))])
