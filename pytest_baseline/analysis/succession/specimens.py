"""The tests on one side of a change, by function id: their source, their digest and what they check."""

from __future__ import annotations

import posixpath
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import cache

from ...model.inventory import digest
from .. import doctests
from ..checking.checks import Check, Reading, Strength
from ..checking.reading import read
from ..checking.scopes import Scopes, Test
from ..functions import body_digest
from ..lexing import source_lines
from ..sides import Sides
from ..syntax import fingerprint

Moves = dict[str, tuple[str, ...]]  # earlier tests, each with those that took its place


class Specimens:
    def __init__(self, sides: Sides, source: Callable[[str], bytes | None]) -> None:
        self.scopes = Scopes(sides, cache(source))
        self.test = cache(self._test)
        self.body = cache(self._body)
        self.reading = cache(self._reading)
        self._class_digest = cache(lambda node: fingerprint(*node.body))
        self._doctests = cache(lambda path: doctests.examples(self.scopes.read(path)))
        self._lines = cache(lambda path: source_lines(self.scopes.read(path) or b""))

    def path(self, function: str) -> str:
        return posixpath.normpath(posixpath.join(self.scopes.layout.cwd, function.partition("::")[0]))

    def functions(self, path: str) -> Iterator[str]:
        prefix = posixpath.relpath(f"/{path}", posixpath.join("/", self.scopes.layout.cwd))
        return (f"{prefix}::{name}" for name in self.scopes.collectable(path))

    def has(self, function: str) -> bool:
        return bool(self.test(function) or self._examples(function))

    def lacks(self, function: str, had_def: bool) -> bool:
        """Whether the source surely does not hold a test. One that is generated leaves no trace either way."""
        path, name = self.path(function), function.partition("::")[2]
        if self.scopes.read(path) is None:
            return True
        if self.has(function) or self.scopes.tree(path) is None:
            return False
        cls, _, member = name.partition("::")
        return had_def or "." in name or (bool(member) and not any(cls in line for line in self._lines(path)))

    def text(self, function: str) -> str:
        if not (test := self.test(function)):
            return self._examples(function)
        first = min(node.lineno for node in (test.function, *test.function.decorator_list))
        return textwrap.dedent("\n".join(self._lines(test.definition.path)[first - 1 : test.function.end_lineno]))

    def setting(self, function: str) -> str:
        """What tells apart the classes that inherit one test."""
        test = self.test(function)
        return self._class_digest(test.classes[0].node) if test and test.classes else ""

    def _test(self, function: str) -> Test | None:
        return self.scopes.test(self.path(function), function.partition("::")[2])

    def _body(self, function: str) -> str:
        if test := self.test(function):
            return body_digest(test.function)
        return digest(*examples.split()) if (examples := self._examples(function)) else ""

    def _reading(self, function: str) -> Reading:
        if test := self.test(function):
            return read(self.scopes, test)
        examples = self._examples(function)
        words = {word if word.isidentifier() else f"={word}" for word in re.findall(r"\w+", examples)}
        # Doctests take part in matching, as one check; an edit of one is judged by replaying it.
        return Reading([Check("doctest", Strength.EXACT, words=frozenset(words))] if examples else [], words)

    def _examples(self, function: str) -> str:
        """A doctest's prompts and expected output."""
        path, name = self.path(function), function.partition("::")[2]
        if not path.endswith(".py"):
            return "\n".join(self._lines(path))
        stem = posixpath.basename(path.removesuffix("/__init__.py").removesuffix(".py"))
        _, found, owner = f".{name}.".partition(f".{stem}.")
        return self._doctests(path).get(owner.rstrip("."), "") if found else ""
