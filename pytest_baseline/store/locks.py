"""Lets one gate at a time change a file that it first reads. The system frees the lock of a gate that dies."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from filelock import FileLock, Timeout

from ..model.errors import GateError
from . import local

WAIT_SECONDS = 60


def held(root: str) -> AbstractContextManager[None]:
    return held_at(local.place(root, "lock"), "this working tree")


@contextmanager
def held_at(path: str, guarded: str) -> Iterator[None]:
    try:
        with FileLock(path, timeout=WAIT_SECONDS):
            yield
    except Timeout:
        raise GateError(f"another gate has been writing to {guarded} for {WAIT_SECONDS} s; try again") from None
