"""Doctests live inside the product, so their old examples are grafted onto the new code."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator, Mapping

from .syntax import parse

Documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef

# A prompt and all lines up to the next empty one, which is where doctest ends the expected output.
_EXAMPLE = re.compile(r"^[ \t]*>>>.*(?:\n[ \t]*\S.*)*", re.M)


def examples(source: bytes | None) -> dict[str, str]:
    """The examples in each docstring that has some, by qualified name; the module's own is under ""."""
    tree = parse(source) if source and b">>>" in source else None
    found = {name: _EXAMPLE.findall(ast.get_docstring(node) or "") for name, node in _documented(tree)} if tree else {}
    return {name: "\n\n".join(blocks) for name, blocks in found.items() if blocks}


def graft(source: bytes, wanted: Mapping[str, str], adapt: Callable[[str], str] = str) -> bytes:
    """`source` with the `wanted` examples in place of those that its docstrings have."""
    if parse(source) is None:
        return source
    tree = ast.parse(source)
    for name, node in _documented(tree):
        if name in wanted:
            prose = _EXAMPLE.sub("", ast.get_docstring(node) or "")
            docstring = ast.Expr(ast.Constant(f"{prose}\n\n{adapt(wanted[name])}\n"))
            node.body[: ast.get_docstring(node) is not None] = [docstring]
    return ast.unparse(tree).encode()


def _documented(node: Documented, name: str = "") -> Iterator[tuple[str, Documented]]:
    yield name, node
    if isinstance(node, ast.Module | ast.ClassDef):
        for child in node.body:
            if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                yield from _documented(child, f"{name}.{child.name}".lstrip("."))
