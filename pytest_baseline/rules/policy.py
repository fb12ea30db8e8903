"""The protocol must not ask for less than it did when the baseline was recorded."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding
from ..model.inventory import digest
from ..model.names import PROTOCOL
from ..model.situation import Situation
from .loosening import looser_policy, looser_settings


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    baseline, protocol = situation.baseline, situation.protocol
    if baseline.imported is not None and not situation.ruling:
        return
    found = [
        *looser_policy(baseline.policy, protocol.policy),
        *looser_settings(baseline.settings, protocol.settings(), any_command=bool(situation.ruling)),
    ]
    for tier, subject, message, old, new in found:
        yield Finding("policy_loosened", tier, subject, message, evidence=digest(new), file=PROTOCOL, old=old, new=new)
