"""Sorts the nodes of each function by type."""

from __future__ import annotations

import ast
from collections import defaultdict
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef
Nodes = dict[type, list[Any]]  # a scope's own nodes, by type

_LEAVES = (ast.Name, ast.Constant, ast.Import, ast.ImportFrom)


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
