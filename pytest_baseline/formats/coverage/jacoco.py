"""JaCoCo's XML, which Kover writes too."""

from __future__ import annotations

from collections.abc import Iterator

from ...hookspecs import hookimpl
from ...model.figures import Coverage
from ..reader import CoverageReader, CoveredFile, Tally
from ..report import Report
from ..xmlstream import Element, name_of


@hookimpl
def baseline_report_reader() -> CoverageReader:
    return CoverageReader("JaCoCo", lambda report: report.root == "report", _read)


def _read(report: Report) -> Iterator[CoveredFile | Coverage]:
    totals: dict[str | None, Tally] = {}
    for element in report.elements("sourcefile", "counter"):
        parent = next(element.iterancestors())
        if name_of(element) == "sourcefile":
            yield _file(element, parent.get("name", ""))
        elif name_of(parent) == "report":  # the counters repeat at every level
            totals[element.get("type")] = _tally(element, "covered", "missed")
    if "LINE" in totals:
        yield Coverage(*totals["LINE"], *totals.get("BRANCH", (0, 0)))


def _file(source: Element, package: str) -> CoveredFile:
    lines = {int(line.attrib["nr"]): line for line in source.iterfind("line")}
    return CoveredFile(
        f"{package}/{source.get('name')}".lstrip("/"),
        {number: _tally(line, "ci", "mi")[0] > 0 for number, line in lines.items()},
        {number: tally for number, line in lines.items() if (tally := _tally(line, "cb", "mb"))[1]},
    )


def _tally(element: Element, covered: str, missed: str) -> Tally:
    count = int(element.get(covered, 0))
    return count, count + int(element.get(missed, 0))
