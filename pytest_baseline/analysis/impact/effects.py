"""Finds the statements with which a module, as it is imported, may change what other modules see."""

from __future__ import annotations

import ast

from ..syntax import dotted
from .scopes import Nodes
from .writes import made, name_of

_PLAIN = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Pass)
_SKIPS = ("pytest.importorskip", "pytest.skip")


def effects_of(module: ast.Module, nodes: Nodes) -> list[ast.stmt]:
    """All but those that bind names, fill objects that the module made, or skip it."""
    imports = (*nodes[ast.Import], *nodes[ast.ImportFrom])
    own = made(nodes) - {each.asname or each.name.partition(".")[0] for node in imports for each in node.names}
    # What a patcher is told to do, it does to others.
    own -= {dotted(node.targets[0]) for node in nodes[ast.Assign] if "patch" in name_of(node.value).lower()}

    def is_quiet(node: ast.stmt) -> bool:
        match node:
            case ast.Assign(targets=targets):
                return all(map(is_own, targets))
            case ast.AnnAssign(target=target):
                return is_own(target)
            case ast.Expr(value=ast.Call(func=called)):
                return dotted(called) in _SKIPS or (isinstance(called, ast.Attribute) and is_own(called))
            case ast.If(test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                return all(map(is_quiet, node.orelse))
            case ast.If() | ast.For():
                return all(map(is_quiet, (*node.body, *node.orelse)))
            case ast.Try():
                handling = (each for handler in node.handlers for each in handler.body)
                return all(map(is_quiet, (*node.body, *handling, *node.orelse, *node.finalbody)))
        return isinstance(node, _PLAIN) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))

    def is_own(place: ast.expr) -> bool:
        """One step only: what an object holds may be anyone's."""
        if isinstance(place, ast.Attribute | ast.Subscript):
            return isinstance(place.value, ast.Name) and place.value.id in own
        return isinstance(place, ast.Name) or (isinstance(place, ast.Tuple) and all(map(is_own, place.elts)))

    return [node for node in module.body if not is_quiet(node)]
