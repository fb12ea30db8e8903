"""xUnit.net's own XML."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...hookspecs import hookimpl
from ...model.results import ReportedCase, Status
from ..reader import CaseReader, ReportedPart
from ..report import Report, seconds
from ..xmlstream import name_of, text_at

_STATUS: Mapping[str | None, Status] = {"Pass": "passed", "Skip": "skipped", "NotRun": "skipped"}


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("xUnit.net", lambda report: report.root in ("assemblies", "assembly"), _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    for element in report.elements("test", "error"):
        suite, name = element.get("type", ""), element.get("name", "")
        message = text_at(element, "failure", "message")
        if name_of(element) == "error":  # a fixture's clean-up, or the runner itself
            yield ReportedPart(name, f"({suite})", "error", message=message)
        else:
            status = _STATUS.get(element.get("result"), "failed")
            yield ReportedCase(suite, name.removeprefix(f"{suite}."), status, seconds(element.get("time")), message)
