"""Visual Studio's TRX, as `dotnet test --logger trx` writes it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...hookspecs import hookimpl
from ...model.results import ReportedCase, Status
from ..reader import CaseReader, ReportedPart
from ..report import Report, seconds
from ..xmlstream import Element, name_of, text_at

_STATUS: Mapping[str, Status] = {
    **dict.fromkeys(("Passed", "PassedButRunAborted", "Completed", "Warning"), "passed"),
    **dict.fromkeys(("NotExecuted", "Inconclusive", "Pending"), "skipped"),
}


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("TRX", lambda report: report.root == "TestRun", _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    classes: dict[str | None, str] = {}  # the definitions may come after the results
    results = []
    for element in report.elements("UnitTestResult", "TestMethod", "Counters"):
        parent = next(element.iterancestors())
        if name_of(element) == "TestMethod":
            classes[parent.get("id")] = element.get("className", "").partition(", ")[0]  # less the assembly's version
        elif name_of(element) == "Counters":
            if parent.get("outcome") in ("Aborted", "Timeout"):
                raise report.unfinished("the run was aborted")
        elif case := _case(element):
            results.append((element.get("testId"), case))
    for test, case in results:
        suite = classes.get(test, "")
        yield type(case)(suite, case.name.removeprefix(f"{suite}."), *case[2:])


def _case(result: Element) -> ReportedCase | None:
    status = _status(result)
    rows = [_status(row) for row in result.iterfind("{*}InnerResults/{*}UnitTestResult")]
    if rows and (status != "failed" or "failed" in rows):
        return None
    clock = reversed(result.get("duration", "").split(":"))
    time = sum(seconds(part) * unit for part, unit in zip(clock, (1, 60, 3600), strict=False))
    message = text_at(result, "Output", "ErrorInfo", "Message")
    return (ReportedPart if rows else ReportedCase)("", result.get("testName", ""), status, time, message)


def _status(result: Element) -> Status:
    return _STATUS.get(result.get("outcome", ""), "failed")
