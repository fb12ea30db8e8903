"""Finds the functions that keep a result beyond their call: caches, lazy initialisers and registries.

Only the first test to need such a result runs the code behind it, though every later one depends on that code.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef

_CACHING = re.compile(r"cache|memo|once|singleton|lazy|reify", re.IGNORECASE)
_STORING = frozenset(("append", "add", "update", "setdefault", "extend", "insert", "set", "put", "register"))
_CONSTRUCTORS = ("__init__", "__post_init__", "setUp", "setup_method")


class Keeping:
    def __init__(self, module: ast.Module) -> None:
        self.imports: set[str] = set()
        self._modules: set[str] = set()
        self._nodes: dict[Function, list[ast.AST]] = {}
        self._late: set[str] = set()  # attributes that are set after construction
        self._wrapped: set[str] = set()  # functions that a call such as `lru_cache()(f)` caches
        for node in self._walk(module):
            if isinstance(node, ast.Call) and len(node.args) == 1 and isinstance(node.args[0], ast.Name):
                self._wrapped.update([node.args[0].id] if _CACHING.search(ast.unparse(node.func)) else ())
        for function, nodes in self._nodes.items():
            if function.name not in _CONSTRUCTORS:
                self._late.update(filter(None, map(_attribute, _stores(nodes))))

    def _walk(self, scope: ast.AST) -> list[ast.AST]:
        """A scope's own nodes. Those of the functions in it are kept apart."""
        own, pending = [], list(ast.iter_child_nodes(scope))
        while pending:
            own.append(node := pending.pop())
            if isinstance(node, Function):
                self._nodes[node] = self._walk(node)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
                self.imports.update(part for name in names for part in name.split("."))
                if isinstance(node, ast.Import):
                    self._modules.update(alias.asname or alias.name for alias in node.names)
            elif not isinstance(node, ast.Name | ast.Constant):
                pending.extend(ast.iter_child_nodes(node))
        return own

    def of(self, function: Function, outer: tuple[Function, ...]) -> tuple[bool | None, bool]:
        """Who gets its results again (everyone, its own callers, or None), and whether it is a generator."""
        nodes = self._nodes[function]
        return self._shares(function, nodes, outer), any(isinstance(n, ast.Yield | ast.YieldFrom) for n in nodes)

    def _shares(self, function: Function, nodes: list[ast.AST], outer: tuple[Function, ...]) -> bool | None:
        decorators = [each.func if isinstance(each, ast.Call) else each for each in function.decorator_list]
        if function.name in self._wrapped or any(_CACHING.search(ast.unparse(each)) for each in decorators):
            return True
        if any(isinstance(node, ast.Global) for node in nodes):
            return True
        keeps = any(isinstance(node, ast.Nonlocal) for node in nodes)
        if stores := list(_stores(nodes)):
            own, enclosing = _bound(nodes), {name for each in outer for name in _bound(self._nodes[each])}
            defaults = any(isinstance(each, ast.Dict | ast.List | ast.Set) for each in function.args.defaults)
            for target in stores:
                root = _root(target)
                if root == "cls" or not (root is None or root in own or root in enclosing or self._is_module(target)):
                    return True
                keeps = keeps or defaults or (root is not None and root not in own and root in enclosing)
        return False if keeps or self._is_lazy(nodes) else None

    def _is_module(self, target: ast.expr) -> bool:
        """`operator.add(...)` stores nothing."""
        return isinstance(target, ast.Name) and target.id in self._modules

    def _is_lazy(self, nodes: list[ast.AST]) -> bool:
        """Whether it looks at an attribute that is filled in late, and then fills it in or has that done."""
        if not any(isinstance(node, ast.If | ast.Try | ast.IfExp) for node in nodes):
            return False
        read = {_attribute(n) for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Load)}
        read |= {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
        if (read & self._late).intersection(map(_attribute, _stores(nodes, calls=("setdefault",)))):
            return True
        return any(
            isinstance(node, ast.If)
            and _tests_absence(node.test, self._late)
            and any(isinstance(each, ast.Expr) and isinstance(each.value, ast.Call) for each in node.body)
            for node in nodes
        )


def _tests_absence(test: ast.expr, attributes: set[str]) -> bool:
    negative = isinstance(test, ast.UnaryOp) or (
        isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Is | ast.NotIn)
    )
    return negative and any(isinstance(n, ast.Attribute) and n.attr in attributes for n in ast.walk(test))


def _stores(nodes: list[ast.AST], calls: frozenset[str] | tuple[str, ...] = _STORING) -> Iterator[ast.expr]:
    for node in nodes:
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            yield node
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in calls:
            yield node.func.value


def _bound(nodes: list[ast.AST]) -> set[str]:
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return names | {n.name for n in nodes if isinstance(n, Function | ast.ClassDef | ast.ExceptHandler) and n.name}


def _root(target: ast.expr) -> str | None:
    """The name that a stored place hangs from; "cls" for a class reached through an instance."""
    while isinstance(target, ast.Attribute | ast.Subscript):
        if isinstance(target, ast.Attribute) and target.attr == "__class__":
            return "cls"
        target = target.value
    if isinstance(target, ast.Call) and isinstance(target.func, ast.Name) and target.func.id in ("type", "globals"):
        return "cls"
    return target.id if isinstance(target, ast.Name) else None


def _attribute(place: ast.expr) -> str | None:
    while isinstance(place, ast.Subscript):
        place = place.value
    return place.attr if isinstance(place, ast.Attribute) else None
