"""Finds the statements with which a module, as it is imported, may change what other modules see."""

from __future__ import annotations

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..syntax import descendants, dotted, header
from .scopes import Function, Nodes
from .writes import CHANGING, PROCESS_WIDE, is_new, made, name_of

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_PLAIN = (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Pass)
_SKIPS = ("pytest.importorskip", "pytest.skip")
_INERT = {"", "pytest", *vars(builtins)}


class Effects(NamedTuple):
    """Each comes with the statements that it draws on."""

    acting: list[ast.stmt]  # all that does more than bind names, fill objects that the module made, or skip it
    calling: list[ast.stmt]  # what runs other code, which may act; in a module that acts, it counts as acting


def effects_of(module: ast.Module, nodes: Nodes) -> Effects:
    own = made(nodes) - {_alias(each) for node in (*nodes[ast.Import], *nodes[ast.ImportFrom]) for each in node.names}
    # What a patcher is told to do, it does to others.
    own -= {dotted(node.targets[0]) for node in nodes[ast.Assign] if "patch" in name_of(node.value).lower()}
    acting = [node for node in module.body if not _is_quiet(node, own)]
    calling = [part for part in _evaluated(module.body) if any(map(_may_act, _called(part)))]
    found = _with_sources([*acting, *calling], module, own)
    return Effects(found, []) if acting else Effects([], found)


def _is_quiet(node: ast.stmt, own: set[str]) -> bool:
    def quiet(*nodes: ast.stmt) -> bool:
        return all(_is_quiet(each, own) for each in nodes)

    if any(_changes(each, own) for each in _called(header(node))):
        return False
    match node:
        case ast.Assign(targets=targets):
            return all(_is_own(each, own) for each in targets)
        case ast.AnnAssign(target=target):
            return _is_own(target, own)
        case ast.Expr(value=ast.Call(func=called)):
            return dotted(called) in _SKIPS or (isinstance(called, ast.Attribute) and _is_own(called, own))
        case ast.If(test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return quiet(*node.orelse)
        case ast.If() | ast.For():
            return quiet(*node.body, *node.orelse)
        case ast.Try():
            handling = (each for handler in node.handlers for each in handler.body)
            return quiet(*node.body, *handling, *node.orelse, *node.finalbody)
        case ast.ClassDef():
            return quiet(*node.body)
    return isinstance(node, _PLAIN) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _is_own(place: ast.expr, own: set[str]) -> bool:
    """One step only: what an object holds may be anyone's."""
    if isinstance(place, ast.Attribute | ast.Subscript):
        return isinstance(place.value, ast.Name) and place.value.id in own
    if isinstance(place, ast.Tuple):
        return all(_is_own(each, own) for each in place.elts)
    return isinstance(place, ast.Name)


def _changes(called: ast.expr, own: set[str]) -> bool:
    verb = name_of(called)
    if isinstance(called, ast.Attribute) and (verb in CHANGING or verb == "start"):
        return not (_is_own(called, own) or is_new(called.value))
    return verb in PROCESS_WIDE or verb == "setattr"


def _may_act(called: ast.expr) -> bool:
    return not isinstance(called, ast.Call) and dotted(called).partition(".")[0] not in _INERT


def _called(part: ast.AST) -> list[ast.expr]:
    """A decorator is called, and a base class may be told of its heir."""
    calls = [node.func for node in descendants(part) if type(node) is ast.Call]
    return [*calls, *getattr(part, "decorator_list", ()), *getattr(part, "bases", ())]


def _evaluated(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements, with each function and method cut down to its decorators and signature."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            bare = header(node)
            bare.body = [each for each in node.body if not isinstance(each, _DEFINITIONS)]
            yield bare
            yield from _evaluated([each for each in node.body if isinstance(each, _DEFINITIONS)])
        else:
            yield header(node) if isinstance(node, Function) else node


def _with_sources(parts: list[ast.stmt], module: ast.Module, own: set[str]) -> list[ast.stmt]:
    sources: dict[str, list[ast.stmt]] = defaultdict(list)
    for statement in module.body if parts else ():
        for name in _given(statement, own):
            sources[name].append(statement)
    found = {*parts, *sources.pop("*", ())}
    for part in parts:
        drawn = {source for each in descendants(part) if type(each) is ast.Name for source in sources.pop(each.id, ())}
        parts += drawn - found
        found |= drawn
    return sorted(found, key=lambda node: (node.lineno, node.col_offset, len(getattr(node, "body", ()))))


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
