"""`check`: `eval` for the inner loop. This is on the cached path."""

from __future__ import annotations

from .freshness import last_verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .request import Request
    from .signals import Signal


def cached(start: str) -> Signal | None:
    record, stale = last_verdict(start)
    if record is None or stale or not record["reusable"]:
        return None
    return {**record["signal"], "cached": True, "updated": False}


def measure(start: str, request: Request) -> Signal:
    from .evaluate import evaluate

    return evaluate(start, request, may_write=False)
