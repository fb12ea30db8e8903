"""Tells whether what an inner function changes can last beyond the call of the function around it."""

from __future__ import annotations

import ast
from functools import cache

from ..syntax import descendants
from .scopes import Function, Nodes
from .writes import bound, made

_DEFERRED = (ast.Lambda, ast.GeneratorExp)


class Closures:
    def __init__(self, scopes: dict[ast.AST, Nodes]) -> None:
        self._scopes, self._confines = scopes, cache(_confines)

    def outlive(self, names: set[str], filled: set[str], outer: tuple[Function, ...]) -> bool:
        """Whether an enclosing function's name, or the object if it is `filled`, may last beyond that call."""
        for function in reversed(outer) if names else ():
            if not self._confines(function):
                return True
            nodes = self._scopes[function]
            given = {name for node in nodes[ast.Nonlocal] for name in node.names} | filled - made(nodes)
            if not (names := names - (bound(nodes) - given - {each.arg for each in nodes[ast.arg]})):
                break
        return bool(names)


def _confines(function: Function) -> bool:
    """Whether the functions in it are only ever called, and done by the time that it returns."""
    nodes = descendants(function)[1:]
    inner = [node for node in nodes if isinstance(node, Function)]
    names = {each.name for each in inner}
    if any(isinstance(node, ast.Yield | ast.YieldFrom | ast.Await | ast.AsyncFunctionDef) for node in nodes):
        return False
    if any(each.decorator_list for each in inner) or any(isinstance(node, ast.ClassDef) for node in nodes):
        return False
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    called.difference_update(*(descendants(node) for node in nodes if isinstance(node, _DEFERRED)))
    return not any(
        isinstance(node, ast.Name) and (node.id == "locals" or (node.id in names and node not in called))
        for node in nodes
    )
