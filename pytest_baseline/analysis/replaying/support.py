"""What each test of one revision rests on: helpers, constants, classes and fixtures, across files."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from ..functions import Function
from ..sides import START_UP, Sides, within
from ..syntax import dotted, parse
from .units import Import, Module, Unit, walk


class Test(NamedTuple):
    """A possible test: the statements that bind its name, and all members of the classes around it."""

    units: list[Unit]
    around: list[Unit]


class Suite:
    """The test-side code as `read` gives it. Names resolve generously: too much support only costs time."""

    def __init__(self, sides: Sides, read: Callable[[str], bytes | None]) -> None:
        self.sides, self.read = sides, read
        self.module = cache(self._module)
        self.tests = cache(self._tests)
        self.ambient = cache(self._ambient)
        self._find = cache(self._find_files)
        self.fixtures = cache(self._visible_fixtures)
        self._uses = cache(self._used_by)

    def support(self, file: str, name: str) -> set[Unit]:
        """The test `name` (as in `TestA::test_b`) and all that it uses, apart from what is `ambient` in its file."""
        units, around = self.tests(file).get(name, Test([], []))
        start = [*units, *(unit for unit in around if _shapes_its_class(unit))]
        found = self.closure(start, file)
        while named := [unit for unit in around if unit not in found and _is_named(unit, found)]:
            found |= self.closure(named, file)
        return found

    def closure(self, units: Iterable[Unit], file: str) -> set[Unit]:
        found = set(units)
        pending = list(found)
        while pending:
            fresh = self._uses(pending.pop(), file) - found
            found |= fresh
            pending.extend(fresh)
        return found

    @cached_property
    def everywhere(self) -> set[Unit]:
        """Hooks and import effects of files other than test modules, with what they use. Any test may feel them."""
        found: set[Unit] = set()
        for file in self.sides.code - self.sides.modules:
            if self.is_loaded(file):
                module = self.module(file)
                found |= self.closure([*module.effects, *(unit for unit in module.units if unit.is_hook)], file)
        return found

    def is_loaded(self, file: str) -> bool:
        """False for a script or a sample, which tests use as data."""
        name = posixpath.basename(file)
        if name in ("conftest.py", "__init__.py", *START_UP) or file in self.sides.layout.plugins:
            return True
        return file in self.sides.modules or name.removesuffix(".py") in self.sides.imported

    def _module(self, file: str) -> Module:
        return Module(file, parse(self.read(file) or b""))

    def _ambient(self, file: str) -> set[Unit]:
        """What applies to every test of a file."""
        start = list(self.module(file).effects)
        for provider in self._providers(file):
            start += [unit for unit in self._namespace(provider) if unit.is_implicit]
        return self.closure(start, file)

    def _providers(self, file: str) -> list[str]:
        """The files whose fixtures a test in `file` can ask for."""
        above = [
            path
            for path in self.sides.folder_files
            if within(file, posixpath.dirname(path)) and posixpath.basename(path) in ("conftest.py", "__init__.py")
        ]
        return [file, *above, *self.plugins]

    @cached_property
    def plugins(self) -> set[str]:
        declared = {
            found
            for file in self.sides.folder_files
            for unit in self.module(file).bindings.get("pytest_plugins", ())
            for name in unit.strings
            for found in self._find(file, name)
        }
        return declared | (self.sides.layout.plugins & self.sides.code) - self.sides.folder_files

    def _namespace(self, file: str) -> set[Unit]:
        """A file's own units, and those that it imports from other test-side files."""
        own = self.module(file).units
        imports = [each for unit in own if not isinstance(unit.node, Function) for each in unit.imports if each.name]
        found = set(own)
        for each in imports:
            for other in self._find(file, each.module):
                found.update(self.module(other).units if each.name == "*" else self._lookup(other, each.name))
        return found

    def _visible_fixtures(self, file: str) -> dict[str, list[Unit]]:
        found: dict[str, list[Unit]] = {}
        for unit in {unit for provider in self._providers(file) for unit in self._namespace(provider)}:
            if unit.fixture_name:
                found.setdefault(unit.fixture_name, []).append(unit)
            elif isinstance(unit.node, ast.Assign) and any(call.endswith("fixture") for call in unit.calls):
                for name in (*unit.names, *unit.strings):
                    found.setdefault(name, []).append(unit)
        return found

    def _used_by(self, unit: Unit, file: str) -> set[Unit]:
        if isinstance(unit.node, ast.Import | ast.ImportFrom):
            return set()  # whoever uses the name follows it
        fixtures = self.fixtures(file)
        requests = fixtures.keys() if "getfixturevalue" in unit.attributes else unit.requests & fixtures.keys()
        names = self.module(unit.file).bindings.keys() if unit.variables & {"globals", "eval"} else unit.variables
        named = {found for name in names for found in self._lookup(unit.file, name)}
        imports = [(unit.file, each) for each in unit.imports]
        imports += [(found.file, each) for found in named for each in found.imports if each.local in names]
        for origin, each in imports:
            named.update(self._through(origin, each, unit.attributes | unit.strings))
        # A class that is used, and not merely derived from by a test class, may be used in any way.
        if not (isinstance(unit.node, ast.ClassDef) and self._holds_tests(unit)):
            named.update(walk(list(named)))
        return (named | {found for name in requests for found in fixtures[name]}) - {unit}

    def _through(self, file: str, found: Import, attributes: Iterable[str]) -> Iterator[Unit]:
        """The units behind an import. Where it is a module that is imported, those that `attributes` name."""
        if found.name:
            for other in self._find(file, found.module):
                yield from self._lookup(other, found.name)
        joint = "" if found.module.endswith(".") or not found.name else "."
        for other in self._find(file, found.module + joint + found.name):
            for attribute in attributes:
                yield from self._lookup(other, attribute)

    def _lookup(self, file: str, name: str, seen: tuple[str, ...] = ()) -> Iterator[Unit]:
        """The statements that bind `name` in `file`, followed through imports."""
        bindings = self.module(file).bindings
        own = bindings.get(name, []) if name != "*" else []
        yield from own
        if file not in seen:
            for unit in (*own, *bindings.get("*", ())):
                for each in unit.imports:
                    if each.name and each.local in (name, "*"):
                        for other in self._find(file, each.module):
                            yield from self._lookup(other, name if each.name == "*" else each.name, (*seen, file))

    def _find_files(self, file: str, module: str) -> list[str]:
        """The test-side files that `module` may stand for, when `file` imports it."""
        name = module.lstrip(".")
        path = name.replace(".", "/")
        if level := len(module) - len(name):
            path = posixpath.normpath(posixpath.join(file, *[".."] * level, path))
            return [each for each in (f"{path}.py", f"{path}/__init__.py") if each in self.sides.code]
        endings = (f"/{path}.py", f"/{path}/__init__.py")
        return [each for each in self.sides.code if f"/{each}".endswith(endings)]

    def _tests(self, file: str) -> dict[str, Test]:
        """Everything that pytest might collect, whatever `python_functions` says, by its name in a node id."""
        found: dict[str, Test] = {}
        names = {name for unit in self._namespace(file) for name in unit.names}
        self._gather(found, "", {name: list(self._lookup(file, name)) for name in names}, [], file)
        return found

    def _gather(
        self, found: dict[str, Test], prefix: str, scope: dict[str, list[Unit]], around: list[Unit], file: str
    ) -> None:
        for name, units in scope.items():
            defined = [unit for unit in units if isinstance(unit.node, Function | ast.ClassDef)]
            if any(unit.fixture_name for unit in units) or not units:
                continue
            if not name.lower().startswith("test") and not any(unit.file == file or prefix for unit in defined):
                continue
            classes = [unit for unit in defined if isinstance(unit.node, ast.ClassDef) and unit not in around]
            family = self._family(classes)
            members: dict[str, list[Unit]] = {}
            for member in (member for each in family for member in each.members):
                for bound in member.names:
                    members.setdefault(bound, []).append(member)
            inside = [*around, *units, *family, *(member for each in family for member in each.members)]
            self._gather(found, f"{prefix}{name}::", members, inside, file)
            # A base from elsewhere may bring tests that we cannot see, so the class stands for them.
            if not classes:
                found[prefix + name] = Test(units, around)
            elif self._has_foreign_base(family):
                found[prefix + name] = Test([unit for unit in inside[len(around) :] if not _is_test(unit)], around)

    def _family(self, classes: list[Unit]) -> list[Unit]:
        family = list(classes)
        for unit in family:
            bases = self._used_classes(unit)
            family.extend(base for base in bases if base not in family)
        return family

    def _used_classes(self, unit: Unit) -> list[Unit]:
        named = [found for name in unit.variables for found in self._lookup(unit.file, name)]
        imports = [(found.file, each) for found in named for each in found.imports if each.local in unit.variables]
        named += [found for origin, each in imports for found in self._through(origin, each, unit.attributes)]
        return [found for found in named if isinstance(found.node, ast.ClassDef) and found is not unit]

    def _holds_tests(self, unit: Unit) -> bool:
        return any(_is_test(member) for each in self._family([unit]) for member in each.members)

    @staticmethod
    def _has_foreign_base(family: list[Unit]) -> bool:
        known = {"object", "ABC", "Generic", *(unit.names[0] for unit in family)}
        bases = [dotted(base).rpartition(".")[2] for unit in family for base in getattr(unit.node, "bases", ())]
        return any(base not in known and not base.endswith("TestCase") for base in bases)


def _is_test(unit: Unit) -> bool:
    return isinstance(unit.node, Function) and unit.node.name.startswith("test")


def _shapes_its_class(unit: Unit) -> bool:
    """Anything but a plain method, which matters only to the tests that name it."""
    if isinstance(unit.node, ast.ClassDef):
        return not unit.owner or not unit.names[0].startswith("Test")
    return not isinstance(unit.node, Function) or unit.is_implicit or unit.node.name in _unittest_methods()


def _is_named(member: Unit, users: set[Unit]) -> bool:
    name = member.fixture_name or member.names[0]
    return any(
        name in user.attributes or name in user.requests | user.strings or name in user.variables for user in users
    )


@cache
def _unittest_methods() -> frozenset[str]:
    import unittest

    return frozenset(dir(unittest.TestCase))
