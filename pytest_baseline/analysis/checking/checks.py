"""What a test checks, in a form that is the same for pytest, unittest, mock and numpy assertions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from ..catering.folding import UNKNOWN

MANY = 1000  # stands for a number of cases that the source does not tell


class Strength(IntEnum):
    VAGUE = 1  # is not None, isinstance, !=
    TRUTHY = 2
    PARTIAL = 3  # in, <, startswith
    EXACT = 4


class Value(NamedTuple):
    """An expression with its variables and helpers filled in. Equal keys mean that it is worked out the same way."""

    key: str
    words: frozenset[str] = frozenset()  # names, and literals with a leading `=`
    constant: Any = UNKNOWN
    called: str = ""  # the outermost function that it calls outside the tests
    steps: frozenset[int] = frozenset()  # when its parts were worked out: an object may change in between
    tolerance: float = 0
    expects: Check | None = None  # the check that it makes in a `with` statement
    says: tuple[Check, ...] = ()  # the checks made by asserting it, where a helper returned a comparison
    helper: Any = None  # the function of the tests that it stands for
    wild: bool = False  # it equals anything, or is a class whose instances do


class Bound(NamedTuple):
    """A number that a value is held under or over. The larger its figures, the more it lets through."""

    upper: bool
    limit: float
    last: float  # the last whole number that passes


class Check(NamedTuple):
    key: str
    strength: Strength
    subjects: frozenset[str] = frozenset()  # keys of the values that it is about
    grips: Mapping[str, Strength] = {}  # how firmly it holds those, and the values that they are made from
    words: frozenset[str] = frozenset()
    called: frozenset[str] = frozenset()
    expected: frozenset[str] = frozenset()  # the literals that it compares with
    truth: bool | None = None  # set where `assert x` or `assert not x` would say as much
    tolerance: float = 0
    bound: Bound | None = None
    alternatives: frozenset[str] = frozenset()  # keys of the checks of which it needs only one
    catches: frozenset[str] = frozenset()  # the exceptions or warnings that it expects
    wider: frozenset[str] = frozenset()  # their base classes
    message: bool = False  # whether it looks at their text
    void: str = ""  # why it cannot fail, completing "The test ..."
    optional: bool = False  # whether it runs only if the code under test gives a certain result
    rounds: int | None = 1  # how often it runs, where that is known


@dataclass
class Reading:
    """One test, with its helpers and fixtures followed."""

    checks: list[Check] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    runs: set[str] = field(default_factory=set)  # outside functions that would fail the test by raising
    helpers: set[str] = field(default_factory=set)  # the functions of the tests that it calls
    mocked: set[str] = field(default_factory=set)
    marks: set[str] = field(default_factory=set)  # digests of its marks, and of calls that skip it
    cases: int = 1  # rows in its tables of parameters
    rows: list[frozenset[str]] = field(default_factory=list)  # the literals of each, where they are spelled out
    may_fail: bool = False  # it has a non-strict xfail mark
    cut_short: bool = False  # it is nested too deeply to be read to its end

    @property
    def live(self) -> list[Check]:
        return [check for check in self.checks if not check.void]


def literals(words: Iterable[str]) -> set[str]:
    return {word for word in words if word[0] == "="}
