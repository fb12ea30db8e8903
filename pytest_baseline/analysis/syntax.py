"""Python source as trees, and digests of trees that formatting does not change."""

from __future__ import annotations

import ast
import copy
import warnings
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from ..model.inventory import digest

_FORMATTING = frozenset({"ctx", "kind", "type_comment", "type_ignores", "simple", "str"})
_BYTES_OF_TREE = 1000  # for a byte of source, at most
_Clause = TypeVar("_Clause", bound=ast.AST)
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


@lru_cache(maxsize=256)
def parse(source: bytes) -> ast.Module | None:
    """The tree, or None if Python would refuse the source. Callers share the tree and must not change it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError):
            return None
        except MemoryError:
            # The parser also says this of deep nesting. This raises again if memory is really short.
            bytes(len(source) * _BYTES_OF_TREE)
            return None


def fingerprint(*nodes: ast.AST) -> str:
    """A digest that ignores formatting, comments and docstrings, and is the same on every Python version."""
    return digest(*tokens(*nodes))


def tokens(*nodes: ast.AST) -> Iterator[str]:
    """The trees, spelled out. Empty fields are left out, since each Python version adds some."""
    pending: list[object] = [node for node in reversed(nodes) if not is_prose(node)]
    while pending:
        item = pending.pop()
        if isinstance(item, ast.Constant):
            # A huge integer has no decimal form, and repr() of text follows the Unicode version.
            yield hex(item.value) if type(item.value) is int else ascii(item.value)
        elif isinstance(item, ast.JoinedStr):
            parts = _string_parts(item)
            pending.extend(reversed(parts if len(parts) == 1 else ["JoinedStr", *parts, ")"]))
        elif isinstance(item, ast.AST):
            yield type(item).__name__
            pending.append(")")
            for name in reversed(item._fields):
                value = getattr(item, name, None)
                if isinstance(value, list):
                    value = [each for each in value if not is_prose(each)]
                    if value and name not in _FORMATTING:
                        pending.extend((*reversed(value), name))
                elif value is not None and name not in _FORMATTING:
                    pending.extend((value, name))
        else:
            yield str(item)


def is_prose(node: object) -> bool:
    """A docstring, or any other string that stands alone."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def dotted(node: ast.AST) -> str:
    """`a.b.c` for such an expression; `.c` if it starts with anything but a name; otherwise empty."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    parts.append(node.id if isinstance(node, ast.Name) else "")
    return ".".join(reversed(parts))


def descendants(node: ast.AST) -> list[ast.AST]:
    """The nodes of `ast.walk`, in its order and in half its time, less each name's Load or Store."""
    found = [node]
    for each in found:
        if type(each) is not ast.Name and type(each) is not ast.Constant:
            for name in each._fields:
                value = getattr(each, name, None)
                if type(value) is list:
                    found += [item for item in value if isinstance(item, ast.AST)]
                elif isinstance(value, ast.AST):
                    found.append(value)
    return found


def clauses(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Every statement, `except` and `case` under a node, in order, each with the name of its function or class."""
    pending = [("", node)]
    while pending:
        scope, clause = pending.pop()
        if clause is not node:
            yield scope, clause
        if isinstance(clause, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            scope = f"{scope}.{clause.name}"
        inner = [(scope, each) for block in BLOCKS for each in getattr(clause, block, ()) if not is_prose(each)]
        pending.extend(reversed(inner))


def header(clause: _Clause) -> _Clause:
    """A clause without the blocks under it."""
    blocks = [block for block in BLOCKS if hasattr(clause, block)]
    bare = copy.copy(clause) if blocks else clause
    for block in blocks:
        setattr(bare, block, [])
    return bare


def _string_parts(node: ast.JoinedStr) -> list[ast.expr]:
    """Python versions differ in how they split an f-string's text, and in whether they keep empty pieces."""
    parts: list[ast.expr] = []
    for is_text, run in groupby(node.values, lambda part: isinstance(part, ast.Constant)):
        if not is_text:
            parts.extend(run)
        elif text := "".join(str(part.value) for part in run if isinstance(part, ast.Constant)):
            parts.append(ast.Constant(text))
    return parts or [ast.Constant("")]
