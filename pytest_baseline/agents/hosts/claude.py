"""Claude Code."""

from __future__ import annotations

from collections.abc import Iterator

from .. import wiring
from ..parts import Entry, Part
from ..place import Place

SIGNS: tuple[str, ...] = (".claude", "CLAUDE.md")
FIRST_USE = "Start Claude Code at the project's root: in a subfolder it runs none of the project's hooks."

_MOVED = "CLAUDE_CONFIG_DIR"


def parts(place: Place) -> Iterator[Part]:
    folder = place.folder(".claude", _MOVED)
    yield from wiring.skills(folder / "skills")
    yield from wiring.commands(folder / "commands")
    yield from wiring.hooks(place, folder / "settings.json", "claude")


def servers(place: Place) -> list[Entry]:
    return [wiring.server(place, place.folder(".", _MOVED) / (".claude.json" if place.is_global else ".mcp.json"))]
