"""Ask an installed tool a question."""

from __future__ import annotations

import subprocess
from pathlib import Path


def answer(folder: Path, *command: str) -> str | None:
    """What the command prints; None if it is absent, fails or hangs."""
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=30, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.strip()
