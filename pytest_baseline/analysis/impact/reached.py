"""The tests that were seen to run, or to read, what changed in a file."""

from __future__ import annotations

import re

from .outline import Outline, outline
from .touch_map import EVERYONE, TouchMap

_IDLE = re.compile(rb"\s*(#|$|import |from \S+ import )")


def reached_by(touches: TouchMap, path: str, old: bytes | None, new: bytes | None) -> list[str]:
    keys = [f"file {path}"]
    if path.endswith(".py") and new and (after := outline(new)):
        before = outline(old or b"")
        same = {(unit.name, unit.digest) for unit in before.units} if before else set()
        edited = [unit for unit in after.units if (unit.name, unit.digest) not in same]
        # A constant or a signature can matter to any function of the file.
        whole = not (before and edited) or not _frame(old or b"", before, after) <= _frame(new, after, before)
        keys += [f"code {path}::{unit.name}" for unit in (after.units if whole else edited)]
    reached = touches.spread(dict.fromkeys(keys, ""))
    return sorted(touches.tests if EVERYONE in reached else touches.touching(reached))


def _frame(source: bytes, own: Outline, other: Outline) -> set[bytes]:
    """The lines outside function bodies, less imports, comments and the functions that the other side lacks."""
    shared = {unit.name for unit in other.units}
    spans = [(unit.first if unit.name in shared else unit.start, unit.last) for unit in own.units]
    inside = {number for first, last in spans for number in range(first, last + 1)}
    return {line for number, line in enumerate(source.splitlines(), 1) if not (number in inside or _IDLE.match(line))}
