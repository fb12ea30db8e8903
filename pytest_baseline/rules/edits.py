"""The baseline must not be looser than the reference revision's, unless an update explains it."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.baseline import Baseline
from ..model.finding import Finding
from ..model.inventory import digest
from ..model.names import BASELINE
from .loosening import looser_marks, looser_policy, looser_settings


def edits(earlier: Baseline | None, stored: Baseline) -> Iterator[Finding]:
    """Not behind the hook: what it finds decides which baseline the other rules are given."""
    if earlier is None or earlier is stored:
        return

    def finding(tier: str, subject: str, message: str, evidence: str) -> Finding:
        return Finding("baseline_edited", tier, subject, message, evidence=digest(evidence), file=BASELINE)

    carried_on = earlier.imported is not None and set(earlier.changelog) <= set(stored.changelog)
    if earlier.lineage != stored.lineage and not carried_on:
        yield finding("", "lineage", f"it was started afresh, in place of {earlier.id}", stored.lineage)
    elif stored.number < earlier.number:
        yield finding("", "number", f"it went back from {earlier.id} to {stored.id}", stored.id)
    elif earlier.imported is None and all(entry.automatic for entry in stored.entries_since(earlier)):
        automatic = bool(stored.entries_since(earlier))
        for loosening in (
            *looser_marks(earlier, stored, inventory=not automatic),
            *looser_policy(earlier.policy, stored.policy),
            *looser_settings(earlier.settings, stored.settings),
        ):
            message = f"{loosening.message}, with no update to explain it"
            yield finding(loosening.tier, loosening.subject, message, loosening.new)
