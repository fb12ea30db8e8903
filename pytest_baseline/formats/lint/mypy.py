"""The lines of `mypy --output json`. Notes are not findings."""

from __future__ import annotations

import json
from collections.abc import Iterator

from ...hookspecs import hookimpl
from ..reader import LintReader
from ..report import Report


@hookimpl
def baseline_report_reader() -> LintReader:
    return LintReader("mypy JSON", lambda report: report.has_keys("file", "hint", "code", "severity"), _read)


def _read(report: Report) -> Iterator[str]:
    for finding in map(json.loads, filter(None, report.lines())):
        if finding["severity"] != "note":
            yield str(finding["code"] or "")
