"""Ruff's `json` and `json-lines`. An empty list, from any linter, is read here."""

from __future__ import annotations

import json
from collections.abc import Iterator

from ...hookspecs import hookimpl
from ..reader import LintReader
from ..report import Report


@hookimpl
def baseline_report_reader() -> LintReader:
    return LintReader("Ruff JSON", _recognises, _read)


def _recognises(report: Report) -> bool:
    return "".join(report.head.split()) == "[]" or report.has_keys("code", "filename", "location")


def _read(report: Report) -> Iterator[str]:
    whole = report.head.lstrip().startswith("[")
    for finding in report.document() if whole else map(json.loads, filter(None, report.lines())):
        yield str(finding["code"] or "")
