"""How a host starts pytest-baseline."""

from __future__ import annotations

import sys
from pathlib import Path

from ..gate.interpreter import ARGUMENTS
from .parts import NAME, File
from .place import OWN_FOLDER, Place

_SCRIPT = f"{OWN_FOLDER}/run.sh"
# Hosts expand `${...}` in their settings by themselves, so this has no braces.
_FIND = (
    f'baseline_root=$PWD; until [ -f "$baseline_root/{_SCRIPT}" ]; do '
    '[ "$baseline_root/.." -ef "$baseline_root" ] || [ ! -d "$baseline_root" ] && exit 4; '
    f'baseline_root=$baseline_root/..; done; . "$baseline_root/{_SCRIPT}"'
)


def command(place: Place) -> list[str]:
    """A global command starts in any folder, so it runs nothing that it finds there, not even an interpreter."""
    if place.is_global:
        return [sys.executable, *ARGUMENTS]
    return ["sh", "-c", _FIND, NAME]


def files(place: Place) -> list[File]:
    if place.is_global:
        return []
    return [
        File(place.root / _SCRIPT, Path(__file__).with_name("run.sh").read_text("utf-8")),
        File(place.root / OWN_FOLDER / ".gitattributes", "run.sh text eol=lf\n"),
    ]
