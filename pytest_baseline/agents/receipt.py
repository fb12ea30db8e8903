"""What an install wrote. It tells our parts from the user's, and the edited ones from the rest."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..gate.installing import read_file
from ..model.density import excess
from ..model.errors import GateError
from .hosts import HOSTS
from .parts import Entry, Keys
from .place import OWN_FOLDER, Place

VERSION = 1


@dataclass
class Receipt:
    """Here an entry's value is a digest."""

    hosts: list[str] = field(default_factory=list)
    mcp: bool = False
    files: dict[Path, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    made: dict[Path, dict[Keys, str | None]] = field(default_factory=dict)
    decisions: dict[str, dict[str, str]] = field(default_factory=dict)


def under_way(before: Receipt, after: Receipt) -> Receipt:
    """Written first, so that an install that is cut off still knows its own parts: the old, and those about to come."""
    entries = {entry._replace(value=None): entry for entry in (*after.entries, *before.entries)}
    hosts, files = sorted({*before.hosts, *after.hosts}), after.files | before.files
    made = {path: after.made.get(path, {}) | before.made.get(path, {}) for path in (*before.made, *after.made)}
    return Receipt(hosts, after.mcp, files, list(entries.values()), made, after.decisions)


def path_of(place: Place) -> Path:
    return place.root / OWN_FOLDER / ("installed-globally.json" if place.is_global else "installed.json")


def digest(value: Any) -> str:
    """The same for a text that source control or an editor gave other line ends or a BOM."""
    if isinstance(value, str):
        value = value.removeprefix("\ufeff").replace("\r\n", "\n")
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def load(place: Place) -> Receipt:
    path, root = path_of(place), place.root
    if (content := read_file(path)) is None:
        return Receipt()
    try:
        if excess(content.decode("latin-1")):
            raise ValueError
        data = json.loads(content)
        if data["version"] > VERSION or set(data["hosts"]) - HOSTS.keys():
            raise GateError(f"{place.name(path)} comes from a newer pytest-baseline; upgrade this one")
        return Receipt(
            list(data["hosts"]),
            data["mcp"],
            {root / name: found for name, found in data["files"].items()},
            [Entry(root / name, tuple(keys), found, mark) for name, keys, found, mark in data["entries"]],
            {root / name: {tuple(keys): earlier for keys, earlier in made} for name, made in data["made"].items()},
            {name: dict(decision) for name, decision in data["decisions"].items()},
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise GateError(f"{place.name(path)} is damaged; restore it, or delete it and install again") from None


def dump(place: Place, receipt: Receipt) -> str:
    """One line for each part, so that branches seldom collide."""
    sections: dict[str, Any] = {
        "files": {place.name(path): found for path, found in sorted(receipt.files.items())},
        "entries": sorted([place.name(entry.path), *entry[1:]] for entry in receipt.entries),
        "made": {place.name(path): sorted(made.items()) for path, made in sorted(receipt.made.items()) if made},
        "decisions": dict(sorted(receipt.decisions.items())),
    }
    members = [json.dumps({"version": VERSION, "hosts": receipt.hosts, "mcp": receipt.mcp})[1:-1]]
    for name, rows in sections.items():
        lines = [json.dumps({k: rows[k]})[1:-1] for k in rows] if isinstance(rows, dict) else map(json.dumps, rows)
        opening, closing = ("{", "}") if isinstance(rows, dict) else ("[", "]")
        members.append(f'"{name}": {opening}' + ",".join(f"\n    {line}" for line in lines) + f"\n  {closing}")
    return "{\n  " + ",\n  ".join(members) + "\n}\n"
