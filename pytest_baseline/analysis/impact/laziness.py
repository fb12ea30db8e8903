"""Finds the attributes and tables that a function fills in when it finds them wanting."""

from __future__ import annotations

import ast
from collections.abc import Set

from ..syntax import descendants, dotted
from .scopes import Nodes
from .writes import attribute_of, made, stores


def filled_lazily(nodes: Nodes, late: Set[str]) -> set[str]:
    """The attributes that it looks at, and then fills in or has filled in. `late` are set outside constructors."""
    if not (nodes[ast.If] or nodes[ast.Try] or nodes[ast.IfExp] or nodes[ast.BoolOp]):
        return set()
    read = {node.attr for node in nodes[ast.Attribute] if type(node.ctx) is ast.Load}
    read |= {node.value for node in nodes[ast.Constant] if type(node.value) is str}
    filled = (read & late).intersection(map(attribute_of, stores(nodes, ("setdefault",))))
    for node in nodes[ast.If]:
        absent = isinstance(node.test, ast.UnaryOp) or (
            isinstance(node.test, ast.Compare) and isinstance(node.test.ops[0], ast.Is | ast.NotIn)
        )
        if absent and any(isinstance(each, ast.Expr) and isinstance(each.value, ast.Call) for each in node.body):
            filled |= {each.attr for each in descendants(node.test) if isinstance(each, ast.Attribute)} & late
    return filled


def table_filled(nodes: Nodes, place: ast.expr) -> str:
    """The name of a table that it did not make, if it stores there what it found absent."""
    if not (isinstance(place, ast.Subscript) and isinstance(table := place.value, ast.Name)):
        return ""
    asked = [node.comparators[0] for node in nodes[ast.Compare] if isinstance(node.ops[0], ast.In | ast.NotIn)]
    asked += [node.value for node in nodes[ast.Attribute] if node.attr == "get"]
    # The question may stand later in the same statement, as in `table[key] = table.get(key) or make()`.
    last = max((node.end_lineno for node in nodes[ast.Assign] if place in node.targets), default=place.lineno)
    is_asked = any(getattr(each, "id", "") == table.id and each.lineno <= last for each in asked)
    return table.id if is_asked and table.id not in made(nodes) else ""


def stands_for(nodes: Nodes, name: str) -> ast.Attribute | None:
    """`self.table`, if a local is only ever given that."""
    bindings = [node for node in nodes[ast.Name] if node.id == name and type(node.ctx) is ast.Store]
    if len(bindings) != 1 or any(node.arg == name for node in nodes[ast.arg]):
        return None
    value = next((node.value for node in nodes[ast.Assign] if bindings[0] in node.targets), None)
    return value if isinstance(value, ast.Attribute) and isinstance(value.value, ast.Name) else None


def always_set(body: list[ast.stmt]) -> set[str]:
    """The attributes of `self` that it sets whatever they were."""
    places = ((dotted(target), node.value) for node in body if isinstance(node, ast.Assign) for target in node.targets)
    return {
        name.removeprefix("self.")
        for name, value in places
        if name.startswith("self.") and name not in map(dotted, descendants(value))
    }
