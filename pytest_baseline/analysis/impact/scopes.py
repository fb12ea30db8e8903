"""Sorts the nodes of each function by type, and tells whose local names end with the call."""

from __future__ import annotations

import ast
from collections import defaultdict
from typing import Any

from ..syntax import descendants

Function = ast.FunctionDef | ast.AsyncFunctionDef
Nodes = dict[type, list[Any]]  # a scope's own nodes, by type

_LEAVES = (ast.Name, ast.Constant, ast.Import, ast.ImportFrom)
_DEFERRED = (ast.Lambda, ast.GeneratorExp)


def scopes_of(module: ast.Module) -> dict[ast.AST, Nodes]:
    """This is most of the cost of an outline, hence the plain loop."""
    scopes: dict[ast.AST, Nodes] = {}
    owners: list[ast.AST] = [module]
    for scope in owners:
        nodes = scopes[scope] = defaultdict(list)
        pending = [scope]
        for node in pending:
            for value in node.__dict__.values():
                for child in value if type(value) is list else (value,) if isinstance(value, ast.AST) else ():
                    nodes[kind := type(child)].append(child)
                    if kind is ast.FunctionDef or kind is ast.AsyncFunctionDef:
                        owners.append(child)
                    elif kind not in _LEAVES and isinstance(child, ast.AST):
                        pending.append(child)
    return scopes


def confines(function: Function) -> bool:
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
