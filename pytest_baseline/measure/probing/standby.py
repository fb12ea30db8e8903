"""Starts a test process ahead of need, so that importing pytest overlaps the judge's own start, or an idle wait."""

from __future__ import annotations

import atexit
import json
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ... import probe
from ...model.errors import GateError
from ...model.names import PROTOCOL
from ...store import committed
from ..process import WINDOWS, Process, inherited

_PYTEST_TIER = re.compile(rb"\bpytest\s*=")
_waiting: dict[Path, tuple[Process, int]] = {}


def start(root: Path) -> None:
    with suppress(OSError, GateError):  # whatever is wrong, the run itself will name it
        protocol = committed.read(root, PROTOCOL, committed.PROTOCOL_LIMIT) or b""
        if not (WINDOWS or root in _waiting) and _PYTEST_TIER.search(protocol):
            theirs, ours = os.pipe()
            command = [sys.executable, "-m", probe.__name__, "wait", str(theirs)]
            _waiting[root] = Process(command, root, inherited(), None, passing=(theirs,)), ours
            os.close(theirs)


def take(cwd: Path, job: Path, env: Mapping[str, str], log: Path | None) -> Process | None:
    """The process that waits in `cwd`, now running the job."""
    if cwd not in _waiting:
        return None
    process, pipe = _waiting.pop(cwd)
    try:
        with open(pipe, "wb") as file:
            file.write(json.dumps([str(job), log and str(log), process.marked(env)]).encode())
    except BrokenPipeError:
        process.kill()
        return None
    process.begin(log)
    return process


@atexit.register
def dismiss() -> None:
    while _waiting:
        process, pipe = _waiting.popitem()[1]
        process.kill()
        os.close(pipe)
