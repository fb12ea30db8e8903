"""The Common Test Report Format."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...hookspecs import hookimpl
from ...model.results import ReportedCase, Status
from ..reader import CaseReader
from ..report import Report, seconds

_STATUS: Mapping[str, Status] = {"passed": "passed", "skipped": "skipped", "pending": "skipped", "other": "skipped"}


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("CTRF", lambda report: report.has_keys("results", "tests"), _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    for test in report.document()["results"]["tests"]:
        file = str(test.get("filePath") or "")
        suite = test.get("suite") or file
        yield ReportedCase(
            suite if isinstance(suite, str) else " > ".join(suite),
            str(test["name"]),
            _STATUS.get(test["status"], "failed"),
            seconds(str(test.get("duration"))) / 1000,
            str(test.get("message") or ""),
            file,
            int(test.get("line") or 0),
            bool(test.get("flaky")),
        )
