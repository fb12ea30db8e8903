"""Tells whether an attribute holds something of its object's own, or something that other objects may hold too."""

from __future__ import annotations

import ast
from collections import defaultdict

from .scopes import Function, Nodes
from .writes import assignments, is_new, made


class Origins:
    """Knows every value that a module gives to an attribute of each name."""

    def __init__(self, scopes: dict[ast.AST, Nodes]) -> None:
        self._scopes = scopes
        self._classes = {
            each: owner for nodes in scopes.values() for owner in nodes[ast.ClassDef] for each in owner.body
        }
        self._values: dict[str, list[tuple[ast.expr, ast.AST]]] = defaultdict(list)
        for scope, nodes in scopes.items():
            for target, value in assignments(nodes):
                if type(target) is ast.Attribute:
                    self._values[target.attr].append((value, scope))

    def is_own(self, attribute: str) -> bool:
        """Whether it is set here, and only ever to a new object."""
        values = self._values[attribute]
        return bool(values) and all(is_new(value) for value, _ in values)

    def is_lent(self, attribute: str, method: Function) -> bool:
        """Whether the method's class ever sets it to an object that was there before."""
        owner = self._classes.get(method)
        values = ((value, scope) for value, scope in self._values[attribute] if self._classes.get(scope) is owner)
        return any(_is_lent(value, self._scopes[scope]) for value, scope in values)


def _is_lent(value: ast.expr, nodes: Nodes) -> bool:
    match value:
        case ast.BoolOp(values=choices):
            return any(_is_lent(each, nodes) for each in choices)
        case ast.IfExp(body=body, orelse=orelse):
            return _is_lent(body, nodes) or _is_lent(orelse, nodes)
        case ast.Name(name):
            return name not in made(nodes)
    return isinstance(value, ast.Attribute)
