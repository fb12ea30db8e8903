"""Where an install goes: one project, or the user's home."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from ..gate.installing import root_of
from .parts import NAME

OWN_FOLDER = f".agents/{NAME}"


class Place(NamedTuple):
    root: Path
    is_global: bool = False

    @classmethod
    def at(cls, start: str, *, is_global: bool) -> Place:
        return cls(Path.home(), True) if is_global else cls(root_of(start))

    def folder(self, name: str, variable: str) -> Path:
        """A host's folder, whose global one the user may have moved with `variable`."""
        moved = self.is_global and os.environ.get(variable)
        return Path(moved).absolute() if moved else self.root / name

    def name(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def may_write(self, path: Path) -> bool:
        """A project's links and its receipt come with a clone, and must not steer a write elsewhere."""
        return self.is_global or Path(os.path.realpath(path)).is_relative_to(self.root)
