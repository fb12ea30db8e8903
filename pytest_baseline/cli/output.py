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
    except OSError:
        _fall_silent()


def print_lines(lines: list[str]) -> None:
    """Users' text, which keeps its tabs. A CI runner would read a leading `::` as a command."""
    from ..render.terminal import inert

    safe = (line.replace("::", ": :", 1) if line.lstrip().startswith("::") else line for line in lines)
    text = "".join("\t".join(map(inert, line.split("\t"))) + "\n" for line in safe)
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), end="", flush=True)
    except OSError:
        _fall_silent()


def _fall_silent() -> None:
    """Neither `| head` nor a log on a full disk may change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
