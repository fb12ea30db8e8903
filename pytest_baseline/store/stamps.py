"""File stamps: a cheap proof that content has not changed. This is on the cached path.

A stamp holds the inode's change time, which no tool can set back, so an edit that keeps size and mtime still shows.
"""

from __future__ import annotations

import os
import sys

Stamp = tuple[int, int, int, int]
ABSENT = (0, 0, 0, 0)
UNTRUSTED = (-1, 0, 0, 0)  # equals no real stamp

_FINE_TICK_NS = 20_000_000
_COARSE_TICK_NS = 2_000_000_000


def stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return ABSENT
    changed = status.st_mtime_ns if sys.platform == "win32" else status.st_ctime_ns  # there, ctime is the creation
    return (max(changed, 1), status.st_mtime_ns, status.st_size, status.st_ino)


def settled(taken: Stamp, since_ns: int) -> Stamp:
    """A file changed within one clock tick of being looked at could change again and keep its stamp."""
    tick = _FINE_TICK_NS if taken[0] % 1_000_000_000 else _COARSE_TICK_NS
    return taken if taken[0] + tick < since_ns else UNTRUSTED
