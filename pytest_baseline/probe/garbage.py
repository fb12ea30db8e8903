"""Spares a test process the garbage collections while it loads, which find next to nothing.

The one at its exit has to stay: it is what flushes the files that the project leaves open.
"""

from __future__ import annotations

import gc
from collections.abc import Generator

import pytest

_OBJECTS_PER_COLLECTION = 200_000


class Garbage:
    """The tests themselves run with the collector as the project has set it."""

    def __init__(self) -> None:
        self._usual = gc.get_threshold()[0]
        gc.set_threshold(_OBJECTS_PER_COLLECTION)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        if gc.get_threshold()[0] == _OBJECTS_PER_COLLECTION:
            gc.set_threshold(self._usual)
        return (yield)
