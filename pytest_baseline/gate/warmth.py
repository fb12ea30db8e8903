"""Does ahead of a run what needs no knowledge of the project."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path

from ..measure import standby
from ..vcs.roots import find_root

_LOADED_ON_DEMAND = (
    *("gate.evaluate", "gate.reporting", "gate.sealing", "measure.affected", "measure.replay", "rules.judge"),
    *("measure.product", "analysis.suite", "gate.restoring.keeping", "gate.attempts"),
)


def stand_by(start: str = ".") -> None:
    standby.start(Path(find_root(os.path.realpath(start))))


def stand_down() -> None:
    standby.dismiss()


def warm_up(start: str) -> None:
    """For a process that has time to spare before it is asked."""
    stand_by(start)
    for name in _LOADED_ON_DEMAND:
        import_module(f"..{name}", __package__)
