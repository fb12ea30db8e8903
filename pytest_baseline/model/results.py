"""What one run of a tier's tests showed, test by test."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

Status = Literal["passed", "skipped", "failed", "error"]
FAILING = ("failed", "error")


class Counts(NamedTuple):
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    errors: int = 0

    @property
    def total(self) -> int:
        return sum(self)

    @property
    def pass_rate(self) -> float:
        """Passes as a percentage of the tests that ran."""
        ran = self.total - self.skipped
        return 100 * self.passed / ran if ran else 100.0


class Failure(NamedTuple):
    """Why a case failed, and where. `file` is relative to the root, or empty."""

    message: str
    file: str = ""
    line: int = 0


class ReportedCase(NamedTuple):
    """One leaf case of a foreign report. `suite` and `name` identify it from run to run and machine to machine."""

    suite: str
    name: str
    status: Status
    seconds: float = 0.0
    message: str = ""
    file: str = ""
    line: int = 0
    flaky: bool = False


@dataclass(frozen=True)
class Results:
    """Outcomes by identity.

    A *function* is a test without its parameters, such as `tests/test_a.py::TestB::test_c`; its path is relative
    to the tier's `cwd`. A *case* is what follows it in a full id: `[1-2]`, or nothing.

    `parts` holds what did not pass and is no case: a subtest (` (size=2)`), a teardown (` (teardown)`), or, under
    a file's path and the case "", a module that failed to import or skipped itself.
    """

    counts: Counts = field(default_factory=Counts)
    cases: Mapping[str, Mapping[str, Status]] = field(default_factory=dict)
    parts: Mapping[str, Mapping[str, Status]] = field(default_factory=dict)
    failures: Mapping[str, Failure] = field(default_factory=dict)  # by full id
    seconds: Mapping[str, float] = field(default_factory=dict)  # by function
    flaky: frozenset[str] = frozenset()  # full ids that passed on the project's own retry

    @classmethod
    def joined(cls, pieces: Sequence[Results]) -> Results:
        """The results of runs of different functions of one suite, counted as pytest would count them."""
        cases = {function: each for piece in pieces for function, each in piece.cases.items()}
        parts = {function: each for piece in pieces for function, each in piece.parts.items()}
        tally = Counter(status for each in cases.values() for status in each.values())
        tally.update(
            status for each in parts.values() for part, status in each.items() if status in FAILING or not part
        )
        return cls(
            Counts(tally["passed"], tally["failed"], tally["skipped"], tally["error"]),
            cases,
            parts,
            {test: failure for piece in pieces for test, failure in piece.failures.items()},
            {function: seconds for piece in pieces for function, seconds in piece.seconds.items()},
            frozenset(test for piece in pieces for test in piece.flaky),
        )

    def only(self, wanted: Callable[[str], bool]) -> Results:
        """The results of the wanted functions."""
        cases, parts = (
            {name: each for name, each in group.items() if wanted(name)} for group in (self.cases, self.parts)
        )
        tests = {name + case for group in (cases, parts) for name, each in group.items() for case in each}
        failures = {test: failure for test, failure in self.failures.items() if test in tests}
        seconds = {name: each for name, each in self.seconds.items() if name in cases}
        return Results.joined([Results(Counts(), cases, parts, failures, seconds, self.flaky & tests)])

    def functions_with(self, *statuses: str) -> list[str]:
        """Those with such a case or part, of the ones that did not pass."""
        return list(dict.fromkeys(name for name, _, status in self.unpassed() if status in statuses))

    def unpassed(self) -> Sequence[tuple[str, str, Status]]:
        """Every case and part that did not pass, as (function, case, status)."""
        return self._unpassed

    @cached_property
    def _unpassed(self) -> Sequence[tuple[str, str, Status]]:
        functions = (each for group in (self.cases, self.parts) for each in group.items())
        return [
            (name, case, status) for name, cases in functions for case, status in cases.items() if status != "passed"
        ]


def file_of(function: str) -> str:
    return function.partition("::")[0]
