"""What Windows does differently, apart from ending processes, which is in `process.py` and `groups.py`."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn


def become(command: Sequence[str]) -> NoReturn:
    """On Windows `execv` would end this process at once, and whoever waits for it would read 0."""
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    else:
        os.execv(command[0], list(command))


def link(target: Path, source: Path) -> None:
    """Makes `source` appear at `target` without copying it. On Windows only a junction needs no privilege."""
    if sys.platform == "win32":
        from _winapi import CreateJunction

        if source.is_dir():
            CreateJunction(str(source), str(target))
        else:
            shutil.copy2(source, target)
    else:
        target.symlink_to(source)
