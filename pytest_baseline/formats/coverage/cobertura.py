"""Cobertura XML, as coverage.py, Istanbul, coverlet, gcovr, tarpaulin and PHPUnit write it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator

from ...hookspecs import hookimpl
from ...model.figures import Coverage
from ..reader import CoverageReader, CoveredFile, Tally
from ..report import Report
from ..xmlstream import name_of

_CONDITIONS = re.compile(r"\((\d+)/(\d+)\)")
MAX_SOURCES = 1000  # each file is looked for in all of them


@hookimpl
def baseline_report_reader() -> CoverageReader:
    # Clover's root has the same name.
    return CoverageReader("Cobertura", lambda report: report.root == "coverage" and "<packages" in report.head, _read)


def _read(report: Report) -> Iterator[CoveredFile | Coverage]:
    roots: tuple[str, ...] = ()
    header = None
    for element in report.elements("source", "class"):
        header = element.getroottree().getroot()
        if name_of(element) == "source":
            roots += ((element.text or "").strip(),)
            if len(roots) > MAX_SOURCES:
                raise report.error(f"names more than {MAX_SOURCES:,} source folders", "split it")
            continue
        branches: dict[Hashable, Tally] = {}
        file = CoveredFile(str(element.attrib["filename"]), branches=branches, roots=roots)
        for line in element.iterfind("{*}lines/{*}line"):  # those under a method repeat these
            number = int(line.attrib["number"])
            file.mark(number, float(line.attrib["hits"]) > 0)
            if conditions := _CONDITIONS.search(line.get("condition-coverage", "")):
                branches[number] = int(conditions[1]), int(conditions[2])
        yield file
    if header is not None and header.get("lines-valid") and header.get("lines-covered"):
        taken, valid = header.get("branches-covered"), header.get("branches-valid")
        lines = int(header.attrib["lines-covered"]), int(header.attrib["lines-valid"])
        yield Coverage(*lines, int(taken), int(valid)) if taken and valid else Coverage(*lines)
