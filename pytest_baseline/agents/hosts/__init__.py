"""The agent hosts. A new one is a module here and a name in `HOSTS`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from ..parts import Entry, Part
from ..place import Place
from . import claude, codex, copilot, cursor, dot_agents, gemini, opencode


class Host(Protocol):
    SIGNS: tuple[str, ...]  # paths that show it to be in use
    FIRST_USE: str  # what its user must still do after an install

    def parts(self, place: Place) -> Iterator[Part]:
        """Skills, commands and hooks."""

    def servers(self, place: Place) -> list[Entry]:
        """The MCP server's entries."""


HOSTS: dict[str, Host] = {
    "agents": dot_agents,
    "claude": claude,
    "codex": codex,
    "copilot": copilot,
    "cursor": cursor,
    "gemini": gemini,
    "opencode": opencode,
}
