"""Lets one gate at a time write the baseline or restore files. The system frees the lock of a gate that dies."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from ..model.errors import GateError
from . import local

WAIT_SECONDS = 60


@contextmanager
def held(root: str) -> Iterator[None]:
    try:
        with FileLock(local.place(root, "lock"), timeout=WAIT_SECONDS):
            yield
    except Timeout:
        raise GateError(f"another gate has been writing to this working tree for {WAIT_SECONDS} s; try again") from None
