"""Lets one gate at a time, in whichever worktree, run a tier that holds a port or a database."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..model.errors import GateError
from ..model.inventory import digest
from ..model.protocol import Tier
from .workspace import Workspace


@contextmanager
def turn(workspace: Workspace, tier: Tier) -> Iterator[None]:
    # By name alone: clones and worktrees of a project share no path, but they do share the machine's ports.
    folder = Path.home() / ".cache" / "pytest-baseline"
    lock = FileLock(folder / f"tier-{digest(tier.name)}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            workspace.progress(f"{tier.name}: waiting for another gate", 0, 0)
        except OSError as error:
            cause = f"the exclusive tier {tier.name} cannot take its lock in {folder} ({error.strerror})"
            raise GateError(f"{cause}; set HOME to a folder that can be written") from None
    try:
        yield
    finally:
        lock.release()
