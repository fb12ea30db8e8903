"""Runs the gate for a stop: one at a time, and within a time budget."""

from __future__ import annotations

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock

from ...store import local

_TEARDOWN_SECONDS = 15


@contextmanager
def turn(root: str, seconds: float) -> Iterator[None]:
    """When time is up, or the host ends the hook, the work unwinds as on Ctrl-C: children end and teardowns run."""
    done = threading.Event()

    def watch() -> None:
        delay = seconds
        while not done.wait(delay):
            _thread.interrupt_main(signal.SIGTERM)
            delay = _TEARDOWN_SECONDS

    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        with FileLock(local.place(root, "stop-lock")):
            yield
    finally:
        done.set()
        watcher.join()
        signal.signal(signal.SIGTERM, previous)
