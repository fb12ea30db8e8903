"""Tells the probe whose work outlives a test, in the shape that `probe/calls.py` reads."""

from __future__ import annotations

import re
from collections.abc import Mapping

from .outline import Outline

_TEST_MODULE = re.compile(r"(?:^|/)(test_\w*|\w+_test)\.py$")


def keepers_of(outlines: Mapping[str, Outline | None]) -> dict[str, dict[str, str]]:
    """By file and line, each keeper's audience. Line 0 marks a test module that only binds, and that none imports."""
    imported = {name for each in outlines.values() if each for name in each.imports}
    found: dict[str, dict[str, str]] = {path: {} for path in outlines}
    for path, each in outlines.items():
        for unit in each.units if each else ():
            # A test that writes shared state keeps it for no one: other tests are not meant to depend on it.
            if unit.audience and not unit.name.rpartition(".")[2].startswith("test"):
                found[path][str(unit.start)] = unit.audience
        if each and not each.effects and (named := _TEST_MODULE.search(path)) and named[1] not in imported:
            found[path]["0"] = "module"
    return found
