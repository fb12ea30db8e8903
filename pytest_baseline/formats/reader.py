"""What a report format gives the `baseline_report_reader` hook."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from ..model.figures import Coverage
from ..model.results import ReportedCase
from .report import Report

Record = TypeVar("Record")
Tally = tuple[int, int]  # covered, valid
WHOLE_FILE = "whole file"  # the place of a figure that a summary gives for a file


class ReportedPart(ReportedCase):
    """A failure outside any leaf case, such as a parent's own assertion. It fails the run and is not counted."""


@dataclass
class CoveredFile:
    """One record of a source file. Records of the same file are united place by place."""

    path: str
    lines: dict[int, bool] = field(default_factory=dict)
    branches: Mapping[Hashable, Tally] = field(default_factory=dict)
    statements: Mapping[Hashable, Tally] = field(default_factory=dict)  # where the format does not count `lines`
    roots: tuple[str, ...] = ()  # folders that `path` may be relative to

    def mark(self, line: int, covered: bool) -> None:
        self.lines[line] = covered or self.lines.get(line, False)


@dataclass(frozen=True)
class Reader(Generic[Record]):
    """One format. `recognises` looks only at the report's head; `read` raises `report.error(...)` on bad input."""

    kind: ClassVar[str]
    name: str
    recognises: Callable[[Report], bool]
    read: Callable[[Report], Iterable[Record]]


class CaseReader(Reader[ReportedCase]):
    """Yields each leaf case."""

    kind = "test"


class CoverageReader(Reader[CoveredFile | Coverage]):
    """Yields each file, and the report's own totals if it has any."""

    kind = "coverage"


class LintReader(Reader[str]):
    """Yields the rule of each finding, or "" for one without."""

    kind = "lint"
