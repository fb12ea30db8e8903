"""The last verdict, with all that it depended on. This is on the cached path, so it imports next to nothing."""

from __future__ import annotations

import os
import sys
import time
import zlib

from . import local
from .stamps import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from .stamps import Stamp

NAME = "verdict"
LIFETIME_SECONDS = 3600

_STEERING = ("PYTEST_", "PYTHON", "COVERAGE_", "NODE_", "GO", "CARGO_", "RUST", "JAVA_", "DOTNET_", "MIX_")
_NATIVE = ("CI", "TZ", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "LD_PRELOAD")  # read where the probe cannot see it
_ALL = "*"  # `probe/inputs.py` notes this for code that goes through the whole environment
# These differ from shell to shell, or between `pytest --baseline-eval` and the CLI, and decide no test.
_VOLATILE = (
    *("_", "PWD", "OLDPWD", "SHLVL", "COLUMNS", "LINES", "TERM", "BASELINE_RUN_ID", "PYTHONUNBUFFERED"),
    *("PYTEST_VERSION", "PYTEST_CURRENT_TEST", "PYTHONDONTWRITEBYTECODE"),
)


def load(root: str) -> dict[str, Any] | None:
    """The keys are written by `gate/binding/sealing.py`."""
    seal: dict[str, Any] | None = local.load(root, NAME)
    return seal


def environment(read: Collection[str]) -> dict[str, int]:
    """Checksums, never values, of the variables that steer test runners or that the run read."""
    return {
        name: checksum(name)
        for name in os.environ
        if (name in read or _ALL in read or name in _NATIVE or name.startswith(_STEERING)) and name not in _VOLATILE
    }


def checksum(variable: str) -> int:
    return zlib.crc32(os.fsencode(os.environ[variable]))


def outside_change(seal: dict[str, Any]) -> str:
    """What, other than the tree, has ended the verdict; "" if nothing has."""
    if seal["spoiled"]:
        return str(seal["spoiled"])
    if not 0 <= time.time() - seal["time"] < LIFETIME_SECONDS:
        return "it is over an hour old"
    if seal["prefix"] != sys.prefix:
        return "it comes from another Python environment"
    if changed := environment(seal["variables"]).items() ^ seal["environment"].items():
        return f"the variable {min(changed)[0]} has changed"
    path = first_touched("", seal["outside"])
    return f"{path} has changed" if path else ""


def untouched(root: str, seal: dict[str, Any]) -> bool:
    """True proves that the tree and the reference revision are as they were. False proves nothing."""
    return seal["inside"] is not None and first_touched(root + os.sep, seal["inside"]) is None


def first_touched(prefix: str, stamps: dict[str, Stamp]) -> str | None:
    """None if there is none, since the root's own path is the empty string."""
    for path, taken in stamps.items():
        if stamp(prefix + path) != taken:
            return path
    return None
