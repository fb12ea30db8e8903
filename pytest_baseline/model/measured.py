"""The results of running things, in the form in which they are kept for later or sent from another machine."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .change import Replay, Timing
from .snapshot import TierRun


class Measured(NamedTuple):
    """All that a tier's processes gave. A replay of None has not been done."""

    run: TierRun
    replay: Replay | None = None
    timing: Timing | None = None


class Saved(NamedTuple):
    """What one CI job measured."""

    content: str  # a digest of the files that it ran on
    reference: str | None
    shard: tuple[int, int] | None
    tiers: Mapping[str, Measured]
