"""A gate that is started before it is needed, as by the MCP server."""

from __future__ import annotations

import json
import os
import select
import sys

from ..gate.interpreter import ARGUMENTS


def awaited_arguments() -> list[str]:
    """They come on stdin, as JSON. With none, the process ends."""
    installed = _installed()
    # Windows cannot look at a pipe without waiting.
    if sys.platform != "win32" and not select.select([sys.stdin], [], [], 0)[0]:
        from ..gate.warmth import warm_up
        from . import check, parsing  # noqa: F401 (loaded while there is time)

        warm_up(".")
    arguments: list[str] = json.loads(sys.stdin.read() or sys.exit())
    if _installed() != installed:  # the gate itself may have been upgraded
        from ..gate.relaunch import start_again

        start_again([*ARGUMENTS, *arguments])
    return arguments


def _installed() -> list[int]:
    return [os.stat(path).st_ctime_ns for path in sys.path if path.endswith("-packages") and os.path.exists(path)]
