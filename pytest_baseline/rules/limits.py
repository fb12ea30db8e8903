"""Turns a figure that is worse than its threshold allows into a finding."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..model.finding import Finding
from ..model.protocol import Severity
from ..model.situation import TierView

# An accepted figure may drift by this share of its threshold, so that one more byte needs no second acceptance.
DRIFT = 0.1


def past(loss: float, limit: float) -> bool:
    """A loss of exactly the threshold is allowed, whatever floating point makes of it."""
    return round(loss, 9) > limit


def growth(before: float, now: float) -> float:
    return 100 * (now - before) / before if before else math.inf if now else 0


def beyond(
    view: TierView,
    metric: str,
    subject: str,
    message: str,
    *,
    before: float,
    now: float,
    loss: float,
    slack: float,
    comparable: bool = True,
) -> Iterator[Finding]:
    """`loss` is in the threshold's unit, and `slack` in the figure's. What is not comparable is only noted."""
    if past(loss, limit := view.limit(metric)):
        severity: Severity | None = None if comparable else "NOTE"
        before, now = round(before, 2), round(now, 2)
        yield Finding(metric, view.name, subject, message, severity, before, now, limit, slack=slack)
