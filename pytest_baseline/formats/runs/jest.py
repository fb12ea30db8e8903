"""The output of `jest --json`, which Vitest's `json` reporter shares."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from ...hookspecs import hookimpl
from ...model.results import ReportedCase, Status
from ..reader import CaseReader, ReportedPart
from ..report import COLOUR, Report, seconds

_STATUS: Mapping[str, Status] = {
    "passed": "passed",
    **dict.fromkeys(("skipped", "pending", "todo", "disabled"), "skipped"),
}
_HEADING = "● Test suite failed to run "
_DETAILS = re.compile(r"\n *(?:at |(?:> +)?\d+ \|)")  # a stack, or an excerpt of the code


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("Jest JSON", lambda report: report.has_keys("numTotalTests", "numFailedTestSuites"), _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    run = report.document()
    if run.get("wasInterrupted"):
        raise report.unfinished("the run was interrupted")
    for file in run["testResults"]:
        path, tests = str(file["name"]), file["assertionResults"]
        for test in tests:
            yield ReportedCase(
                path,
                " > ".join(filter(None, [*test["ancestorTitles"], test["title"]])),
                _STATUS.get(test["status"], "failed"),
                seconds(str(test.get("duration"))) / 1000,
                _without_stack("".join((test.get("failureMessages") or [])[:1])),
                path,
                int((test.get("location") or {}).get("line") or 0),
                (test.get("invocations") or 1) > 1,
            )
        if file["status"] == "failed" and all(test["status"] != "failed" for test in tests):
            message = _without_stack(file.get("message") or "").removeprefix(_HEADING)
            if tests:  # a hook failed
                yield ReportedPart(path, "(file)", "error", message=message, file=path)
            else:
                yield ReportedCase("", path, "error", message=message, file=path)


def _without_stack(message: str) -> str:
    """Jest gives the expected and the received value after an empty line, where other tools' details begin."""
    return " ".join(_DETAILS.split(COLOUR.sub("", message), maxsplit=1)[0].split())
