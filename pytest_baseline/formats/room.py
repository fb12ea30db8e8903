"""Bounds the memory that streamed reports take, since their size says little about it."""

from __future__ import annotations

import sys

MOST_BYTES = 1_000_000_000


class Refused(Exception):
    """Its arguments are the cause and the fix."""


class Room:
    """For all the reports of one kind in one tier, which are united."""

    def __init__(self) -> None:
        self._ceiling = _peak() + MOST_BYTES

    def check(self) -> None:
        if _peak() > self._ceiling:
            cause = f"needs more than {MOST_BYTES // 1_000_000:,} MB of memory"
            raise Refused(cause, "split the tier, or leave generated code out of the report")


def _peak() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
