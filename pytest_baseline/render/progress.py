"""One line on a terminal that shows what long work is doing, and vanishes afterwards."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, TextIO

from .terminal import inert, is_fancy

if TYPE_CHECKING:
    from rich.console import Console

QUIET_SECONDS = 0.5


class Progress:
    """Draws only when called, and leaves the cursor in the first column: a tier's own output may come next."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._started = stream, time.monotonic()
        self._console: Console | None = None
        self._activity = ""

    def __call__(self, activity: str, done: int, total: int) -> None:
        elapsed = time.monotonic() - self._started
        if elapsed < QUIET_SECONDS or not self._stream.isatty():
            return
        if is_fancy(self._stream):
            self._draw(inert(activity) + (f"  {done:,}/{total:,}" if total else "") + f"  {elapsed:.0f} s")
        elif activity != self._activity:
            print(f"{inert(activity)} ...", file=self._stream)
        self._activity = activity

    def _draw(self, text: str) -> None:
        from rich.console import Console
        from rich.control import Control
        from rich.segment import ControlType

        console = self._console = self._console or Console(file=self._stream, markup=False, highlight=False)
        with console:
            console.control(Control((ControlType.ERASE_IN_LINE, 2)))
            console.print(text, style="cyan", end="", no_wrap=True, overflow="ellipsis", emoji=False)
            console.control(Control(ControlType.CARRIAGE_RETURN))

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *error: object) -> None:
        if self._console:
            self._draw("")
