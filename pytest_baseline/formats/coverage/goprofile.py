"""Go's cover profiles. They count statements, and repeat a block for each test binary."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from itertools import groupby

from ...hookspecs import hookimpl
from ..reader import CoverageReader, CoveredFile, Tally
from ..report import Report

_BLOCK = re.compile(r"(.+):(\d+)\.(\d+),(\d+)\.(\d+) (\d+) (\d+)")
_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)
_SPARE_LINES = 1_000_000  # real blocks span far fewer lines than it takes bytes to list them
_LONG_BLOCK = 100  # lines; it takes far more memory than its one line in the report


@hookimpl
def baseline_report_reader() -> CoverageReader:
    return CoverageReader("Go cover profile", lambda report: report.has_line("mode: (?:set|count|atomic)"), _read)


def _read(report: Report) -> Iterator[CoveredFile]:
    manifest = report.base / "go.mod"
    module = manifest.is_file() and _MODULE.search(manifest.read_text("utf-8-sig", "replace"))
    spare = _SPARE_LINES + report.path.stat().st_size
    for path, blocks in groupby(_blocks(report), key=lambda block: block[1]):
        statements: dict[Hashable, Tally] = {}
        file = CoveredFile(path.removeprefix(f"{module[1]}/") if module else path, statements=statements)
        for block in blocks:
            first, start, last, end, size, hits = map(int, block.groups()[1:])
            if (span := abs(last - first)) > _SPARE_LINES or (spare := spare - span) < 0:
                raise report.cut_off(f"its blocks span too many lines to be true, as in {path}")
            if span > _LONG_BLOCK:
                report.room.check()
            place = first, start, last, end
            statements[place] = max(statements.get(place, (0, size)), (size if hits else 0, size))
            for line in range(first, last + 1) if size else ():
                file.mark(line, hits > 0)
        yield file


def _blocks(report: Report) -> Iterator[re.Match[str]]:
    for number, line in enumerate(report.lines(), 1):
        if block := _BLOCK.fullmatch(line):
            yield block
        elif line and not line.startswith("mode: "):
            raise report.cut_off(f"line {number} is no block")
