"""A project's root and the gate's files in it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..model.baseline import Baseline
from ..model.errors import GateError
from ..model.names import BASELINE, PROTOCOL
from ..model.protocol import Protocol
from ..store import baseline_file, committed, protocol_file
from ..vcs.interface import Repository
from ..vcs.roots import find_root


def strays(files: Iterable[str]) -> list[str]:
    """Files with the gate's names below the root. Only the root's count."""
    return [path for path in files if path.endswith((f"/{PROTOCOL}", f"/{BASELINE}"))]


@dataclass
class Project:
    """Each file is read once, when it is first needed."""

    root: Path
    start: Path

    @classmethod
    def at(cls, start: str) -> Project:
        return cls(Path(find_root(os.path.realpath(start))), Path(os.path.realpath(start)))

    @cached_property
    def repository(self) -> Repository:
        from ..vcs.registry import repository

        return repository(self.root)

    @cached_property
    def ignored(self) -> Sequence[str]:
        return self.repository.ignored()

    @cached_property
    def protocol_text(self) -> bytes | None:
        return protocol_file.read(self.root)

    @cached_property
    def protocol(self) -> Protocol:
        if self.protocol_text is None:
            raise self._absent(PROTOCOL)
        protocol = protocol_file.parse(self.protocol_text)
        if not protocol.tiers:
            raise GateError(f"{PROTOCOL} has no toml block with tiers; `pytest-baseline init` adds one")
        for tier in protocol.tiers.values():
            committed.inside(self.root, tier.cwd)
        return protocol

    def tolerate_broken_protocol(self) -> str:
        """Goes on with an empty protocol if it cannot be read, since a scan needs one. Returns what is wrong."""
        try:
            self.protocol  # noqa: B018 (read now, and kept)
        except GateError as error:
            self.protocol = Protocol({})
            return str(error)
        return ""

    @property
    def has_tiers(self) -> bool:
        return self.protocol_text is not None and bool(protocol_file.parse(self.protocol_text).tiers)

    @cached_property
    def baseline_text(self) -> bytes | None:
        return baseline_file.read(self.root)

    @cached_property
    def baseline(self) -> Baseline:
        if self.baseline_text is None:
            raise self._absent(BASELINE)
        return baseline_file.parse(self.baseline_text)

    def _absent(self, name: str) -> GateError:
        if stray := next((path for path in strays(self.repository.files()) if path.endswith(name)), None):
            return GateError(f"{name} belongs at the root, {self.root}; move {stray} there")
        fix = "restore it from source control, or run `pytest-baseline init` if there never was one"
        return GateError(f"there is no {name} in {self.root}; {fix}")
