"""The measurements that snapshots and baselines share. They hold counts; rates are derived."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Coverage(NamedTuple):
    lines_covered: int
    lines_valid: int
    branches_covered: int | None = None
    branches_valid: int | None = None
    pragma_lines: int = 0  # statements that never ran and that a pragma keeps out of `lines_valid`

    @property
    def lines(self) -> tuple[int, int]:
        return self.lines_covered, self.lines_valid

    @property
    def branches(self) -> tuple[int, int] | None:
        return None if self.branches_valid is None else (self.branches_covered or 0, self.branches_valid)

    @property
    def line_rate(self) -> float:
        return percentage(*self.lines)

    @property
    def total_rate(self) -> float:
        """Lines and branches together, as coverage.py reports them."""
        covered, valid = self.branches or (0, 0)
        return percentage(self.lines_covered + covered, self.lines_valid + valid)


class FileLines(NamedTuple):
    """One file's statements by first line. `hidden` ones never ran, and a pragma or a new setting excludes them."""

    covered: frozenset[int]
    missing: frozenset[int]
    hidden: frozenset[int] = frozenset()


class FileTally(NamedTuple):
    """All that one file adds to a pytest tier's coverage, in a form that shards can be joined in."""

    covered: frozenset[int]
    missing: frozenset[int]
    behind_pragma: frozenset[int]
    newly_hidden: frozenset[int]  # never ran, and the baseline's coverage settings would count them
    branches: int
    missed_branches: frozenset[tuple[int, int]]
    counted: bool  # False for a file that matters only where the change touches it


class CoverageScope(NamedTuple):
    """The coverage.py settings that decide what is counted."""

    source: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


class Size(NamedTuple):
    raw: int
    gzipped: int


class Build(NamedTuple):
    """`critical` is keyed by the protocol's glob, since bundlers put hashes in file names."""

    seconds: float
    files: int | None
    size: int | None
    critical: Mapping[str, Size]

    def sizes(self) -> dict[str, int]:
        """Every size that is judged, by the name that a finding gives it."""
        sizes = {} if self.size is None else {"all artifacts": self.size}
        for name, size in sorted(self.critical.items()):
            sizes |= {name: size.raw, f"{name} gzipped": size.gzipped}
        return sizes


def percentage(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 100.0


def coverage_loss(before: tuple[int, int], now: tuple[int, int]) -> float:
    """In points, from (covered, valid) pairs. Deleting covered code lowers the rate, but is no loss."""
    added = (now[1] - now[0]) - (before[1] - before[0])
    return min(percentage(*before) - percentage(*now), 100 * added / now[1] if now[1] else 0)
