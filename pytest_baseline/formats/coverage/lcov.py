"""LCOV tracefiles. A file may have several records, one for each test."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from ...hookspecs import hookimpl
from ..reader import WHOLE_FILE, CoverageReader, CoveredFile, Tally
from ..report import Report


@hookimpl
def baseline_report_reader() -> CoverageReader:
    return CoverageReader("LCOV", lambda report: report.has_line("SF:|TN:"), _read)


def _read(report: Report) -> Iterator[CoveredFile]:
    lines = report.lines()
    for line in lines:
        if line.startswith("SF:"):
            yield _record(report, line.removeprefix("SF:"), lines)


def _record(report: Report, path: str, lines: Iterator[str]) -> CoveredFile:
    branches: dict[Hashable, Tally] = {}
    file = CoveredFile(path, branches=branches)
    stated = {}
    for line in lines:
        key, _, value = line.partition(":")
        if key == "DA":
            number, hits = value.split(",")[:2]
            file.mark(int(number), float(hits) > 0)
        elif key == "BRDA":
            where, _, taken = value.rpartition(",")
            place = tuple(where.split(",", 2))
            branches[place] = max(branches.get(place, (0, 1)), (int(taken != "-" and float(taken) > 0), 1))
        elif key in ("LH", "LF", "BRH", "BRF"):
            stated[key] = int(value)
        elif key == "SF":
            break
        elif key == "end_of_record":
            if not file.lines:  # llvm-cov --summary-only
                file.statements = {WHOLE_FILE: (stated.get("LH", 0), stated.get("LF", 0))}
            if not branches:
                branches[WHOLE_FILE] = stated.get("BRH", 0), stated.get("BRF", 0)
            return file
    raise report.cut_off(f"the record of {path} has no end")
