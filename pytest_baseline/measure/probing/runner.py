"""Starts the probe in a tier's environment: the gate's own, or the one behind the tier's `runner`."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from ... import probe
from ...model.protocol import Tier
from ..process import WINDOWS

_STAGED = "baseline_probe"
_ENDS_IN_PYTEST = re.compile(r"(^|\s)(-m\s+)?pytest$")
_ENDS_IN_PYTHON = re.compile(r"""(^|[\s/\\])(python|pypy|py)[\d.]*t?(\.exe)?["']?$""")


def probe_command(tier: Tier, cwd: Path, action: str, job: Path) -> str | list[str]:
    """With a runner, only relative paths are used, and nothing of ours has to be installed behind it."""
    if not tier.runner:
        return [sys.executable, "-m", probe.__name__, action, str(job)]
    launcher = job.with_name("launch.py")
    if not launcher.exists():
        shutil.copytree(Path(probe.__file__).parent, job.with_name(_STAGED))
        launcher.write_text(
            f"import runpy\n\nif __name__ == '__main__':\n    runpy.run_module({_STAGED!r}, run_name='__main__')\n"
        )
    relative = [path.relative_to(cwd).as_posix() for path in (launcher, job)]
    return f"{_python(tier.runner, cwd)} {_join([relative[0], action, relative[1]])}"


def _python(runner: str, cwd: Path) -> str:
    if os.path.isfile(os.path.join(cwd, runner, "pyvenv.cfg")):
        return _join([os.path.join(runner, *(("Scripts", "python.exe") if WINDOWS else ("bin", "python")))])
    prefix = _ENDS_IN_PYTEST.sub("", runner.strip())
    return prefix if _ENDS_IN_PYTHON.search(prefix) else f"{prefix} python"


def _join(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if WINDOWS else shlex.join(words)
