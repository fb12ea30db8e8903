"""NUnit 2 and 3, which Pester and Unity write too."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...hookspecs import hookimpl
from ...model.results import ReportedCase, Status
from ..reader import CaseReader, ReportedPart
from ..report import Report, seconds
from ..xmlstream import Element, name_of, text_at

_STATUS: Mapping[str, Status] = {
    **dict.fromkeys(("passed", "success", "warning", "true"), "passed"),
    **dict.fromkeys(("skipped", "ignored", "inconclusive"), "skipped"),
}


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("NUnit", lambda report: report.root in ("test-run", "test-results", "test-suite"), _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    for element in report.elements("test-case", "failure"):
        if name_of(element) == "test-case":
            yield _case(element)
            continue
        # A suite's other failures only repeat those of its cases.
        suite = next(element.iterancestors())
        if name_of(suite) == "test-suite" and suite.get("site") == "TearDown":
            yield ReportedPart(suite.get("name", ""), "(teardown)", "error", message=text_at(element, "message"))


def _case(element: Element) -> ReportedCase:
    name = element.get("name", "")  # NUnit 2 gives the full name here
    suite = element.get("fullname", name).removesuffix(name).removesuffix(".")
    time = seconds(element.get("duration") or element.get("time"))
    return ReportedCase(suite, name, _status(element), time, text_at(element, "failure", "message"))


def _status(element: Element) -> Status:
    if result := element.get("result") or element.get("success"):  # before 2.5 there is no `result`
        return _STATUS.get(result.lower(), "failed")
    if element.get("executed", "").lower() == "false":
        return "skipped"
    return "passed" if element.get("executed") and element.find("failure") is None else "failed"
