"""What the names in test code refer to, on one side of a change: helpers, base classes and fixtures."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple, cast

from ..functions import Function, statements
from ..sides import Sides
from ..syntax import dotted, parse

_LONGEST_CHAIN = 12  # imports of imports, and bases of bases


class Definition(NamedTuple):
    """A function, class, module or assigned expression, and the file that holds it."""

    path: str
    node: ast.AST


class Test(NamedTuple):
    """A test's `def`, and where it is collected: `classes` is its own class and every base of that."""

    path: str
    classes: tuple[Definition, ...]
    definition: Definition
    function: Function


class _Import(NamedTuple):
    module: str
    level: int = 0
    name: str = ""


class Scopes:
    def __init__(self, sides: Sides, read: Callable[[str], bytes | None]) -> None:
        self.sides = sides
        self.layout = sides.layout
        self.read = read
        self._trees: dict[str, ast.Module | None] = {}
        self._names: dict[ast.AST, dict[str, ast.AST | _Import]] = {}
        self._fixtures: dict[ast.AST, dict[str, Definition]] = {}
        self._imports: dict[tuple[str, str, int], str] = {}

    def tree(self, path: str) -> ast.Module | None:
        if path not in self._trees:
            source = self.read(path) if path.endswith(".py") else None
            self._trees[path] = None if source is None else parse(source)
        return self._trees[path]

    def names(self, scope: ast.AST) -> dict[str, ast.AST | _Import]:
        """What a module or class binds. Star imports are listed under names that start with `*`."""
        if scope not in self._names:
            self._names[scope] = dict(binding for node in statements(scope) for binding in _bindings(node))
        return self._names[scope]

    def lookup(self, path: str, name: str, product: bool = False, depth: int = 0) -> Definition | None:
        """What a dotted name means in a file. The product's own modules are entered only on request."""
        first, _, rest = name.partition(".")
        tree = self.tree(path)
        if tree is None or depth > _LONGEST_CHAIN:
            return None
        names = self.names(tree)
        found = names.get(first)
        if isinstance(found, ast.AST):
            return (
                self.member(self.lineage(Definition(path, found), depth=depth), rest)
                if rest
                else Definition(path, found)
            )
        if found:
            return self._imported(path, found, ".".join(filter(None, (found.name, rest))), product, depth)
        stars = (each for key, each in names.items() if key[0] == "*" and isinstance(each, _Import))
        return next(filter(None, (self._imported(path, star, name, product, depth) for star in stars)), None)

    def _imported(self, path: str, source: _Import, name: str, product: bool, depth: int) -> Definition | None:
        parts = [*filter(None, source.module.split(".")), *name.split(".")]
        for cut in range(len(parts) - 1, -1, -1):
            if file := self._file(posixpath.dirname(path), "/".join(parts[:cut]), source.level):
                allowed = product or file in self.sides.code
                return self.lookup(file, ".".join(parts[cut:]), product, depth + 1) if allowed else None
        return None

    def _file(self, folder: str, stem: str, level: int) -> str:
        if (folder, stem, level) not in self._imports:
            above = [folder, *map(str, PurePosixPath(folder).parents)]
            roots = above[level - 1 : level] if level else [*above, *self.layout.import_roots] if stem else []
            files = (
                posixpath.normpath(posixpath.join(root, stem)) + end
                for root in roots
                for end in (".py", "/__init__.py")
            )
            self._imports[folder, stem, level] = next((file for file in files if self.read(file) is not None), "")
        return self._imports[folder, stem, level]

    def lineage(self, cls: Definition, product: bool = False, depth: int = 0) -> tuple[Definition, ...]:
        """A class and those of its bases that can be found, nearest first."""
        if not isinstance(cls.node, ast.ClassDef):
            return ()
        found = [cls]
        for base in cls.node.bases:
            if (parent := self.lookup(cls.path, dotted(base), product, depth + 1)) and parent != cls:
                found.extend(self.lineage(parent, product, depth + 1))
        return tuple(reversed(dict.fromkeys(reversed(found))))

    def member(self, classes: tuple[Definition, ...], name: str) -> Definition | None:
        for cls in classes:
            if isinstance(found := self.names(cls.node).get(name), ast.AST):
                return Definition(cls.path, found)
        return None

    def test(self, path: str, name: str) -> Test | None:
        """The test that `Class::name` stands for in a file, if it has a `def` anywhere."""
        first, *rest = name.split("::")
        found = self.lookup(path, first)
        classes: tuple[Definition, ...] = ()
        for part in rest:
            classes = self.lineage(found) if found else ()
            found = self.member(classes, part)
        if found and isinstance(found.node, ast.Name):
            found = self.member(classes, found.node.id) or self.lookup(found.path, found.node.id)
        if found and isinstance(found.node, ast.Lambda):
            found = Definition(found.path, _as_def(found.node))
        return Test(path, classes, found, found.node) if found and isinstance(found.node, Function) else None

    def collectable(self, path: str, scope: Definition | None = None) -> Iterator[str]:
        """The names that pytest would collect from a file under its default naming rules."""
        tree = self.tree(path)
        owners = self.lineage(scope) if scope else [Definition(path, tree)] if tree else []
        members = {
            name: (owner.path, node) for owner in reversed(owners) for name, node in self.names(owner.node).items()
        }
        for name, (home, node) in members.items():
            if isinstance(node, Function) and name.startswith("test") and not fixture_call(node):
                yield name
            elif isinstance(node, ast.ClassDef) and (not scope or node in statements(scope.node)):
                cls = Definition(home, node)
                bases = (dotted(base) for each in self.lineage(cls) for base in getattr(each.node, "bases", ()))
                if name.startswith("Test") or any(base.endswith("TestCase") for base in bases):
                    yield from (f"{name}::{inner}" for inner in self.collectable(path, cls))

    def fixtures(self, test: Test) -> list[dict[str, Definition]]:
        """The fixtures that a test can see, nearest first."""
        conftests = (str(folder / "conftest.py") for folder in PurePosixPath(test.path).parents)
        plugins = sorted(path for path in self.layout.plugins if not path.endswith("conftest.py"))
        modules = [Definition(path, tree) for path in (test.path, *conftests, *plugins) if (tree := self.tree(path))]
        return [self._fixtures_of(owner) for owner in (*test.classes, *modules)]

    def _fixtures_of(self, owner: Definition) -> dict[str, Definition]:
        if owner.node not in self._fixtures:
            self._fixtures[owner.node] = fixtures = {}
            for name, bound in self.names(owner.node).items():
                found = Definition(owner.path, bound) if isinstance(bound, ast.AST) else self.lookup(owner.path, name)
                if found and isinstance(found.node, Function) and (call := fixture_call(found.node)):
                    options = {each.arg: getattr(each.value, "value", None) for each in getattr(call, "keywords", ())}
                    fixtures[str(options.get("name") or name)] = found
        return self._fixtures[owner.node]


def fixture_call(function: Function) -> ast.expr | None:
    decorators = function.decorator_list
    return next((each for each in decorators if dotted(getattr(each, "func", each)).endswith("fixture")), None)


def _as_def(node: ast.Lambda) -> ast.AST:
    function = cast(ast.FunctionDef, ast.parse("def test(): pass").body[0])
    function.args, function.body = node.args, [ast.Expr(node.body)]
    return ast.copy_location(function, node)


def _bindings(node: ast.stmt) -> Iterator[tuple[str, ast.AST | _Import]]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name, node
        case ast.Assign(targets, value):
            yield from ((target.id, value) for target in targets if isinstance(target, ast.Name))
        case ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            yield name, value
        case ast.Import(names):
            for each in names:
                top = each.name.partition(".")[0]
                yield each.asname or top, _Import(each.name if each.asname else top)
        case ast.ImportFrom(module, names, level):
            for each in names:
                name = f"*{module}" if each.name == "*" else each.asname or each.name
                yield name, _Import(module or "", level, each.name)
