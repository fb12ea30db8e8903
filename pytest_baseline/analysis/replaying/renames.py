"""What the product renamed or moved between two revisions.

Matching is generous. A new name is tried only where the old one is gone, and the old test still has to pass with it.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..functions import Function, parameters, statements
from ..pairing import Index, best_first, overlap
from ..syntax import descendants, parse, tokens
from .units import bound_names

Read = Callable[[str], bytes | None]

_ALIKE = 0.4


@dataclass
class Renames:
    modules: dict[str, str] = field(default_factory=dict)  # dotted names
    homes: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # a top-level name: (module, name) now
    members: dict[str, list[str]] = field(default_factory=dict)  # methods, attributes and re-exported names
    keywords: dict[str, list[str]] = field(default_factory=dict)
    forwarded: dict[str, str] = field(default_factory=dict)  # keywords to rename for `**kwargs` too


class _Definition(NamedTuple):
    scope: str  # the module, or the class
    name: str
    node: ast.AST


def detect(paths: Iterable[str], old: Read, new: Read, import_roots: Sequence[str]) -> Renames:
    """`paths` are the product's changed Python files."""
    sources = {path: (old(path), new(path)) for path in sorted(paths)}
    before, after = (
        {
            module_name(path, import_roots): tree
            for path, both in sources.items()
            if (source := both[side]) is not None and (tree := parse(source))
        }
        for side in (0, 1)
    )
    found = Renames()
    was, now = _top_level(before), _top_level(after)
    pairs = _match(was, now)
    for gone, come in pairs.items():
        if gone[:2] != come[:2]:
            found.homes.setdefault(gone.name, []).append((come.scope, come.name))
        if gone.name != come.name:
            found.members.setdefault(gone.name, []).append(come.name)
        _compare(gone.node, come.node, found)
    for module in before.keys() - after.keys():
        heirs = [come.scope for gone, come in pairs.items() if gone.scope == module]
        if heirs:
            found.modules[module] = max(sorted(heirs), key=heirs.count)
    for gone_module, module in list(found.modules.items()):
        _add_packages(gone_module, module, before.keys() - after.keys(), found)
    for path in sources:
        module = module_name(path, import_roots)
        # What a package's `__init__.py` imports is its interface, and losing that is no mere move.
        if module in before and module in after and not path.endswith("__init__.py"):
            _add_dropped_imports(module, before[module], after[module], found)
    return found


def abandoned_keywords(renames: Renames, tests: Iterable[bytes]) -> dict[str, str]:
    """A signature with `**kwargs` cannot tell which keyword it wants, but the tests that were written for it can."""
    trees = filter(None, map(parse, tests if renames.keywords else ()))
    used = {node.arg for tree in trees for node in descendants(tree) if isinstance(node, ast.keyword)}
    return {old: new for old, choices in renames.keywords.items() for new in choices if new in used and old not in used}


def _add_dropped_imports(module: str, old: ast.Module, new: ast.Module, found: Renames) -> None:
    """A test that patched a name where it was imported now has to patch it where it is defined."""
    kept = {name for node in new.body for name in bound_names(node)}
    for node in statements(old):
        if isinstance(node, ast.ImportFrom):
            package = module.split(".")[: -node.level] if node.level else []
            origin = ".".join(filter(None, (*package, node.module)))
            for alias in node.names:
                if alias.name != "*" and (local := alias.asname or alias.name) not in kept:
                    found.homes.setdefault(local, []).append((found.modules.get(origin, origin), alias.name))


def module_name(path: str, import_roots: Sequence[str]) -> str:
    root = max((root for root in (*import_roots, "src") if path.startswith(f"{root}/")), key=len, default="")
    return path.removeprefix(root).strip("/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _add_packages(old: str, new: str, gone: Iterable[str], found: Renames) -> None:
    """A package with an empty `__init__.py` follows its modules."""
    while "." in old and "." in new:
        old, new = old.rpartition(".")[0], new.rpartition(".")[0]
        if old in gone:
            found.modules.setdefault(old, new)


def _top_level(modules: Mapping[str, ast.Module]) -> list[_Definition]:
    return [each for name, tree in modules.items() for each in _definitions(name, tree)]


def _definitions(scope: str, tree: ast.AST) -> Iterator[_Definition]:
    found = {
        name: node
        for node in statements(tree)
        if isinstance(node, Function | ast.ClassDef | ast.Assign | ast.AnnAssign)
        for name in bound_names(node)
    }
    if isinstance(tree, ast.ClassDef):
        for node in descendants(tree):
            if isinstance(node, ast.Assign | ast.AnnAssign):
                for target in getattr(node, "targets", None) or [getattr(node, "target", None)]:
                    if isinstance(target, ast.Attribute) and getattr(target.value, "id", "") == "self":
                        found.setdefault(target.attr, node)
    return (_Definition(scope, name, node) for name, node in found.items())


def _match(was: list[_Definition], now: list[_Definition]) -> dict[_Definition, _Definition]:
    """Each old definition with the new one that it became, those that stayed in place included."""
    places = {each[:2]: each for each in now}
    pairs = {each: places.pop(each[:2]) for each in was if each[:2] in places}
    gone = {each: _features(each) for each in was if each not in pairs}
    come = {each: _features(each) for each in places.values()} if gone else {}
    index = Index(come)
    scored = [
        (score + (old.scope == new.scope) / 10, old, new)
        for old, features in gone.items()
        for new in index.near(features)
        if (score := overlap(features, come[new]) + (old.name == new.name)) >= _ALIKE
    ]
    pairs |= best_first(scored)
    # Renamed and rewritten at once: the only one of its kind to leave a scope, beside the only one to arrive.
    left = _by_kind(each for each in gone if each not in pairs)
    arrived = _by_kind(come.keys() - pairs.values())
    return pairs | {
        old[0]: arrived[kind][0] for kind, old in left.items() if len(old) == 1 == len(arrived.get(kind, ()))
    }


def _by_kind(definitions: Iterable[_Definition]) -> dict[tuple[str, type], list[_Definition]]:
    found: dict[tuple[str, type], list[_Definition]] = {}
    for each in definitions:
        found.setdefault((each.scope, type(each.node)), []).append(each)
    return found


def _features(definition: _Definition) -> frozenset[str]:
    words = ["_" if word == definition.name else word for word in tokens(definition.node)]
    runs = (" ".join(words[start : start + 4]) for start in range(len(words)))
    return frozenset((*runs, definition.name, *definition.name.lower().split("_")))


def _compare(old: ast.AST, new: ast.AST, found: Renames) -> None:
    if isinstance(old, Function) and isinstance(new, Function):
        was, now = parameters(old), parameters(new)
        gone, come = [name for name in was if name not in now], [name for name in now if name not in was]
        in_place = [(a, b) for a, b in zip(was, now, strict=False) if a in gone and b in come]
        for name, successor in zip(gone, come, strict=True) if len(gone) == len(come) else in_place:
            found.keywords.setdefault(name, []).append(successor)
    elif isinstance(old, ast.ClassDef) and isinstance(new, ast.ClassDef):
        for member, heir in _match(list(_definitions("", old)), list(_definitions("", new))).items():
            if member.name != heir.name:
                found.members.setdefault(member.name, []).append(heir.name)
                if isinstance(member.node, ast.AnnAssign):  # a field of a dataclass is a keyword too
                    found.keywords.setdefault(member.name, []).append(heir.name)
            _compare(member.node, heir.node, found)
