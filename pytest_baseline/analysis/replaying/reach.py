"""Which of the reference revision's tests a change on the test side can affect."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePosixPath

from .. import pytest_config
from ..doctests import examples
from ..sides import Sides, imported_words, within
from ..syntax import parse
from .leaks import can_leak, imports_for_effect, setters
from .support import Suite
from .units import Unit, walk


def keys(units: Iterable[Unit]) -> set[str]:
    return {unit.key for unit in units}


class Reach:
    """Compares each old test, and all that it rests on, with what bears its name now."""

    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self.old, self.new = Suite(sides, sides.old), Suite(sides, sides.diff.new)

    @cached_property
    def selection(self) -> list[str] | None:
        """Files and functions, relative to the root. None stands for every test."""
        if self.configs or self.leaks or self._is_unreadable() or not all(map(self._is_placed, self.data)):
            return None
        if keys(self.old.everywhere) != keys(self.new.everywhere):
            return None
        texts = [path for path in self.sides.changed - self.sides.code if path in self.sides.layout.test_files]
        found = [test for file in self._candidates(self.old) for test in self._reached_in(file)]
        return sorted({*found, *(path for path in texts if self.sides.old(path) is not None)})

    @cached_property
    def configs(self) -> list[str]:
        return sorted(filter(pytest_config.is_config, self.sides.changed))

    @cached_property
    def leaks(self) -> list[Unit]:
        """New or changed code that can patch what other tests use."""
        found = []
        product = {_stem(path) for path in self.sides.diff.changed.keys() - self.sides.changed if path.endswith(".py")}
        for file in self._changed_code:
            module, before = self.new.module(file), keys(walk(self.old.module(file).units))
            fresh = (unit for unit in walk(module.units) if unit.key not in before)
            found += [
                unit
                for unit in fresh
                if can_leak(unit, module) or imports_for_effect(unit, module, product) or self._calls_a_setter(unit)
            ]
        return found

    def _calls_a_setter(self, unit: Unit) -> bool:
        return any(call.rpartition(".")[2] in self._setters for call in unit.calls)

    @cached_property
    def _setters(self) -> set[str]:
        """The functions, in the product's changed files, that change what outlives their call."""
        paths = (path for path in self.sides.diff.changed.keys() - self.sides.changed if path.endswith(".py"))
        return {name for path in paths for name in setters(self.new.module(path))}

    @cached_property
    def data(self) -> list[str]:
        """Changed files that tests can only read or run: golden files, samples and scripts."""
        rest = self.sides.changed - self._changed_code - self.sides.layout.test_files
        return sorted(rest.difference(self.configs))

    @cached_property
    def unclaimed_data(self) -> list[str]:
        """Data that we see no test reading, so that any test might."""
        return [
            path
            for path in self.data
            if not any(may_read(path, file, walk(self.new.module(file).units)) for file in self.sides.code)
        ]

    def edited(self) -> Iterator[tuple[str, str]]:
        """Each test that is new or differs in itself or in what it names, as its file and its name there."""
        for file in self._candidates(self.new):
            for name in self.new.tests(file):
                support = self.new.support(file, name)
                if keys(support) != keys(self.old.support(file, name)) or self._reads_data(file, support):
                    yield file, name

    @cached_property
    def _changed_code(self) -> frozenset[str]:
        return frozenset(filter(self.old.is_loaded, self.sides.changed & self.sides.code))

    def _is_placed(self, path: str) -> bool:
        """Whether we can tell which tests read it. Old data has to be named in full for that."""
        if self.sides.diff.changed[path] == "added":
            return path not in self.unclaimed_data
        return any(
            _is_snapshot_of(path, file) or names_file(path, walk(self.old.module(file).units))
            for file in self.sides.code
        )

    def _is_unreadable(self) -> bool:
        sources = (suite.read(file) for suite in (self.old, self.new) for file in self._changed_code)
        return any(source is not None and parse(source) is None for source in sources)

    def _candidates(self, suite: Suite) -> list[str]:
        modules = self.sides.modules if self.data else self.sides.modules & self._touched()
        return sorted(file for file in modules if suite.read(file) is not None)

    def _touched(self) -> frozenset[str]:
        """The files worth parsing: the changed ones, those that import one, and those that spell a changed fixture."""
        found = fresh = self._changed_code
        imports = {file: imported_words(self.old.read(file) or b"") for file in self.sides.code}
        while fresh:
            stems = set(map(_stem, fresh))
            fixtures: set[str] = set()
            for file in fresh & (self.sides.folder_files | self.old.plugins | self.new.plugins):
                if keys(self.old.ambient(file)) != keys(self.new.ambient(file)):
                    return self.sides.code
                old, new = (
                    {(name, *sorted(keys(suite.closure(units, file)))) for name, units in suite.fixtures(file).items()}
                    for suite in (self.old, self.new)
                )
                fixtures |= {word for name, *_ in old ^ new for word in (name, "getfixturevalue")}
            # `from . import name` does not spell its package.
            packages = [posixpath.dirname(file) for file in fresh if file.endswith("/__init__.py")]
            fresh = frozenset(
                file
                for file in self.sides.code - found
                if stems & imports[file]
                or any(within(file, package) for package in packages)
                or any(name.encode() in (self.old.read(file) or b"") for name in fixtures)
            )
            found |= fresh
        return found

    def _reached_in(self, file: str) -> list[str]:
        old, new = self.old, self.new
        source = new.read(file)
        if source is None or keys(old.ambient(file)) != keys(new.ambient(file)):
            return [file]
        if self._reads_data(file, old.ambient(file) | old.everywhere):
            return [file]
        if file in self.sides.changed and not examples(old.read(file)).items() <= examples(source).items():
            return [file]
        found = []
        for name in old.tests(file):
            support = old.support(file, name)
            if keys(support) != keys(new.support(file, name)) or self._reads_data(file, support):
                found.append(f"{file}::{name}")
        return found

    def _reads_data(self, file: str, support: set[Unit]) -> bool:
        return any(may_read(path, file, support) for path in self.data)


def names_file(path: str, units: Iterable[Unit]) -> bool:
    name = posixpath.basename(path)
    return any(posixpath.basename(text) == name for unit in units for text in unit.strings)


def may_read(path: str, file: str, units: Iterable[Unit]) -> bool:
    """Whether code of the test module `file` names the data at `path`, its folder, or a pattern that fits it."""
    data = PurePosixPath(path)
    folders = (folder.name for folder in data.parents if not within(file, str(folder)))
    steps = {data.name, data.stem, data.suffix, *folders} - {""}
    if _is_snapshot_of(path, file):
        return True
    for text in (text for unit in units for text in unit.strings if len(text) < 256):
        last = re.split(r"[/\\]", text.rstrip("/"))[-1]
        pattern = re.sub(r"\{\w*\}|%s", "*", last)
        if last in steps or (pattern.strip("*") and _fits(data.name, pattern)):
            return True
        if "*" in pattern and steps.intersection(text.split("/")):
            return True
    return False


def _stem(file: str) -> str:
    """The last step of the name by which a file is imported."""
    return file.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]


def _is_snapshot_of(path: str, file: str) -> bool:
    """Snapshot plugins name their files and folders after the test module."""
    return PurePosixPath(file).stem in re.split(r"[/.]", path)


def _fits(name: str, pattern: str) -> bool:
    return "*" in pattern and "[" not in pattern and fnmatchcase(name, pattern)
