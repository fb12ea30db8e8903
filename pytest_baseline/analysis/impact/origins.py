"""Tells whether an attribute holds something of its object's own, or something that other objects may hold too."""

from __future__ import annotations

import ast
from collections import defaultdict

from ..syntax import dotted
from .laziness import always_set
from .scopes import Function, Nodes
from .writes import assignments, is_new, made, name_of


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


def class_level(top: Nodes) -> set[str]:
    """The names outside functions whose objects all instances may share."""
    # A bare annotation or a constant is nothing that instances could fill together.
    empty = {node.target for node in top[ast.AnnAssign] if isinstance(node.value, ast.Constant | None)}
    empty.update(*(node.targets for node in top[ast.Assign] if isinstance(node.value, ast.Constant)))
    setters = {each.name for each in top[ast.ClassDef] if _methods(each, "__set__")}
    empty.update(*(_of_each_instance(each, setters) for each in top[ast.ClassDef]))
    return {node.id for node in top[ast.Name] if type(node.ctx) is ast.Store and node not in empty}


def _of_each_instance(owner: ast.ClassDef, setters: set[str]) -> list[ast.expr]:
    """A class's own names that its constructor always sets, and its descriptors that take each instance's value."""
    always = {name for constructor in _methods(owner, "__init__") for name in always_set(constructor.body)}
    pairs = [(target, node.value) for node in owner.body if isinstance(node, ast.Assign) for target in node.targets]
    descriptors = {dotted(target) for target, value in pairs if name_of(value) in setters}
    return [target for target, value in pairs if dotted(target) in always | descriptors or dotted(value) in descriptors]


def _methods(owner: ast.ClassDef, name: str) -> list[ast.FunctionDef]:
    return [node for node in owner.body if isinstance(node, ast.FunctionDef) and node.name == name]
