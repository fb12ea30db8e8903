"""Clears what killed gates left in `.baseline/`, once no living gate can still be using it."""

from __future__ import annotations

import os
import time
from contextlib import suppress

from . import local

RUNS = "runs"
_ABANDONED_SECONDS = 24 * 3600


def sweep(root: str) -> None:
    with suppress(OSError):
        parts = [entry for entry in os.scandir(local.folder(root)) if entry.name.endswith(".part")]
        for entry in (*parts, *os.scandir(local.subfolder(root, RUNS))):
            if time.time() - entry.stat(follow_symlinks=False).st_mtime > _ABANDONED_SECONDS:
                local.discard(entry.path)
