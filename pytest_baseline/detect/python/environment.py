"""Find the environment in which a Python project's tests run."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ..layout import upward
from ..programs import answer

FOLDERS = (".venv", "venv", ".env", "env")
# Managers that keep environments outside the project: their lock file, and how to ask them where.
MANAGERS = {"poetry": ("poetry.lock", ("env", "info", "--path")), "pipenv": ("Pipfile", ("--venv",))}
BIN = "Scripts" if os.name == "nt" else "bin"


class Environment(NamedTuple):
    """The default is the running interpreter's."""

    runner: str = ""
    location: Path | None = None

    def command(self, program: str) -> str | None:
        """How a shell in the tier's folder starts `program`; None where it is not installed."""
        if self.location and shutil.which(program, path=self.location / BIN):
            is_prefix = self.runner.endswith(" run")
            return f"{self.runner} {program}" if is_prefix else shlex.quote(f"{self.runner}/{BIN}/{program}")
        # Without a runner, the gate puts its own environment's programs on the PATH.
        is_ours = not self.runner and shutil.which(program, path=Path(sys.prefix, BIN))
        return program if is_ours or shutil.which(program) else None

    def holds(self, package: str) -> bool:
        return _holds(self.location, package) if self.location else find_spec(package) is not None


def environment_of(root: Path, folder: str, needs: str = "pytest") -> Environment:
    """The nearest environment that exists and holds the package `needs`."""
    for above in (root / parent for parent in upward(folder)):
        for location in (above / name for name in FOLDERS):
            if _holds(location, needs):
                by_uv = location.name == ".venv" and (above / "uv.lock").is_file() and shutil.which("uv")
                return _unless_running(
                    "uv run" if by_uv else Path(os.path.relpath(location, root / folder)).as_posix(), location
                )
        for manager, (lock, question) in MANAGERS.items():
            said = (above / lock).is_file() and answer(root / folder, manager, *question)
            if said and _holds(Path(said), needs):
                return _unless_running(f"{manager} run", Path(said))
    return Environment()


def _unless_running(runner: str, location: Path) -> Environment:
    return Environment() if location.samefile(sys.prefix) else Environment(runner, location)


def _holds(location: Path, package: str) -> bool:
    patterns = (f"lib/*/site-packages/{package}", f"Lib/site-packages/{package}")
    installed = any(any(location.glob(pattern)) for pattern in patterns)
    return installed and shutil.which("python", path=location / BIN) is not None
