"""A tree whose history the gate cannot read: no source control, or a system known only by its root."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.change import Kind
from .roots import system_at
from .walk import Walk, walk


class Plain:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.name = system_at(str(root)) or "none"

    @cached_property
    def _walk(self) -> Walk:
        return walk(self.root)

    def files(self) -> Sequence[str]:
        return self._walk.files

    def ignored(self) -> Sequence[str]:
        return walk(self.root).ignored

    def revision(self) -> None:
        return None

    def reference(self, target: str | None = None) -> None:
        return None

    def changed(self, revision: str) -> Mapping[str, Kind]:
        return dict.fromkeys(self.files(), "added")

    def read(self, revision: str, paths: Sequence[str]) -> Mapping[str, bytes]:
        return {}

    def listing(self, revision: str, folder: str) -> Sequence[str]:
        return []

    def history(self, path: str, limit: int) -> Sequence[str]:
        return []

    def state_paths(self) -> Sequence[Path]:
        return self._walk.ignore_files


@hookimpl(trylast=True)
def baseline_repository(root: Path) -> Plain:
    return Plain(root)
