"""Checkstyle XML, which golangci-lint, ktlint, PHP_CodeSniffer and others write too."""

from __future__ import annotations

from collections.abc import Iterator

from ...hookspecs import hookimpl
from ..reader import LintReader
from ..report import Report
from ..xmlstream import name_of


@hookimpl
def baseline_report_reader() -> LintReader:
    return LintReader("Checkstyle", lambda report: report.root == "checkstyle", _read)


def _read(report: Report) -> Iterator[str]:
    for element in report.elements("error", "exception"):
        if name_of(element) == "exception":
            raise report.error("says that the linter crashed")
        if element.get("severity") != "ignore":
            yield element.get("source", "")
