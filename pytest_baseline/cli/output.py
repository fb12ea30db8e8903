"""Prints a signal."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..gate.signals import Signal


def emit(signal: Signal, *, as_json: bool) -> None:
    try:
        if as_json:
            import json

            print(json.dumps(signal), flush=True)
        else:
            from ..render.terminal import show

            stream = sys.stderr if signal["status"] == "ERROR" else sys.stdout
            show(signal, stream)
            stream.flush()
    except BrokenPipeError:  # `| head` must not change the exit code
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
