"""The unchanged test files that lean on a changed helper, base class or fixture."""

from __future__ import annotations

import ast
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from ..checking.marks import is_autouse
from ..checking.scopes import Scopes
from ..syntax import descendants, fingerprint, tokens

_EVERYTHING = "*"
_CHECKING = re.compile(r"(?i)assert|fail|check|verify|expect")


def dependents(changed: Collection[str], old: Scopes, new: Scopes) -> set[str]:
    """`changed` are the changed files of test code. The answer may hold too many files, which only costs time."""
    pending = [(path, names) for path in changed if (names := _changed_names(path, old, new))]
    files = sorted(new.sides.code)
    words: dict[str, set[bytes]] = {}
    reached: dict[str, set[str]] = {}
    while pending:
        source, names = pending.pop()
        wanted = {name.encode() for name in names}
        for path in files:
            if path == source or not _can_see(path, source, new):
                continue
            if path not in words:
                words[path] = set(re.findall(rb"\w+", new.read(path) or b""))
            if _EVERYTHING in names or wanted & words[path]:
                users = _users(path, names, new) - reached.setdefault(path, set())
                reached[path] |= users
                pending += [(path, users)] if users else []
    return set(reached)


def _can_see(path: str, source: str, scopes: Scopes) -> bool:
    folder, name = posixpath.split(source)
    if name == "conftest.py":
        return not folder or path.startswith(f"{folder}/")
    module = posixpath.basename(folder) if name == "__init__.py" else name.removesuffix(".py")
    return source in scopes.layout.plugins or module.encode() in (scopes.read(path) or b"")


def _shared(path: str, scopes: Scopes) -> dict[str, ast.AST]:
    tree = scopes.tree(path)
    names = scopes.names(tree) if tree else {}
    return {name: node for name, node in names.items() if isinstance(node, ast.AST) and not name.startswith("test_")}


def _changed_names(path: str, old: Scopes, new: Scopes) -> set[str]:
    before, after = _shared(path, old), _shared(path, new)
    if not before and not path.endswith("conftest.py"):
        return set()
    names = before.keys() ^ after.keys()
    names |= {name for name in before.keys() & after.keys() if fingerprint(before[name]) != fingerprint(after[name])}
    everywhere = {_EVERYTHING for name in names if _bears_on_all(before.get(name))}
    patched = {target for name in names & after.keys() if is_autouse(after[name]) for target in _targets(after[name])}
    return names | _users(path, names, new) | everywhere | patched


def _targets(fixture: ast.AST) -> Iterator[str]:
    """The names that a fixture may patch. It can mock out the subject only of tests that spell one."""
    for node in descendants(fixture):
        match node:
            case ast.Constant(str(text)) | ast.Attribute(_, text, ast.Store()):
                yield text.rpartition(".")[2]


def _bears_on_all(node: ast.AST | None) -> bool:
    """Whether this is an autouse fixture that checks something, so that every test loses what it loses."""
    return node is not None and is_autouse(node) and any(map(_CHECKING.search, tokens(node)))


def _users(path: str, names: set[str], scopes: Scopes) -> set[str]:
    """The file's own shared names that lead to any of the given ones, and those of them that it passes on."""
    tree = scopes.tree(path)
    if not names or not tree:
        return set()
    shared = _shared(path, scopes)
    mentioning = defaultdict(set)
    for name, node in shared.items():
        for word in {getattr(each, key, "") for each in descendants(node) for key in ("id", "attr", "arg")}:
            mentioning[word].add(name)
    users = set() if path in scopes.sides.modules else names & scopes.names(tree).keys()
    more = names
    while more := {name for word in more for name in mentioning[word]} - users:
        users |= more
    return users | {
        _EVERYTHING
        for name in users & shared.keys()
        if _bears_on_all(shared[name]) and path not in scopes.sides.modules
    }
