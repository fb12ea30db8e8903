"""A test must not check less than it did."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding
from ..model.situation import Situation


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        for function, how, versions in view.suite.weakened:
            yield Finding("test_weakened", view.name, function, f"the test {how}", **versions._asdict())
