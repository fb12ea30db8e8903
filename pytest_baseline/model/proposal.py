"""What `init` makes of a project before anything is written."""

from __future__ import annotations

from typing import NamedTuple

from .protocol import Tier


class Question(NamedTuple):
    """Something that the files do not tell. The answer is the value of `key` in the tier `tier`."""

    tier: str
    key: str
    text: str


class Proposal(NamedTuple):
    tiers: tuple[Tier, ...] = ()
    questions: tuple[Question, ...] = ()
    notes: tuple[str, ...] = ()
