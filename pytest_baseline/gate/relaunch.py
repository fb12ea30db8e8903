"""Runs the gate again in a fresh interpreter, where the present one will not do."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import NoReturn

from ..measure.process import Process
from ..measure.system import become


def start_again(arguments: list[str]) -> NoReturn:
    become([sys.executable, *arguments])


def run_python(arguments: list[str], cwd: Path) -> int:
    """For a process that goes on with other work, as after `pytest.main()`."""
    with Process([sys.executable, *arguments], cwd, os.environ, None) as child:
        return child.wait().code
