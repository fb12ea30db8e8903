"""ESLint's `json` and `json-with-metadata`. A file that does not parse is one finding without a rule."""

from __future__ import annotations

from collections.abc import Iterator

from ...hookspecs import hookimpl
from ..reader import LintReader
from ..report import Report


@hookimpl
def baseline_report_reader() -> LintReader:
    return LintReader("ESLint JSON", lambda report: report.has_keys("filePath", "messages"), _read)


def _read(report: Report) -> Iterator[str]:
    document = report.document()
    for file in document["results"] if isinstance(document, dict) else document:
        for message in file["messages"]:
            yield str(message.get("ruleId") or "")
