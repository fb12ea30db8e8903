"""Tells the probe whose work outlives a test, in the shape that `probe/calls.py` reads."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from fnmatch import fnmatch

from ...model.change import PYTHON_FILES
from .outline import Outline


def keepers_of(outlines: Mapping[str, Outline | None]) -> dict[str, dict[str, str]]:
    """By file and line, each keeper's audience. Line 0 marks a test module whose import changes nothing else."""
    found: dict[str, dict[str, str]] = {path: {} for path in outlines}
    for path, each in outlines.items():
        for unit in each.units if each else ():
            # A test that writes shared state keeps it for no one: other tests are not meant to depend on it.
            if unit.audience and not unit.name.rpartition(".")[2].startswith("test"):
                found[path][str(unit.start)] = unit.audience
        if each and not each.effects and any(fnmatch(posixpath.basename(path), glob) for glob in PYTHON_FILES):
            found[path]["0"] = "module"
    return found
