"""One line on a terminal that shows what long work is doing, and vanishes afterwards."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, TextIO

from .terminal import inert, is_fancy

if TYPE_CHECKING:
    from rich.status import Status

QUIET_SECONDS = 0.5


class Progress:
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._started = stream, time.monotonic()
        self._status: Status | None = None
        self._activity = ""

    def __call__(self, activity: str, done: int, total: int) -> None:
        elapsed = time.monotonic() - self._started
        if elapsed < QUIET_SECONDS or not self._stream.isatty():
            return
        if not is_fancy(self._stream):
            if activity != self._activity:
                print(f"{inert(activity)} ...", file=self._stream)
            self._activity = activity
            return
        from rich.console import Console
        from rich.text import Text

        text = Text(inert(activity) + (f"  {done:,}/{total:,}" if total else "") + f"  {elapsed:.0f} s")
        if self._status is None:
            self._status = Console(file=self._stream).status(text)
            self._status.start()
        self._status.update(text)

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *error: object) -> None:
        if self._status:
            self._status.stop()
