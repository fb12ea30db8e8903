"""The digests of test functions' source, remembered by content, so that an update parses only what has changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ...analysis import functions
from ...model.baseline import Baseline
from ...model.protocol import Tier
from ...model.results import file_of
from ...store import local
from ...store.tree import Tree, digest_of

if TYPE_CHECKING:
    from ..observing.observation import Observation

_NAME = "bodies"


class KnownBodies:
    def __init__(self, root: Path, tree: Tree) -> None:
        self._root, self._files = root, tree.files
        self._known: dict[bytes, Mapping[str, str]] = local.load(str(root), _NAME) or {}
        self._saved = set(self._known)
        self._used: set[bytes] = set()

    def of(self, path: str) -> Mapping[str, str]:
        key = self._files[path].digest if path in self._files else b""
        if key not in self._known:
            source = b""
            with suppress(OSError):
                source = (self._root / path).read_bytes() if (self._root / path).is_file() else b""
            if key not in (digest_of(source, executable=False), digest_of(source, executable=True)):
                return functions.bodies(source)  # it is ignored, or no longer as it was scanned
            self._known[key] = functions.bodies(source)
        self._used.add(key)
        return self._known[key]

    def learn(self, baseline: Baseline, tiers: Iterable[Tier]) -> None:
        """A fresh clone has every test file to parse, which can be done while the tests run."""
        for tier in (tier for tier in tiers if tier.pytest is not None):
            files = {file_of(test) for marks in baseline.tiers.get(tier.name, {}).values() for test in marks.inventory}
            for path in map(tier.from_root, files):
                if path in self._files and path.endswith(".py"):
                    self.of(path)

    def save(self) -> None:
        if self._used != self._saved:
            local.save(str(self._root), _NAME, {key: self._known[key] for key in self._used})


@contextmanager
def bodies_of(observation: Observation) -> Iterator[Callable[[str], Mapping[str, str]]]:
    known = observation.bodies or KnownBodies(observation.project.root, observation.before)
    yield known.of
    known.save()
    observation.bodies = None  # a large suite's take much memory
