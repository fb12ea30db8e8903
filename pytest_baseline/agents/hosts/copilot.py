"""GitHub Copilot, in its CLI and in VS Code: skills and the MCP server."""

from __future__ import annotations

from collections.abc import Iterator

from .. import wiring
from ..parts import Entry, Part
from ..place import Place

SIGNS: tuple[str, ...] = (".copilot", ".github/copilot-instructions.md")
FIRST_USE = ""


def parts(place: Place) -> Iterator[Part]:
    return wiring.shared_skills(place)


def servers(place: Place) -> list[Entry]:
    path = place.root / (".copilot/mcp-config.json" if place.is_global else ".github/mcp.json")
    in_editor = (
        [] if place.is_global else [wiring.server(place, place.root / ".vscode/mcp.json", "servers", type="stdio")]
    )
    return [wiring.server(place, path, type="stdio", tools=["*"]), *in_editor]
