"""What the Mercurial, Subversion and Fossil adapters share.

These systems do not read the `.gitignore` by which `.baseline/`, caches and virtualenvs hide themselves, so the gate
walks the tree and applies both kinds of rule.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ..model.change import Kind
from .paths import is_file, on_disk, under
from .program import checked
from .walk import Walk


class Walked(ABC):
    def __init__(self, root: Path) -> None:
        self.root = root
        self._listings: dict[str, Collection[str]] = {}

    @abstractmethod
    def _survey(self) -> Walk:
        """The tree as it is now."""

    @abstractmethod
    def _list(self, revision: str) -> Collection[str]:
        """The files at `revision`."""

    @abstractmethod
    def _suspects(self, revision: str) -> Iterable[str]:
        """At least those files that are modified since `revision`."""

    @abstractmethod
    def _read(self, revision: str, paths: Sequence[str]) -> Mapping[str, bytes]:
        """The content of files that exist at `revision`."""

    def files(self) -> Sequence[str]:
        return self._files

    def ignored(self) -> Sequence[str]:
        return self._survey().ignored

    def changed(self, revision: str) -> Mapping[str, Kind]:
        old = set(self._at(revision))
        new = {path for path in self._files if is_file(self.root / path)}
        before = self.read(revision, sorted(new.intersection(self._suspects(revision))))
        changes: dict[str, Kind] = dict.fromkeys(new - old, "added")
        changes.update(dict.fromkeys(old - new, "deleted"))
        changes.update((path, "modified") for path, data in before.items() if data != on_disk(self.root / path))
        return dict(sorted(changes.items()))

    def read(self, revision: str, paths: Sequence[str]) -> Mapping[str, bytes]:
        present = sorted(set(paths).intersection(self._at(revision)))
        return self._read(revision, present) if present else {}

    def listing(self, revision: str, folder: str) -> Sequence[str]:
        return sorted(path for path in self._at(revision) if under(path, folder))

    def state_paths(self) -> Sequence[Path] | None:
        return None

    @cached_property
    def _files(self) -> Sequence[str]:
        return self._survey().files

    def _at(self, revision: str) -> Collection[str]:
        if revision not in self._listings:
            self._listings[revision] = self._list(checked(revision))
        return self._listings[revision]
