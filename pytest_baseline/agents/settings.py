"""A host's settings file, in which we are a guest."""

from __future__ import annotations

import json
from typing import Any

from ..model.errors import GateError
from . import jsonc, toml_tables
from .parts import Entry, Keys

_BOM = "\ufeff"


class Settings:
    """`made` holds the parents that an install made, each with what stood there, so that all can be undone."""

    def __init__(self, name: str, text: str | None, made: dict[Keys, str | None]) -> None:
        self._name, self._found, self.made = name, text, dict(made)
        self._syntax = toml_tables if name.endswith(".toml") else jsonc
        self._bom = _BOM if text and text.startswith(_BOM) else ""
        body = (text or "").removeprefix(_BOM)
        self._edit(body if body.strip() else self._syntax.EMPTY)
        self._start = self._body

    @property
    def text(self) -> str | None:
        if self._body == self._start:
            return self._found
        # OpenCode writes a `$schema` into every settings file that it reads.
        bare = jsonc.drop(self._body, ("$schema",)) if self._syntax is jsonc and "$schema" in self._data else self._body
        if () in self.made and "".join(bare.split()) == self._syntax.EMPTY.strip():
            return self.made[()]
        return self._bom + self._body

    def get(self, entry: Entry) -> Any:
        return self._at(self._locate(entry))

    def put(self, entry: Entry) -> None:
        if not (self._found or "").removeprefix(_BOM).strip():
            self.made.setdefault((), self._found)
            if self._name.endswith(("opencode.json", "opencode.jsonc")):
                # Else OpenCode adds it in the first session, which would count as the agent's edit.
                self._edit(jsonc.put(self._body, ("$schema",), "https://opencode.ai/config.json"))
        keys = self._locate(entry)
        for parent, child in ((keys[:depth], keys[depth]) for depth in range(1, len(keys))):
            found = self._at(parent)
            if found is None:
                self.made[parent] = None
            elif isinstance(found, str) and parent[0] == "permission":  # short for {"*": found}
                self.made[parent] = found
                self._edit(self._syntax.put(self._body, parent, {"*": found}))
            elif not isinstance(found, list if isinstance(child, int) else dict):
                raise self._unusable(f"{'.'.join(map(str, parent))} is not what its host expects")
        self._edit(self._syntax.put(self._body, keys, entry.value))

    def drop(self, entry: Entry) -> None:
        keys = self._locate(entry)
        self._edit(self._syntax.drop(self._body, keys))
        for parent in (keys[:depth] for depth in range(len(keys) - 1, 0, -1)):
            if parent not in self.made:
                continue
            if (earlier := self.made[parent]) is not None and self._at(parent) == {"*": earlier}:
                self._edit(self._syntax.put(self._body, parent, earlier))
            elif earlier is None and self._at(parent) in ({}, []):
                self._edit(self._syntax.drop(self._body, parent))
            else:
                continue
            del self.made[parent]

    def _locate(self, entry: Entry) -> Keys:
        if not entry.mark:
            return entry.keys
        items = found if isinstance(found := self._at(entry.keys), list) else []
        return (*entry.keys, next((i for i, item in enumerate(items) if entry.mark in json.dumps(item)), len(items)))

    def _at(self, keys: Keys) -> Any:
        value = self._data
        for key in keys:
            members = dict(enumerate(value)) if isinstance(value, list) else value
            value = members.get(key) if isinstance(members, dict) else None
        return value

    def _edit(self, body: str) -> None:
        try:
            self._body, self._data = body, self._syntax.read(body)
        except (ValueError, RecursionError) as error:
            raise self._unusable(str(error)) from None
        if not isinstance(self._data, dict):
            raise self._unusable("it holds no object")

    def _unusable(self, cause: str) -> GateError:
        return GateError(f"cannot edit {self._name}: {cause}; correct that and try again (nothing was changed)")
