"""Reads other tools' reports, told by their content. Readers are imported on first use: lxml is slow to load.

Each function raises `ReportError` for a report that is empty, cut off, too large, unknown or of another kind.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from ..model.errors import ReportError
from ..model.figures import Coverage, FileLines
from ..model.results import Results

if TYPE_CHECKING:
    from .report import Report


def read_tests(paths: Sequence[Path], *, base: Path, succeeded: bool) -> Results:
    """The outcomes in a tier's reports. `base` is its folder; `succeeded` says that its runner exited 0."""
    from .catalogue import read
    from .outcomes import collect
    from .reader import CaseReader

    return collect(chain.from_iterable(read(report, CaseReader) for report in _reports(paths, base)), base, succeeded)


def read_coverage(paths: Sequence[Path], *, base: Path) -> tuple[Coverage, Mapping[str, FileLines]]:
    """The totals of the reports, united by line, and the lines of each file that they detail."""
    from .catalogue import read
    from .reader import CoverageReader
    from .union import unite

    coverage, files = unite((read(report, CoverageReader) for report in _reports(paths, base)), base)
    if not coverage.lines_valid:
        raise ReportError(f"{_names(paths)} measures no lines; check which files the coverage tool includes")
    if coverage.lines_covered > coverage.lines_valid or not all(0 <= (count or 0) < 1e12 for count in coverage):
        raise ReportError(f"{_names(paths)} has totals that cannot be true; check what wrote it")
    return coverage, files


def read_lint(paths: Sequence[Path], *, succeeded: bool) -> Mapping[str, int]:
    """Findings by rule. `succeeded` says that the linter exited 0."""
    from .catalogue import read
    from .reader import LintReader

    counts: Counter[str] = Counter()
    for report in _reports(paths, None):
        # A clean mypy writes one line break. A redirect that nothing wrote to leaves no bytes at all.
        if not (succeeded and report.head.isspace()):
            counts.update(read(report, LintReader))
    if not counts and not succeeded:
        raise ReportError(f"{_names(paths)} has no findings, yet the linter failed; run it to see why")
    return dict(sorted(counts.items()))


def _reports(paths: Sequence[Path], base: Path | None) -> Iterator[Report]:
    from .report import Report
    from .room import Room

    room = Room()
    return (Report(path, base, room) for path in paths)


def _names(paths: Sequence[Path]) -> str:
    return ", ".join(map(str, paths))
