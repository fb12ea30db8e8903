"""The dot-agents layout, for any host that reads it."""

from __future__ import annotations

from collections.abc import Iterator

from .. import wiring
from ..parts import Entry, Part
from ..place import Place

SIGNS: tuple[str, ...] = ()
FIRST_USE = ""


def parts(place: Place) -> Iterator[Part]:
    yield from wiring.shared_skills(place)
    yield from wiring.commands(place.root / ".agents/commands")


def servers(place: Place) -> list[Entry]:
    return []
