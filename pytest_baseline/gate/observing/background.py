"""Work that the judge does while it waits for the tests."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T], idle: threading.Event) -> Callable[[], T]:
    """The work begins once the judge is idle. Calling the result waits for it, and returns its value or its error."""
    values: list[T] = []
    errors: list[Exception] = []

    def run() -> None:
        idle.wait()
        try:
            values.append(work())
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()

    def result() -> T:
        idle.set()
        thread.join()
        if errors:
            raise errors[0]
        return values[0]

    return result
