"""What the gate asks of source control. Paths are relative to the root, with forward slashes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from ..model.change import Kind


class Reference(NamedTuple):
    """The revision that a change is measured from."""

    revision: str
    on_default_branch: bool


class Repository(Protocol):
    name: str
    root: Path

    def files(self) -> Sequence[str]:
        """Tracked and untracked files that are not ignored, sorted. Some may be absent from the disk."""

    def ignored(self) -> Sequence[str]:
        """The topmost files and folders on disk that an ignore rule matches."""

    def revision(self) -> str | None:
        """The checked-out revision; None without history."""

    def reference(self, target: str | None = None) -> Reference | None:
        """The merge base with `target`, else the default reference revision; None without history.

        A target that cannot be found is a GateError that gives the command to fetch it.
        """

    def changed(self, revision: str) -> Mapping[str, Kind]:
        """How the working tree differs from `revision`, untracked files included. A move is two entries."""

    def read(self, revision: str, paths: Sequence[str]) -> Mapping[str, bytes]:
        """The content of those of `paths` that exist at `revision`."""

    def listing(self, revision: str, folder: str) -> Sequence[str]:
        """The files under `folder` at `revision`."""

    def history(self, path: str, limit: int) -> Sequence[str]:
        """The latest revisions that changed `path`, newest first."""

    def state_paths(self) -> Sequence[Path] | None:
        """Files and folders of which one is touched whenever `reference`, what is tracked or an ignore rule changes.

        They let a verdict or a scan be confirmed without starting a process. None where there are no such paths.
        """
