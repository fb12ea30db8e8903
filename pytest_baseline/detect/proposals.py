"""The proposals that every stack makes in the same words."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.proposal import Proposal, Question
from ..model.protocol import Tier


def unavailable(tier: Tier, cause: str) -> Proposal:
    """A project gets no tier whose commands could not run."""
    note = f"The tier {tier.name} is left out: {cause}. Once that is fixed, `init --dry-run` shows what to add."
    return Proposal(notes=(note,))


def by_exit_code(tier: Tier, cause: str) -> Proposal:
    """A tier that works as it is, and that a report would let the gate judge test by test."""
    ask = f"{cause}, so only the exit code of `{tier.test}` counts. If it does write a test report, where?"
    return Proposal((tier,), (Question(tier.name, "test_report", ask),))


def merged(proposals: Sequence[Proposal]) -> Proposal:
    return Proposal(
        tuple(tier for proposal in proposals for tier in proposal.tiers),
        tuple(question for proposal in proposals for question in proposal.questions),
        tuple(note for proposal in proposals for note in proposal.notes),
    )
