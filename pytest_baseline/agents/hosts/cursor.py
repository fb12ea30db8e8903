"""Cursor: skills and the MCP server."""

from __future__ import annotations

from collections.abc import Iterator

from .. import wiring
from ..parts import Entry, Part
from ..place import Place

SIGNS: tuple[str, ...] = (".cursor",)
FIRST_USE = ""


def parts(place: Place) -> Iterator[Part]:
    return wiring.shared_skills(place)


def servers(place: Place) -> list[Entry]:
    return [wiring.server(place, place.root / ".cursor/mcp.json")]
