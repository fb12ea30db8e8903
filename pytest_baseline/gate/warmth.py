"""Does ahead of a run what needs no knowledge of the project."""

from __future__ import annotations

import atexit
import gc
import os
from pathlib import Path

from ..measure.probing import standby
from ..vcs.roots import find_root

# The judge makes a few objects for each test and next to no cycles, so frequent collections only cost time.
_OBJECTS_PER_COLLECTION = 500_000
_USUAL = gc.get_threshold()
atexit.register(gc.freeze)


def stand_by(start: str = ".") -> None:
    standby.start(Path(find_root(os.path.realpath(start))))
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def stand_down() -> None:
    """For a process that goes on with other work, as after `pytest.main()`."""
    standby.dismiss()
    gc.set_threshold(*_USUAL)


def warm_up(start: str) -> None:
    """For a process that has time to spare before it is asked."""
    stand_by(start)
    from ..analysis import suite  # noqa: F401
    from ..measure import product  # noqa: F401
    from ..measure.probing import affected  # noqa: F401
    from ..measure.rerunning import replay  # noqa: F401
    from ..rules.judge import rules
    from . import evaluate  # noqa: F401
    from .binding import sealing  # noqa: F401
    from .signalling import reporting  # noqa: F401

    rules()
