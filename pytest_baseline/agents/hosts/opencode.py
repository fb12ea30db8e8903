"""OpenCode, versions 1 and 2."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterator
from pathlib import Path

from ...gate.installing import packaged
from .. import launch, wiring
from ..parts import NAME, Entry, File, Part
from ..place import Place

SIGNS: tuple[str, ...] = (".opencode", "opencode.json", "opencode.jsonc", ".config/opencode")
FIRST_USE = ""


def parts(place: Place) -> Iterator[Part]:
    yield from wiring.shared_skills(place)
    yield from wiring.commands(_folder(place) / "commands")
    plugin = (packaged("templates") / "opencode-plugin.js").read_text("utf-8")
    command = json.dumps(shlex.join(launch.command(place)))
    yield File(_folder(place) / f"plugins/{NAME}.js", plugin.replace("__COMMAND__", command))
    for skill in wiring.SKILLS:
        yield Entry(_settings(place), ("permission", "skill", skill), "allow")


def servers(place: Place) -> list[Entry]:
    return [Entry(_settings(place), ("mcp", NAME), {"type": "local", "command": [*launch.command(place), "mcp"]})]


def _folder(place: Place) -> Path:
    return place.folder(".config", "XDG_CONFIG_HOME") / "opencode" if place.is_global else place.root / ".opencode"


def _settings(place: Place) -> Path:
    """Of the files that exist, the one that OpenCode reads last, since that one wins."""
    folders = [_folder(place)] if place.is_global else [_folder(place), place.root]
    paths = [folder / name for folder in folders for name in ("opencode.jsonc", "opencode.json")]
    return next((path for path in paths if path.exists()), paths[-1])
