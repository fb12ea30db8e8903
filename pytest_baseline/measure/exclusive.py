"""Lets one gate at a time run what cannot be shared: a port or a database, or a tree's builds and reports."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..model.errors import GateError
from ..model.inventory import digest
from ..model.protocol import Tier
from ..store import local
from .workspace import Workspace


@contextmanager
def turn(workspace: Workspace, tier: Tier) -> Iterator[None]:
    # By name alone: clones and worktrees of a project share no path, but they do share the machine's ports.
    folder = Path.home() / ".cache" / "pytest-baseline"
    try:
        held = _wait(workspace, folder / f"tier-{digest(tier.name)}.lock", f"{tier.name}: waiting for another gate")
    except OSError as error:
        cause = f"the exclusive tier {tier.name} cannot take its lock in {folder} ({error.strerror})"
        raise GateError(f"{cause}; set HOME to a folder that can be written") from None
    with held:
        yield


def alone_in_tree(workspace: Workspace) -> AbstractContextManager[object]:
    return _wait(workspace, Path(local.place(str(workspace.root), "run-lock")), "waiting for another gate")


def _wait(workspace: Workspace, path: Path, activity: str) -> AbstractContextManager[object]:
    while True:
        try:
            return FileLock(path).acquire(timeout=0.5)
        except Timeout:
            workspace.progress(activity, 0, 0)
