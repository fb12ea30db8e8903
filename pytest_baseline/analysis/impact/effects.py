"""Finds the statements with which a module, as it is imported, may change what other modules see."""

from __future__ import annotations

import ast
from collections import defaultdict

from ..syntax import descendants, dotted
from .scopes import Nodes
from .writes import made, name_of

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_PLAIN = (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Pass)
_SKIPS = ("pytest.importorskip", "pytest.skip")


def effects_of(module: ast.Module, nodes: Nodes) -> list[ast.stmt]:
    """All but those that bind names, fill objects that the module made, or skip it; and what the former draw on."""
    own = made(nodes) - {_alias(each) for node in (*nodes[ast.Import], *nodes[ast.ImportFrom]) for each in node.names}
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

    acting = [node for node in module.body if not is_quiet(node)]
    sources: dict[str, list[ast.stmt]] = defaultdict(list)
    for node in module.body if acting else ():
        for name in _given(node, own):
            sources[name].append(node)
    found = set(acting)
    for node in acting:
        drawn = {source for each in descendants(node) if type(each) is ast.Name for source in sources.pop(each.id, ())}
        acting += drawn - found
        found |= drawn
    return [node for node in module.body if node in found]


def _given(node: ast.stmt, own: set[str]) -> set[str]:
    """The names that a statement may bind, or whose objects it may fill."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    nodes = descendants(node)
    names = {each.id for each in nodes if type(each) is ast.Name and (type(each.ctx) is ast.Store or each.id in own)}
    names |= {each.name for each in nodes if isinstance(each, _DEFINITIONS)}
    return names | {_alias(each) for each in nodes if type(each) is ast.alias}


def _alias(name: ast.alias) -> str:
    return name.asname or name.name.partition(".")[0]
