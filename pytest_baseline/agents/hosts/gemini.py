"""Gemini CLI."""

from __future__ import annotations

import json
from collections.abc import Iterator

from .. import wiring
from ..parts import Entry, File, Part
from ..place import Place

SIGNS: tuple[str, ...] = (".gemini", "GEMINI.md")
FIRST_USE = "In Gemini CLI, trust the project's folder: until then it ignores the project's settings."

_SETTINGS = ".gemini/settings.json"


def parts(place: Place) -> Iterator[Part]:
    yield from wiring.shared_skills(place)
    yield from map(_as_toml, wiring.commands(place.root / ".gemini/commands"))
    yield from wiring.hooks(place, place.root / _SETTINGS, "gemini", timeout=wiring.HOOK_SECONDS * 1000)


def servers(place: Place) -> list[Entry]:
    return [wiring.server(place, place.root / _SETTINGS)]


def _as_toml(command: File) -> File:
    _, front, body = command.text.split("---\n", 2)
    description = dict(line.split(": ", 1) for line in front.splitlines())["description"]
    prompt = body.lstrip().replace("$ARGUMENTS", "{{args}}")
    text = f"description = {json.dumps(description)}\nprompt = '''\n{prompt}'''\n"
    return File(command.path.with_suffix(".toml"), text)
