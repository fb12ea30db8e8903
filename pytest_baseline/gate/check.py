"""`check`: `eval` for the inner loop. This is on the cached path."""

from __future__ import annotations

from ..model.errors import GateError
from .binding.freshness import last_verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .request import Request
    from .signals import Signal


def cached(start: str, *, affected: bool = False, doubted: Callable[[], object] = lambda: None) -> Signal | None:
    record, stale = last_verdict(start, doubted)
    if record is None or stale or not record["reusable_in_part" if affected else "reusable"]:
        return None
    return {**record["signal"], "cached": True, "updated": False}


def measure(start: str, request: Request) -> Signal:
    from ..measure.tiers import in_ci
    from .evaluate import evaluate

    if request.affected and in_ci():
        raise GateError("--affected gives a partial verdict, which never satisfies CI; run `eval` there")
    return evaluate(start, request._replace(reuse=True), may_write=False)
