"""A manual tier is REVIEW until someone attests it, and again when the files that it covers change."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding
from ..model.situation import Situation


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        if view.tier.manual:
            yield Finding("manual", view.name, "manual check", view.tier.manual, evidence=view.run.covers)
