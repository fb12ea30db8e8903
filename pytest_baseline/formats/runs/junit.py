"""JUnit XML in its dialects. Header totals are often wrong, so only the cases count."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from ...hookspecs import hookimpl
from ...model.results import FAILING, ReportedCase, Status
from ..reader import CaseReader
from ..report import MAX_DEPTH, Report, seconds
from ..xmlstream import Element, name_of

# CTest, GoogleTest and behave may give the outcome by this attribute alone.
_BY_ATTRIBUTE: Mapping[str, Status] = {
    **dict.fromkeys(("disabled", "ignored", "notrun", "pending", "skipped", "untested"), "skipped"),
    **dict.fromkeys(("fail", "failed", "failure"), "failed"),
    **dict.fromkeys(("error", "errored"), "error"),
}
_KARMA_BROWSER = re.compile(r"[A-Za-z_ ]+\d+(?:[_.]\d+)+[_ ]\([^)]*\)\.?")
_RERUN_WINDOW = 1000  # under xdist, other workers' tests come between the attempts of one


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("JUnit XML", lambda report: report.root in ("testsuites", "testsuite"), _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    errors: list[ReportedCase] = []
    for parent, elements in groupby(_testcases(report, errors), key=Element.getparent):
        assert parent is not None
        path = _path(report, parent)
        file = parent.get("file")  # bun names its outermost suite by the file, which its classes leave out
        cases = _cases(elements, path, by_class=not (file and path.startswith(file)))
        if path == "pytest" or parent.getroottree().getroot().get("name") == "pytest tests":
            cases = _last_attempts(cases, parent.get("tests"))
        yield from cases
    yield from errors


def _testcases(report: Report, errors: list[ReportedCase]) -> Iterator[Element]:
    """Each case. A suite that could not start may hold an error of its own, which goes to `errors`."""
    for element in report.elements("testcase", "error"):
        if element.tag == "testcase" or name_of(element) == "testcase":
            yield element
        elif name_of(element.getparent()) == "testsuite":
            errors.append(ReportedCase(_path(report, element), "(suite)", "error", message=_message(element)))


def _path(report: Report, element: Element) -> str:
    if len(nodes := (element, *element.iterancestors())) > MAX_DEPTH:
        raise report.too_deep()
    suites = [node.get("name") for node in nodes if name_of(node) == "testsuite"]
    return " > ".join(filter(None, reversed(suites)))


def _message(problem: Element) -> str:
    message = problem.get("message", "")
    return (problem.text or message) if message in ("", "Failed") else message  # gotestsum says only "Failed"


def _cases(elements: Iterable[Element], enclosing: str, *, by_class: bool) -> Iterator[ReportedCase]:
    for element in elements:
        get = element.get
        name, classname = get("name", ""), get("classname", "")
        if classname == name:  # jest and CTest
            suite = get("file", "")
        elif classname in ("", "test") or not by_class:  # node:test gives every case the class "test"
            suite = enclosing
        else:
            suite = _without_browser(classname) if "(" in classname else classname
        status = _BY_ATTRIBUTE.get(get("status", "").lower(), "passed")
        time = seconds(get("time"))
        if len(element) or status != "passed":
            yield _with_outcome(element, suite, name.strip(), status, time)
        else:
            yield ReportedCase(suite, name.strip(), status, time)


def _with_outcome(element: Element, suite: str, name: str, status: Status, time: float) -> ReportedCase:
    problem, flaky = None, False
    for child in element:
        tag = name_of(child)
        if tag == "skipped":
            if child.get("type") == "todo":  # node:test adds the failure that was expected
                return ReportedCase(suite, name, "skipped", time)
            status = "skipped"
        elif tag in ("failure", "error") and problem is None:
            problem = child
        elif tag in ("flakyFailure", "flakyError"):
            flaky = True
    message = ""
    if problem is not None:
        status = "failed" if name_of(problem) == "failure" else "error"
        message = _message(problem)
    elif status not in FAILING:
        return ReportedCase(suite, name, status, time, flaky=flaky)
    file, line = element.get("file", ""), element.get("line", "")
    return ReportedCase(suite, name, status, time, message, file, int(line) if line.isdecimal() else 0)


def _without_browser(classname: str) -> str:
    """Karma starts each class with the browser's version and the operating system."""
    browser = _KARMA_BROWSER.match(classname)
    return classname[browser.end() :] if browser else classname


def _last_attempts(cases: Iterable[ReportedCase], declared: str | None) -> Iterator[ReportedCase]:
    """pytest-rerunfailures writes each failed attempt as a pass, and leaves it out of the header."""
    recent: dict[tuple[str, str], ReportedCase] = {}
    older: dict[tuple[str, str], ReportedCase] = {}
    attempts, seen = [], 0
    for seen, case in enumerate(cases, 1):
        key = case[:2]
        if earlier := recent.pop(key, None) or older.pop(key, None):
            if earlier.status == "passed":
                attempts.append(earlier)
                case = case._replace(flaky=True)
            else:
                yield earlier
        recent[key] = case
        if not seen % _RERUN_WINDOW:
            yield from older.values()
            older, recent = recent, {}
    yield from older.values()
    yield from recent.values()
    if declared == str(seen):
        yield from attempts
