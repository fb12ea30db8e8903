"""Finds where a function changes objects that it did not make, and which may therefore outlive the test."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator

from ..syntax import dotted
from .scopes import Nodes

STORING = ("append", "add", "update", "setdefault", "extend", "insert", "set", "put", "register")
CHANGING = {*STORING, "clear", "pop", "popitem", "popleft", "appendleft", "remove", "discard", "sort", "reverse"}
PROCESS_WIDE = {"chdir", "putenv", "seed", "setlocale", "setcontext", "basicConfig", "disable", "setLevel", "umask"}
_MAKERS = ("list", "dict", "set", "sorted", "bytearray", "defaultdict", "deque", "copy", "deepcopy")
_LITERALS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.Constant)


def writes(nodes: Nodes, modules: Collection[str]) -> tuple[str, ...]:
    """Each is the name of the local that it goes through, or nothing for a global, then a space and a description."""
    places = [(node, type(node.ctx).__name__) for node in (*nodes[ast.Attribute], *nodes[ast.Subscript])]
    places = [(place, verb) for place, verb in places if verb != "Load"]
    found = set()
    for call in nodes[ast.Call]:
        verb = name_of(call.func)
        if verb in PROCESS_WIDE:
            found.add(f" {verb}")
        elif type(call.func) is ast.Name and verb in ("setattr", "delattr") and call.args:
            places.append((call.args[0], verb))
        elif type(call.func) is ast.Attribute and verb in CHANGING and not is_new(call.func.value):
            is_function = getattr(call.func.value, "id", "") in modules  # as `os.remove`
            places += [] if is_function else [(call.func.value, verb)]
    if places:
        own, new = bound(nodes), made(nodes)
        for place, verb in places:
            if (root := root_of(place)) not in new:
                found.add(f"{root if root in own else ''} {root}.{attribute_of(place)} {verb}")
    return tuple(sorted(found))


def assignments(nodes: Nodes) -> list[tuple[ast.expr, ast.expr]]:
    pairs = [(target, node.value) for node in nodes[ast.Assign] for target in node.targets]
    return pairs + [(node.target, node.value) for node in nodes[ast.AnnAssign] if node.value]


def made(nodes: Nodes) -> set[str]:
    """The locals that hold only what the function has made itself."""
    named = [(target.id, is_new(value)) for target, value in assignments(nodes) if type(target) is ast.Name]
    keywords = {node.kwarg for node in nodes[ast.arguments]}  # `**options` is a new dict at each call
    named += [(node.arg, node in keywords) for node in nodes[ast.arg]]
    given = {name for name, new in named if not new}
    return {name for name, _ in named} - given


def is_new(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        return (name := name_of(value)) in _MAKERS or name[:1].isupper()
    return isinstance(value, _LITERALS)


def stores(nodes: Nodes, methods: Collection[str]) -> Iterator[ast.expr]:
    yield from (node for node in (*nodes[ast.Attribute], *nodes[ast.Subscript]) if type(node.ctx) is ast.Store)
    yield from (c.func.value for c in nodes[ast.Call] if type(c.func) is ast.Attribute and c.func.attr in methods)
    for call in nodes[ast.Call]:
        if len(call.args) == 3 and dotted(call.func) in ("setattr", "object.__setattr__"):
            yield ast.Attribute(call.args[0], text_of(call.args[1]), ast.Store(), lineno=call.lineno)


def bound(nodes: Nodes) -> set[str]:
    names = {node.id for node in nodes[ast.Name] if type(node.ctx) is ast.Store} | {node.arg for node in nodes[ast.arg]}
    return names | {node.name for kind in (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler) for node in nodes[kind]}


def name_of(node: ast.expr) -> str:
    while isinstance(node, ast.Call):
        node = node.func
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def text_of(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def root_of(place: ast.expr) -> str:
    """The name that a stored place hangs from; "cls" for a class reached through an instance."""
    while isinstance(place, ast.Attribute | ast.Subscript):
        if isinstance(place, ast.Attribute) and place.attr == "__class__":
            return "cls"
        place = place.value
    if isinstance(place, ast.Call):
        return "cls" if name_of(place) in ("type", "globals") else ""
    return place.id if isinstance(place, ast.Name) else ""


def attribute_of(place: ast.expr) -> str:
    while isinstance(place, ast.Subscript):
        place = place.value
    return place.attr if isinstance(place, ast.Attribute) else ""
