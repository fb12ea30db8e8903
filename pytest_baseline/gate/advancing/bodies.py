"""The digests of test functions' source, remembered by content, so that an update parses only what has changed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ...analysis import functions
from ...store import local
from ..observing.observation import Observation
from .advance import Bodies

_NAME = "bodies"


@contextmanager
def bodies_of(observation: Observation) -> Iterator[Bodies]:
    root, files = str(observation.project.root), observation.before.files
    known, used = local.load(root, _NAME) or {}, {}

    def bodies(path: str) -> Mapping[str, str]:
        key = files[path].digest if path in files else None
        found: Mapping[str, str] = known.get(key) or functions.bodies(observation.past.diff.new(path) or b"")
        if key:
            used[key] = found
        return found

    yield bodies
    if used.keys() != known.keys():
        local.save(root, _NAME, used)
