"""Finds the attributes and tables that a function fills in when it finds them wanting."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Set

from ..syntax import descendants, dotted
from .scopes import Nodes
from .writes import attribute_of, made, name_of, root_of, stores, text_of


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
            filled |= {place.rpartition(".")[2] for place in _mentioned(node.test)} & late
    return filled


def loaded(nodes: Nodes, setters: Mapping[str, Set[str]]) -> set[str]:
    """The attributes of `self` that it asks for, if it also calls a method that sets them."""
    calls = (call.func for call in nodes[ast.Call] if type(call.func) is ast.Attribute)
    if not (
        settable := {name for each in calls if dotted(each.value) == "self" for name in setters.get(each.attr, ())}
    ):
        return set()
    tests = [node.test for node in (*nodes[ast.If], *nodes[ast.IfExp])] + nodes[ast.BoolOp]
    tests += [getattr(node.body[0], "value", None) for node in nodes[ast.Try] if node.handlers]
    asked = {place for test in tests for place in _asked(test)}
    return {name for name in settable if f"self.{name}" in asked}


def _asked(test: ast.AST | None) -> set[str]:
    """The places of which it tests whether they hold anything."""
    match test:
        case ast.BoolOp(values=values):
            return set().union(*map(_asked, values))
        case ast.UnaryOp(operand=each) | ast.Subscript(value=each) | ast.Compare(each, [ast.Is() | ast.IsNot()]):
            return _asked(each)
        case ast.Compare(_, [ast.In() | ast.NotIn()], [table]):
            return _asked(table)
        case ast.Attribute() | ast.Call(ast.Name("hasattr" | "getattr")):
            return _mentioned(test)
    return set()


def filled_once(nodes: Nodes) -> set[str]:
    """What a constructor asks about before it sets it, as that of a singleton does."""
    first: dict[str, int] = {}
    for place in stores(nodes, ()):
        first[dotted(place)] = min(place.lineno, first.get(dotted(place), place.lineno))
    asked = (place for node in nodes[ast.If] for place in _mentioned(node.test) if node.lineno < first.get(place, 0))
    return {place.rpartition(".")[2] for place in asked}


def filled_elsewhere(nodes: Nodes, parameters: list[str]) -> bool:
    """Whether it computes a missing attribute of an object that is neither its argument nor its own making."""
    pairs = ((node.test, each) for node in nodes[ast.If] for each in node.body if isinstance(each, ast.Assign))
    computed = ((test, each.targets[-1]) for test, each in pairs if isinstance(each.value, ast.Call | ast.Await))
    places = ((test, target.value if isinstance(target, ast.Subscript) else target) for test, target in computed)
    return any(
        dotted(place.value) not in parameters
        and dotted(place) in _mentioned(test)
        and root_of(place) not in made(nodes)
        for test, place in places
        if isinstance(place, ast.Attribute)
    )


def _mentioned(node: ast.AST) -> set[str]:
    """The attributes in it, each with its owner, also those that `hasattr` and `getattr` name."""
    nodes = descendants(node)
    calls = [each.args for each in nodes if isinstance(each, ast.Call) and name_of(each) in ("hasattr", "getattr")]
    named = {f"{dotted(args[0])}.{text_of(args[1])}" for args in calls if len(args) > 1}
    return named | {dotted(each) for each in nodes if isinstance(each, ast.Attribute)}


def table_filled(nodes: Nodes, place: ast.expr) -> str:
    """The name of a table that it did not make, if it stores there what it found absent."""
    if not (isinstance(place, ast.Subscript) and isinstance(table := place.value, ast.Name)):
        return ""
    asked = [node.comparators[0] for node in nodes[ast.Compare] if isinstance(node.ops[0], ast.In | ast.NotIn)]
    asked += [node.value for node in nodes[ast.Attribute] if node.attr == "get"]
    tried = (each for node in nodes[ast.Try] if node.handlers for each in descendants(node.body[0]))
    asked += [each.value for each in tried if isinstance(each, ast.Subscript) and type(each.ctx) is ast.Load]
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


def tables_filled(nodes: Nodes) -> set[str]:
    """The attributes of `self` that it stores in, as opposed to those that it sets."""
    places = [node for node in nodes[ast.Subscript] if type(node.ctx) is ast.Store]
    places += [node.value for node in nodes[ast.Attribute] if node.attr == "setdefault"]
    return {attribute_of(place) for place in places if root_of(place) == "self"}


def always_set(body: list[ast.stmt]) -> set[str]:
    """The attributes of `self` that it sets whatever they were."""
    places = ((dotted(target), node.value) for node in body if isinstance(node, ast.Assign) for target in node.targets)
    return {
        name.removeprefix("self.")
        for name, value in places
        if name.startswith("self.") and name not in map(dotted, descendants(value))
    }
