"""Codex. It has no commands: a dollar sign before a skill's name loads the skill."""

from __future__ import annotations

from collections.abc import Iterator

from .. import wiring
from ..parts import Entry, Part
from ..place import Place

SIGNS: tuple[str, ...] = (".codex",)
FIRST_USE = "In Codex, trust the project and the new hooks: until then it skips them without a word."

_MOVED = "CODEX_HOME"


def parts(place: Place) -> Iterator[Part]:
    yield from wiring.shared_skills(place)
    yield from wiring.hooks(place, place.folder(".codex", _MOVED) / "hooks.json", "codex")


def servers(place: Place) -> list[Entry]:
    # By default Codex gives a tool one minute, which few suites keep to.
    return [wiring.server(place, place.folder(".codex", _MOVED) / "config.toml", "mcp_servers", tool_timeout_sec=1800)]
