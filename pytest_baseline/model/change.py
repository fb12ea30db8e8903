"""What happened between the reference revision and the working tree."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .results import Failure

Kind = Literal["added", "modified", "deleted"]
PYTHON_FILES = ("test_*.py", "*_test.py")  # pytest's default


@dataclass(frozen=True)
class Diff:
    """The working tree beside an earlier revision. Paths are relative to the root, with forward slashes.

    `old` and `new` give any file's content on each side, or None where it is absent.
    """

    files: Sequence[str]
    changed: Mapping[str, Kind]
    old: Callable[[str], bytes | None]
    new: Callable[[str], bytes | None]


class Layout(NamedTuple):
    """Where a pytest tier keeps what. Paths are relative to the root."""

    cwd: str
    source: tuple[str, ...] = ()  # the product's packages and modules
    import_roots: tuple[str, ...] = ()  # the folders that they are imported from
    test_files: frozenset[str] = frozenset()  # files that tests were collected from, now or in the baseline
    plugins: frozenset[str] = frozenset()  # conftest files and other pytest plugins inside the tree
    patterns: tuple[str, ...] = PYTHON_FILES  # pytest's `python_files`


class Versions(NamedTuple):
    """A test before and after, for people to compare. `evidence` digests both, whatever their formatting."""

    old: str = ""
    new: str = ""
    evidence: str = ""
    file: str = ""
    line: int = 0


class Weakening(NamedTuple):
    function: str  # as it is called now
    how: str  # completes "The test ...", as in "has no assertion left"
    versions: Versions


class Spot(NamedTuple):
    """A place in product code that asks whether it is under test."""

    file: str
    line: int
    text: str
    evidence: str


@dataclass(frozen=True)
class SuiteChange:
    """What reading the sources tells about one tier's test functions."""

    # Functions of the baseline or the reference revision that are gone, each with those that took its place.
    moved: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Functions that are gone and that the reference revision did not have either.
    lost_earlier: frozenset[str] = frozenset()
    # Functions, by their present name, that are new or differ from the reference revision's.
    edited: frozenset[str] = frozenset()
    weakened: tuple[Weakening, ...] = ()
    # Earlier functions whose cases now all run inside one test.
    folded: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Replay:
    """The reference revision's tests, run on the new code. Keys are that revision's functions, then cases."""

    passed: Mapping[str, frozenset[str]] = field(default_factory=dict)
    broken: Mapping[str, Mapping[str, Failure]] = field(default_factory=dict)  # these pass on the old code
    unmeasured: Mapping[str, Mapping[str, Failure]] = field(default_factory=dict)  # these fail there too
    versions: Mapping[str, Versions] = field(default_factory=dict)  # for the broken and the unmeasured
    problem: str = ""  # why the replay did not finish


class Timing(NamedTuple):
    """The same tests, timed one after the other on the earlier revision and on the working tree."""

    before: float
    now: float
    slower: tuple[tuple[str, float, float], ...] = ()  # the functions that lost most, each with both times


@dataclass(frozen=True)
class Change:
    """All that the judge knows of the change. Without a reference revision, only `suites` is filled in."""

    reference: str | None = None
    on_default_branch: bool = True
    lines: Mapping[str, frozenset[int]] = field(default_factory=dict)  # changed lines of product files
    test_aware: tuple[Spot, ...] = ()
    suites: Mapping[str, SuiteChange] = field(default_factory=dict)  # by tier
    replays: Mapping[str, Replay] = field(default_factory=dict)  # by tier
    timings: Mapping[str, Timing] = field(default_factory=dict)  # by tier, where the duration looked worse
    untouched: bool = False  # no file differs from the revision that the baseline was recorded in
