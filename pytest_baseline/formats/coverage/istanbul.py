"""Istanbul's `json-summary`, which has totals for each file and no lines."""

from __future__ import annotations

from collections.abc import Iterator

from ...hookspecs import hookimpl
from ...model.figures import Coverage
from ..reader import WHOLE_FILE, CoverageReader, CoveredFile
from ..report import Report


@hookimpl
def baseline_report_reader() -> CoverageReader:
    return CoverageReader("Istanbul json-summary", lambda report: report.has_keys("total", "lines", "covered"), _read)


def _read(report: Report) -> Iterator[CoveredFile | Coverage]:
    for path, figures in report.document().items():
        lines, branches = ((int(figures[key]["covered"]), int(figures[key]["total"])) for key in ("lines", "branches"))
        if path == "total":
            yield Coverage(*lines, *branches)
        else:
            yield CoveredFile(path, branches={WHOLE_FILE: branches}, statements={WHOLE_FILE: lines})
