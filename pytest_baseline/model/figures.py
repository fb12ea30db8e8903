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
    def line_rate(self) -> float:
        return percentage(self.lines_covered, self.lines_valid)


class FileLines(NamedTuple):
    """One file's statements by first line. `hidden` ones never ran, and a pragma or a new setting excludes them."""

    covered: frozenset[int]
    missing: frozenset[int]
    hidden: frozenset[int] = frozenset()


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


def percentage(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 100.0
