"""Finds the functions that keep a result beyond their call: caches, lazy initialisers and registries.

Only the first test to need such a result runs the code behind it, though every later one depends on that code.
"""

from __future__ import annotations

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef
# Who may be given a kept result: "everyone", the function's "callers", or those who call it with the same
# "object PARAMETER". It is empty for a function that keeps nothing.
Audience = str
Nodes = dict[type, list[Any]]

_CACHING = re.compile(r"cache|memo|once|singleton|lazy|reify|regist|pool", re.IGNORECASE)
_STORING = ("append", "add", "update", "setdefault", "extend", "insert", "set", "put", "register")
_CONSTRUCTORS = ("__init__", "__post_init__", "setUp", "setup_method")
_LEAVES = (ast.Name, ast.Constant, ast.Import, ast.ImportFrom)


class Keeping:
    def __init__(self, module: ast.Module) -> None:
        self._scopes: dict[ast.AST, Nodes] = {}
        self._sort(module)
        plain = [alias for nodes in self._scopes.values() for node in nodes[ast.Import] for alias in node.names]
        named = [node for nodes in self._scopes.values() for node in nodes[ast.ImportFrom]]
        names = [*(each.name for each in plain), *(node.module or "" for node in named)]
        names += [alias.name for node in named for alias in node.names]
        self.imports = frozenset(part for name in names for part in name.split("."))
        self._modules = {alias.asname or alias.name.partition(".")[0]: alias.name for alias in plain}

        top = self._scopes[module]
        # A bare annotation or a constant is nothing that instances could fill together.
        empty = {node.target for node in top[ast.AnnAssign] if isinstance(node.value, ast.Constant | None)}
        empty.update(*(node.targets for node in top[ast.Assign] if isinstance(node.value, ast.Constant)))
        self._class_level = {node.id for node in top[ast.Name] if type(node.ctx) is ast.Store and node not in empty}
        calls = [call for call in top[ast.Call] if len(call.args) == 1 and isinstance(call.args[0], ast.Name)]
        self._wrapped = {call.args[0].id for call in calls if _CACHING.search(_name(call.func))}
        later = (nodes for scope, nodes in self._scopes.items() if getattr(scope, "name", "") not in _CONSTRUCTORS)
        self._late = {_attribute(place) for nodes in later for place in _stores(nodes, _STORING)} - {""}

    def _sort(self, scope: ast.AST) -> None:
        """Sorts a scope's own nodes by type. This is most of the cost of an outline, hence the plain loop."""
        nodes = self._scopes[scope] = defaultdict(list)
        pending = [scope]
        for node in pending:
            for value in node.__dict__.values():
                for child in value if type(value) is list else (value,) if isinstance(value, ast.AST) else ():
                    nodes[kind := type(child)].append(child)
                    if kind is ast.FunctionDef or kind is ast.AsyncFunctionDef:
                        self._sort(child)
                    elif kind not in _LEAVES and isinstance(child, ast.AST):
                        pending.append(child)

    def generates(self, function: Function) -> bool:
        return bool(self._scopes[function][ast.Yield] or self._scopes[function][ast.YieldFrom])

    def audience(self, function: Function, outer: tuple[Function, ...]) -> Audience:
        nodes = self._scopes[function]
        cached = any(_CACHING.search(name := _name(each)) and "regist" not in name for each in function.decorator_list)
        if cached or function.name in self._wrapped or nodes[ast.Global]:
            return "everyone"
        keeps = bool(nodes[ast.Nonlocal])
        if places := list(_stores(nodes, _STORING)):
            own, enclosing = _bound(nodes), {name for each in outer for name in _bound(self._scopes[each])}
            keeps = keeps or any(isinstance(each, ast.Dict | ast.List | ast.Set) for each in function.args.defaults)
            for place in places:
                root = _root(place)
                if root == "cls" or not (
                    not root or root in own or root in enclosing or self._is_harmless(place, root)
                ):
                    return "everyone"
                keeps = keeps or (root in enclosing and root not in own)
        lazy = self._filled_lazily(nodes)
        if keeps or any(name in self._class_level or _CACHING.search(name) for name in lazy):
            return "callers"
        if not lazy:
            return ""
        parameters = [each.arg for each in (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs)]
        roots = {_root(node) for node in nodes[ast.Attribute] if node.attr in lazy}
        holders = [name for name in parameters if name in roots] or parameters[:1]
        return f"object {holders[0]}" if len(holders) == 1 else "callers"

    def _is_harmless(self, place: ast.expr, root: str) -> bool:
        """`numpy.add(...)` stores nothing, and `sys.stdout = ...` is no cache."""
        standard = self._modules.get(root, "").partition(".")[0] in sys.stdlib_module_names
        return root in self._modules and (isinstance(place, ast.Name) or (standard and _attribute(place) != "modules"))

    def _filled_lazily(self, nodes: Nodes) -> set[str]:
        """The attributes that it looks at, and then fills in or has filled in."""
        if not (nodes[ast.If] or nodes[ast.Try] or nodes[ast.IfExp] or nodes[ast.BoolOp]):
            return set()
        read = {node.attr for node in nodes[ast.Attribute] if type(node.ctx) is ast.Load}
        read |= {node.value for node in nodes[ast.Constant] if type(node.value) is str}
        filled = (read & self._late).intersection(map(_attribute, _stores(nodes, ("setdefault",))))
        for node in nodes[ast.If]:
            absent = isinstance(node.test, ast.UnaryOp) or (
                isinstance(node.test, ast.Compare) and isinstance(node.test.ops[0], ast.Is | ast.NotIn)
            )
            if absent and any(isinstance(each, ast.Expr) and isinstance(each.value, ast.Call) for each in node.body):
                filled |= {each.attr for each in ast.walk(node.test) if isinstance(each, ast.Attribute)} & self._late
        return filled


def _stores(nodes: Nodes, methods: Collection[str]) -> Iterator[ast.expr]:
    yield from (node for node in (*nodes[ast.Attribute], *nodes[ast.Subscript]) if type(node.ctx) is ast.Store)
    yield from (c.func.value for c in nodes[ast.Call] if type(c.func) is ast.Attribute and c.func.attr in methods)


def _bound(nodes: Nodes) -> set[str]:
    names = {node.id for node in nodes[ast.Name] if type(node.ctx) is ast.Store} | {node.arg for node in nodes[ast.arg]}
    return names | {node.name for kind in (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler) for node in nodes[kind]}


def _name(node: ast.expr) -> str:
    while isinstance(node, ast.Call):
        node = node.func
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _root(place: ast.expr) -> str:
    """The name that a stored place hangs from; "cls" for a class reached through an instance."""
    while isinstance(place, ast.Attribute | ast.Subscript):
        if isinstance(place, ast.Attribute) and place.attr == "__class__":
            return "cls"
        place = place.value
    if isinstance(place, ast.Call):
        return "cls" if _name(place) in ("type", "globals") else ""
    return place.id if isinstance(place, ast.Name) else ""


def _attribute(place: ast.expr) -> str:
    while isinstance(place, ast.Subscript):
        place = place.value
    return place.attr if isinstance(place, ast.Attribute) else ""
