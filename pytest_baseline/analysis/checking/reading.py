"""Reads one test as pytest would run it: marks, set-up, fixtures, then the test itself."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable

from ..functions import Function, parameters
from ..syntax import dotted, fingerprint
from .checks import MANY, Reading, Value, literals
from .evaluation import Helper
from .expectations import last_name
from .flow import SWALLOWED, Walker
from .marks import is_autouse, is_shielded, marks, mocked_by, tolerates_failure
from .scopes import Definition, Scopes, Test

_SET_UP = ("setUpClass", "setup_class", "setUp", "asyncSetUp", "setup_method")
_TEAR_DOWN = ("tearDown", "asyncTearDown", "teardown_method")


def read(scopes: Scopes, test: Test) -> Reading:
    reader = _Reader(scopes, test)
    try:
        reader.read()
    except RecursionError:
        reader.reading.cut_short = True
    return reader.reading


class _Reader(Walker):
    def __init__(self, scopes: Scopes, test: Test) -> None:
        super().__init__(scopes, test)
        self._visible = scopes.fixtures(test)
        self._fixtures: dict[str, Value] = {}

    def read(self) -> None:
        test = self.test
        given: dict[str, Value] = {}
        wanted = [name for fixtures in self._visible for name, found in fixtures.items() if is_autouse(found.node)]
        for mark in marks(self.scopes, test):
            self.reading.marks.add(fingerprint(mark))
            self.reading.may_fail |= tolerates_failure(mark, self.value)
            match mark:
                case ast.Call(ast.Attribute(_, "parametrize"), [names, cases, *_]):
                    listed = self.value(names).constant
                    self.reading.words -= self.value(names).words
                    for name in re.findall(r"\w+", str(listed)):
                        given[name] = self.item_of(cases, name)._replace(called="")
                    self._now = self._now._replace(rounds=None)
                    self.reading.cases *= self._length(cases) or MANY
                    self.reading.rows += self._rows(cases)
                case ast.Call(ast.Attribute(_, "usefixtures"), names):
                    wanted += [str(self.value(name).constant) for name in names]
                case ast.Call():
                    self.reading.mocked.update(mocked_by(mark, self.value))
        self._fixtures.update(given)
        self.columns.update(given)
        self._methods(_SET_UP)
        for name in wanted:
            self._fixture(name)
        with self._under(void=SWALLOWED if is_shielded(self.scopes, test) else ""):
            self._call_with_fixtures(test.definition)
        self._methods(_TEAR_DOWN)

    def _rows(self, cases: ast.expr) -> list[frozenset[str]]:
        named = self.scopes.lookup(self.test.definition.path, dotted(cases))
        rows = getattr(named.node if named else cases, "elts", ())
        values = (row.args if isinstance(row, ast.Call) and last_name(row.func) == "param" else [row] for row in rows)
        return [frozenset(literals(word for part in row for word in self.value(part).words)) for row in values]

    def _methods(self, names: Iterable[str]) -> None:
        for found in filter(None, (self.scopes.member(self.test.classes, name) for name in names)):
            self._call_with_fixtures(found)

    def _call_with_fixtures(self, found: Definition) -> Value | None:
        if not isinstance(found.node, Function):
            return None
        given = {name: self._fixture(name) for name in parameters(found.node) if name not in ("self", "cls")}
        return self.enter(Helper(found.path, found.node), named=given)

    def _fixture(self, name: str) -> Value:
        if name not in self._fixtures:
            self._fixtures[name] = Value(name, frozenset({name}))
            if found := next((fixtures[name] for fixtures in self._visible if name in fixtures), None):
                # A fixture's set-up is shared by many tests, so its words say nothing about which test this is.
                words, runs = set(self.reading.words), set(self.reading.runs)
                made = self._call_with_fixtures(found) or self._fixtures[name]
                self.reading.words, self.reading.runs = words, runs
                self._fixtures[name] = self._fixtures[name]._replace(key=made.key, helper=made.helper)
        return self._fixtures[name]
