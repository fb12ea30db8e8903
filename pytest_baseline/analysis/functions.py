"""The functions that a test file defines, and digests by which each is recognised under another name."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .syntax import fingerprint, parse

Function = ast.FunctionDef | ast.AsyncFunctionDef


def bodies(source: bytes) -> dict[str, str]:
    """Digests by name within the file. Helpers are included, since the project decides what a test is called."""
    tree = parse.__wrapped__(source)  # a whole suite passes through here, and its trees are large
    return {name: body_digest(node) for name, node in functions(tree)} if tree else {}


def body_digest(node: Function) -> str:
    """Leaves out the name and `self`, so that it survives a rename and a move into or out of a class."""
    arguments = [ast.Name(name) for name in sorted(parameters(node)) if name != "self"]
    return fingerprint(*node.decorator_list, *arguments, *node.body)


def parameters(node: Function) -> list[str]:
    return [each.arg for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)]


def functions(scope: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[tuple[str, Function]]:
    for node in statements(scope):
        if isinstance(node, Function):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from functions(node, f"{prefix}{node.name}::")


def statements(scope: ast.AST) -> Iterator[ast.stmt]:
    """The statements of one scope, in order, those under `if`, `try` and the like included."""
    pending = list(ast.iter_child_nodes(scope))[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, Function | ast.ClassDef | ast.expr):
            pending.extend(list(ast.iter_child_nodes(node))[::-1])
