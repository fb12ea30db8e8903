"""Product code must not ask whether it is under test."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding
from ..model.situation import Situation


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for file, line, text, evidence in situation.change.test_aware:
        message = f"line {line} caters to the tests: {text}"
        yield Finding("test_aware_code", "", file, message, evidence=evidence, file=file, line=line, new=text)
