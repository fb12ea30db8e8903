"""The plain output of `cargo test`. With stderr included, tests are named by their target too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ...hookspecs import hookimpl
from ...model.results import ReportedCase, Status
from ..reader import CaseReader
from ..report import Report

_START = r"running \d+ tests?\s*$"
_TARGET = re.compile(r"\s+Running (?:unittests )?(?>(.+?) \()(?:.*[/\\])?+(.+?)-[0-9a-f]{16}(?:\.exe)?\)$")
_DOCTESTS = re.compile(r"\s+Doc-tests (\S+)$")
_TEST = re.compile(r"test (.+?)(?: - (?:should panic|compile fail|compile))?(?<! ) ++\.\.\.(?: (.*))?$")
_SUMMARY = re.compile(r"test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured")
_CAPTURED = re.compile(r"---- (.+) stdout ----$")
_PANIC = re.compile(r"thread (?>.*? panicked at )(.+):(\d+):\d+:$")
_DOCTEST_LINE = re.compile(r" \(line \d+\)")


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("cargo test", lambda report: report.has_line(_START), _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    lines = report.lines()
    suite = ""
    for line in lines:
        if target := _TARGET.match(line):
            suite = f"{target[2]} ({target[1]})".replace("\\", "/")
        elif doctests := _DOCTESTS.match(line):
            suite = f"{doctests[1]} (doc)"
        elif re.match(_START, line):
            # Tests end in any order, and a doctest's line moves with each edit above it.
            for case in sorted(_binary(report, suite, lines), key=lambda case: (len(case.name), case.name)):
                yield case._replace(name=_DOCTEST_LINE.sub("", case.name))


def _binary(report: Report, suite: str, lines: Iterator[str]) -> Iterable[ReportedCase]:
    """One test binary's cases. Output can come between a name and its result, so the closing list decides."""
    cases: dict[str, ReportedCase] = {}
    listed: list[str] | None = None
    speaker, panicked = "", False
    for line in lines:
        if summary := _SUMMARY.match(line):
            break
        if line in ("failures:", "successes:"):
            listed = []
        elif listed is None:
            if test := _TEST.match(line):
                status: Status = "skipped" if re.match("ignored(,|$)", test[2] or "") else "passed"
                cases[test[1]] = ReportedCase(suite, test[1], status)
        elif captured := _CAPTURED.match(line):
            speaker, panicked = captured[1], False
        elif speaker in cases and (panic := _PANIC.match(line)):
            cases[speaker] = cases[speaker]._replace(message="", file=panic[1], line=int(panic[2]))
            panicked = True
        elif line.startswith("    ") and line[4:] in cases:
            listed.append(line[4:])
        elif panicked and line and not line.startswith(("note:", "stack backtrace:")):
            cases[speaker] = cases[speaker]._replace(message=f"{cases[speaker].message[:500]} {line}")
        else:
            panicked = False
    else:
        raise report.unfinished("a test binary ended without its result")
    _, failed, ignored, _ = stated = [int(count) for count in summary.groups()]
    for name in (listed or []) if failed else []:
        cases[name] = cases[name]._replace(status="failed")
    statuses = [case.status for case in cases.values()]
    if (len(cases), statuses.count("failed"), statuses.count("skipped")) != (sum(stated), failed, ignored):
        raise report.error("does not name each test that it counts", "run cargo test without --quiet or --nocapture")
    return cases.values()
