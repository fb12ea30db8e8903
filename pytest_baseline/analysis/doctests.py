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


def weakening(old: str, new: str) -> str:
    """How examples check less, completing "The test ...". Dropping one of several is the editing of a manual."""
    before, after = _expected(old), _expected(new)
    if before and not after:
        return "has no example left that is checked"
    skipped = _expected(new.replace("+SKIP", "-SKIP")).keys() - after.keys()
    for code, output in before.items():
        if code in skipped:
            return "skips an example that it ran"
        if "..." in after.get(code, "") and "..." not in output and "Traceback" not in output:
            return "accepts any text where an example gave the exact output"
    return ""


def _expected(text: str) -> dict[str, str]:
    """The output of each example that has one and is not skipped, by its code."""
    import doctest

    try:
        found = doctest.DocTestParser().get_examples(text)
    except ValueError:
        return {}
    run = (each for each in found if each.want and not each.options.get(doctest.SKIP))
    return {each.source.partition("#")[0].strip(): each.want for each in run}


def _documented(node: Documented, name: str = "") -> Iterator[tuple[str, Documented]]:
    yield name, node
    if isinstance(node, ast.Module | ast.ClassDef):
        for child in node.body:
            if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                yield from _documented(child, f"{name}.{child.name}".lstrip("."))
