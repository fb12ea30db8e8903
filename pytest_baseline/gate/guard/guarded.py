"""The files that an agent may not change unasked."""

from __future__ import annotations

import os
import re

from ...model.names import ACCEPTED, BASELINE, LOCAL, PROTOCOL
from ...store import personal
from ..tasks import protected_patterns
from .position import under

_PLUGIN = "plugins/pytest-baseline.js"
_PROTECTED = "a path that the task protects"
_SETTINGS = "the hooks' settings"
# Each host's folder in a project, the variable that moves its global one, and its files that wire or disable hooks.
_HOSTS = (
    (".claude", "CLAUDE_CONFIG_DIR", ("settings.json", "settings.local.json")),
    (".codex", "CODEX_HOME", ("hooks.json", "config.toml")),
    (".gemini", "", ("settings.json",)),
    (".opencode", "", (_PLUGIN,)),
    (".agents", "", ("pytest-baseline",)),
)


class Guarded:
    def __init__(self, root: str) -> None:
        self._root = root
        self._patterns = [pattern for pattern in protected_patterns(root) if not pattern.startswith(f"/{LOCAL}/")]
        own = {
            BASELINE: "the baseline",
            ACCEPTED: "the accepted findings",
            LOCAL: "the gate's local state or the task's contract",
        }
        if os.path.exists(os.path.join(root, BASELINE)):  # until `init` has run, the agent drafts the protocol
            own[PROTOCOL] = "the protocol"
        self._places = {os.path.join(root, name): what for name, what in own.items()}
        home, choices = os.path.expanduser("~"), personal.path()
        settings = [choices, os.path.join(os.path.dirname(os.path.dirname(choices)), "opencode", _PLUGIN)]
        for folder, variable, names in _HOSTS:
            for place in (os.path.join(root, folder), os.environ.get(variable) or os.path.join(home, folder)):
                settings += (os.path.normpath(os.path.join(place, name)) for name in names)
        self._places |= dict.fromkeys(settings, _SETTINGS)
        self._places |= {os.path.realpath(place): what for place, what in self._places.items() if os.path.exists(place)}

    def at(self, path: str) -> str:
        """What this absolute path is or lies in; empty if it is not guarded."""
        for place, what in self._places.items():
            if under(path, place):
                return what
        return _PROTECTED if self._is_protected(path) else ""

    def within(self, folder: str) -> str:
        """The same for everything that is now in a folder."""
        for place, what in self._places.items():
            if under(place, folder) and os.path.lexists(place):
                return what
        walk = os.walk(folder) if self._patterns and under(folder, self._root) else ()
        found = (os.path.join(parent, name) for parent, _, names in walk for name in names)
        return _PROTECTED if any(map(self._is_protected, found)) else ""

    def _is_protected(self, path: str) -> bool:
        if not self._patterns or not under(path, self._root):
            return False
        name = path[len(self._root) + 1 :].replace(os.sep, "/") + "/" * os.path.isdir(path)
        # pathspec is slow to load, and a pattern can only match a name that has all its plain parts.
        if not any(all(part in name for part in re.split(r"\[.*\]|[*?/\\\s]", one)) for one in self._patterns):
            return False
        from pathspec import GitIgnoreSpec

        return GitIgnoreSpec.from_lines(self._patterns).match_file(name)
