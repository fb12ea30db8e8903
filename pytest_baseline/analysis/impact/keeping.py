"""Finds the functions that keep a result beyond their call: caches, lazy initialisers and registries.

Only the first test to need such a result runs the code behind it, though every later one depends on that code.
"""

from __future__ import annotations

import ast
import re
import sys
from collections import defaultdict

from ..syntax import dotted
from .closures import Closures
from .laziness import (
    always_set,
    filled_elsewhere,
    filled_lazily,
    filled_once,
    loaded,
    stands_for,
    table_filled,
    tables_filled,
)
from .origins import Origins, class_level
from .scopes import Function, Nodes
from .writes import STORING, attribute_of, bound, name_of, root_of, stores, writes

# Who may be given a kept result: "everyone", the function's "callers", or those who call it with the same
# "object PARAMETER". It is empty for a function that keeps nothing.
Audience = str

_CACHING = re.compile(r"cache|memo|once|singleton|lazy|reify|regist|pool|defaultdict", re.IGNORECASE)
_CONSTRUCTORS = ("__init__", "__post_init__", "setUp", "setup_method")
_CLASS_FIXTURES = ("setup_class", "setUpClass", "setUpTestData", "teardown_class", "tearDownClass")
_FALLBACKS = ("__get__", "__getattr__", "__missing__")  # once they have stored a result, they are not asked again


def is_cache(decorator: str) -> bool:
    return bool(_CACHING.search(decorator)) and "regist" not in decorator


class Keeping:
    def __init__(self, module: ast.Module, scopes: dict[ast.AST, Nodes]) -> None:
        self._scopes = scopes
        self._closures = Closures(scopes)
        self._origins = Origins(scopes)
        plain = [alias for nodes in self._scopes.values() for node in nodes[ast.Import] for alias in node.names]
        named = [node for nodes in self._scopes.values() for node in nodes[ast.ImportFrom]]
        names = [*(each.name for each in plain), *(node.module or "" for node in named)]
        names += [alias.name for node in named for alias in node.names]
        self.imports = frozenset(part for name in names for part in name.split("."))
        self._modules = {alias.asname or alias.name.partition(".")[0]: alias.name for alias in plain}

        top = self._scopes[module]
        self._class_level = class_level(top)
        calls = [call for call in top[ast.Call] if len(call.args) == 1 and isinstance(call.args[0], ast.Name)]
        self._wrapped = {call.args[0].id for call in calls if _CACHING.search(name_of(call.func))}
        self._setters: dict[str, set[str]] = defaultdict(set)  # by function name, the attributes that it stores
        for scope, nodes in scopes.items():
            if (name := getattr(scope, "name", "")) not in _CONSTRUCTORS:
                self._setters[name].update(filter(None, map(attribute_of, stores(nodes, STORING))))
        self._late = set().union(*self._setters.values())

    def generates(self, function: Function) -> bool:
        return bool(self._scopes[function][ast.Yield] or self._scopes[function][ast.YieldFrom])

    def writes(self, function: Function) -> tuple[str, ...]:
        """A constructor fills an object that no other test has."""
        found = writes(self._scopes[function], self._modules)
        return tuple(each for each in found if not (function.name in _CONSTRUCTORS and each.startswith("self ")))

    def audience(self, function: Function, outer: tuple[Function, ...]) -> Audience:
        nodes = self._scopes[function]
        cached = any(is_cache(name_of(each)) for each in function.decorator_list)
        if cached or function.name in self._wrapped or nodes[ast.Global]:
            return "everyone"
        enclosed, filled = {name for node in nodes[ast.Nonlocal] for name in node.names}, set()  # names of `outer`
        parameters = [each.arg for each in (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs)]
        lazy, keeps = filled_lazily(nodes, self._late) | loaded(nodes, self._setters), False
        if function.name in _CONSTRUCTORS:
            lazy = lazy - (always_set(function.body) - tables_filled(nodes)) | filled_once(nodes)
        if places := list(stores(nodes, STORING)):
            if function.name in _FALLBACKS:
                return "everyone"
            own, enclosing = bound(nodes), {name for each in outer for name in bound(self._scopes[each])}
            keeps = any(isinstance(each, ast.Dict | ast.List | ast.Set) for each in function.args.defaults)
            for place in places:
                root = root_of(place)
                if root == "cls" and function.name in _CLASS_FIXTURES:
                    continue  # followed as the fixture that pytest makes of it
                if root == "cls" or not (
                    not root or root in own or root in enclosing or self._is_harmless(place, root)
                ):
                    return "everyone"
                if root in enclosing - own:
                    enclosed.add(root)
                    filled.add(dotted(getattr(place, "value", place)))
                if table := table_filled(nodes, place):
                    attribute = stands_for(nodes, table)
                    handed = attribute and root_of(attribute) in parameters and not _CACHING.search(table)
                    if attribute and handed and self._origins.is_own(attribute.attr):
                        lazy.add(attribute.attr)
                    else:
                        keeps = True
        if keeps or self._closures.outlive(enclosed, filled, outer):
            return "callers"
        if any(name in self._class_level or _CACHING.search(name) for name in lazy):
            return "callers"
        if not lazy:
            return ""
        holding = lazy & tables_filled(nodes) | {"__dict__"}
        if filled_elsewhere(nodes, parameters) or any(self._origins.is_lent(name, function) for name in holding):
            return "callers"
        roots = {root_of(node) for node in nodes[ast.Attribute] if node.attr in lazy}
        holders = [name for name in parameters if name in roots] or parameters[:1]
        return f"object {holders[0]}" if len(holders) == 1 else "callers"

    def _is_harmless(self, place: ast.expr, root: str) -> bool:
        """`numpy.add(...)` stores nothing, and `sys.stdout = ...` is no cache."""
        standard = self._modules.get(root, "").partition(".")[0] in sys.stdlib_module_names
        return root in self._modules and (
            isinstance(place, ast.Name) or (standard and attribute_of(place) != "modules")
        )
