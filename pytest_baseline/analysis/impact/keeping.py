"""Finds the functions that keep a result beyond their call: caches, lazy initialisers and registries.

Only the first test to need such a result runs the code behind it, though every later one depends on that code.
"""

from __future__ import annotations

import ast
import re
import sys
from collections import defaultdict

from ..syntax import descendants, dotted
from .writes import STORING, Nodes, attribute_of, bound, made, name_of, root_of, stores, writes

Function = ast.FunctionDef | ast.AsyncFunctionDef
# Who may be given a kept result: "everyone", the function's "callers", or those who call it with the same
# "object PARAMETER". It is empty for a function that keeps nothing.
Audience = str

_CACHING = re.compile(r"cache|memo|once|singleton|lazy|reify|regist|pool|defaultdict", re.IGNORECASE)
_CONSTRUCTORS = ("__init__", "__post_init__", "setUp", "setup_method")
_CLASS_FIXTURES = ("setup_class", "setUpClass", "setUpTestData", "teardown_class", "tearDownClass")
_FALLBACKS = ("__get__", "__getattr__", "__missing__")  # once they have stored a result, they are not asked again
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
        empty.update(*map(_replaced_by_each_instance, top[ast.ClassDef]))
        self._class_level = {node.id for node in top[ast.Name] if type(node.ctx) is ast.Store and node not in empty}
        calls = [call for call in top[ast.Call] if len(call.args) == 1 and isinstance(call.args[0], ast.Name)]
        self._wrapped = {call.args[0].id for call in calls if _CACHING.search(name_of(call.func))}
        later = (nodes for scope, nodes in self._scopes.items() if getattr(scope, "name", "") not in _CONSTRUCTORS)
        self._late = {attribute_of(place) for nodes in later for place in stores(nodes, STORING)} - {""}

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

    def writes(self, function: Function) -> tuple[str, ...]:
        """A constructor fills an object that no other test has."""
        found = writes(self._scopes[function], self._modules)
        return tuple(each for each in found if not (function.name in _CONSTRUCTORS and each.startswith("self ")))

    def audience(self, function: Function, outer: tuple[Function, ...]) -> Audience:
        nodes = self._scopes[function]
        cached = any(
            _CACHING.search(name := name_of(each)) and "regist" not in name for each in function.decorator_list
        )
        if cached or function.name in self._wrapped or nodes[ast.Global]:
            return "everyone"
        keeps = bool(nodes[ast.Nonlocal])
        if places := list(stores(nodes, STORING)):
            if function.name in _FALLBACKS:
                return "everyone"
            own, enclosing = bound(nodes), {name for each in outer for name in bound(self._scopes[each])}
            keeps = keeps or any(isinstance(each, ast.Dict | ast.List | ast.Set) for each in function.args.defaults)
            for place in places:
                root = root_of(place)
                if root == "cls" and function.name in _CLASS_FIXTURES:
                    continue  # followed as the fixture that pytest makes of it
                if root == "cls" or not (
                    not root or root in own or root in enclosing or self._is_harmless(place, root)
                ):
                    return "everyone"
                keeps = keeps or (root in enclosing and root not in own) or _fills_table(nodes, place)
        lazy = self._filled_lazily(nodes)
        if keeps or any(name in self._class_level or _CACHING.search(name) for name in lazy):
            return "callers"
        if not lazy:
            return ""
        parameters = [each.arg for each in (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs)]
        roots = {root_of(node) for node in nodes[ast.Attribute] if node.attr in lazy}
        holders = [name for name in parameters if name in roots] or parameters[:1]
        return f"object {holders[0]}" if len(holders) == 1 else "callers"

    def _is_harmless(self, place: ast.expr, root: str) -> bool:
        """`numpy.add(...)` stores nothing, and `sys.stdout = ...` is no cache."""
        standard = self._modules.get(root, "").partition(".")[0] in sys.stdlib_module_names
        return root in self._modules and (
            isinstance(place, ast.Name) or (standard and attribute_of(place) != "modules")
        )

    def _filled_lazily(self, nodes: Nodes) -> set[str]:
        """The attributes that it looks at, and then fills in or has filled in."""
        if not (nodes[ast.If] or nodes[ast.Try] or nodes[ast.IfExp] or nodes[ast.BoolOp]):
            return set()
        read = {node.attr for node in nodes[ast.Attribute] if type(node.ctx) is ast.Load}
        read |= {node.value for node in nodes[ast.Constant] if type(node.value) is str}
        filled = (read & self._late).intersection(map(attribute_of, stores(nodes, ("setdefault",))))
        for node in nodes[ast.If]:
            absent = isinstance(node.test, ast.UnaryOp) or (
                isinstance(node.test, ast.Compare) and isinstance(node.test.ops[0], ast.Is | ast.NotIn)
            )
            if absent and any(isinstance(each, ast.Expr) and isinstance(each.value, ast.Call) for each in node.body):
                filled |= {each.attr for each in descendants(node.test) if isinstance(each, ast.Attribute)} & self._late
        return filled


def _replaced_by_each_instance(owner: ast.ClassDef) -> list[ast.expr]:
    """A class's own names that its constructor always sets, such as defaults and descriptors."""

    def targets(body: list[ast.stmt]) -> list[ast.expr]:
        return [target for node in body if isinstance(node, ast.Assign) for target in node.targets]

    bodies = [node.body for node in owner.body if isinstance(node, ast.FunctionDef) and node.name == "__init__"]
    always = {dotted(target) for body in bodies for target in targets(body)}
    return [target for target in targets(owner.body) if f"self.{dotted(target)}" in always]


def _fills_table(nodes: Nodes, place: ast.expr) -> bool:
    """Stores what it found absent in a table that it was handed, or has under a local name."""
    if not (isinstance(place, ast.Subscript) and isinstance(table := place.value, ast.Name)):
        return False
    asked = [node.comparators[0] for node in nodes[ast.Compare] if isinstance(node.ops[0], ast.In | ast.NotIn)]
    asked += [node.value for node in nodes[ast.Attribute] if node.attr == "get"]
    return any(getattr(each, "id", "") == table.id for each in asked) and table.id not in made(nodes)
