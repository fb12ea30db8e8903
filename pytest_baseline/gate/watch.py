"""`check --watch`: a verdict after each edit, from processes that are warm by then."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator

from ..store import local, seal, tree
from . import check
from .binding.scanning import inside, scan
from .project import Project
from .request import Request
from .signals import Signal, attempt
from .warmth import warm_up

_PAUSE_SECONDS = 0.005
_IDLE_SHARE = 0.05  # of one core, at most, goes into looking for edits


def verdicts(start: str, request: Request) -> Iterator[Signal]:
    """Goes on until it is interrupted. An error, such as a broken protocol, waits for an edit like any verdict."""
    before, _ = _look(start)
    earlier: set[str] = set()
    repeated = False
    while True:
        yield (signal := attempt(lambda: _verdict(start, request), interruptible=True))
        warm_up(start)
        judged, stamps = _look(start)
        meanwhile = set(() if signal["tree"] == judged.id else before.differences(judged))
        # Tests that write into the tree would never let it rest, so what may be their work earns one more run at most.
        repeated = not (repeated or meanwhile <= earlier)
        if repeated or any(path.endswith(tree.CODE) for path in meanwhile):
            before = judged
        else:
            before = _next_edit(start, judged, stamps)
        earlier = meanwhile


def _verdict(start: str, request: Request) -> Signal:
    known = None if request.tiers else check.cached(start, affected=request.affected)
    return known or check.measure(start, request)


def _look(start: str) -> tuple[tree.Tree, dict[str, object]]:
    project = Project.at(start)
    local.folder(str(project.root))
    project.tolerate_broken_protocol()
    found = scan(project)
    return found, {"inside": inside(found)}


def _next_edit(start: str, judged: tree.Tree, stamps: dict[str, object]) -> tree.Tree:
    root = os.fspath(Project.at(start).root)
    while True:
        began = time.perf_counter()
        if not seal.untouched(root, stamps):
            now, stamps = _look(start)
            if now.id != judged.id:
                return now
        time.sleep(max(_PAUSE_SECONDS, (time.perf_counter() - began) / _IDLE_SHARE))
