"""The project's own Python, for a gate that was started from elsewhere. This is on the cached path."""

from __future__ import annotations

import os

from ..model.names import LOCAL

REMEMBERED = os.path.join(LOCAL, "interpreter")
ARGUMENTS = ("-P", "-m", "pytest_baseline")  # -P: no module in the current folder stands in for one of ours


def own_interpreter(root: str) -> str | None:
    """The nearest one that holds pytest-baseline. agents/run.sh looks in the same order."""
    scripts, suffix = ("Scripts", ".exe") if os.name == "nt" else ("bin", "")
    for name in (".venv", "venv", ".env", "env"):
        if os.path.isfile(os.path.join(root, name, scripts, f"pytest-baseline{suffix}")):
            return os.path.join(root, name, scripts, f"python{suffix}")
    try:
        with open(os.path.join(root, REMEMBERED), "rb") as file:
            python = os.fsdecode(file.readline().rstrip(b"\n"))
    except OSError:
        return None
    return python if os.path.isfile(python) else None
