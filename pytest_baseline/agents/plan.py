"""The changes that take a place from what its receipt lists to what a set of hosts needs."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..gate.installing import read_file, replace_file
from . import launch
from . import receipt as receipts
from .hosts import HOSTS
from .parts import Entry, File, Part
from .place import Place
from .receipt import Receipt, digest
from .settings import Settings


class Change(NamedTuple):
    """None stands for no file."""

    path: Path
    old: str | None
    new: str | None

    @property
    def action(self) -> str:
        return "create" if self.old is None else "delete" if self.new is None else "update"


class Plan(NamedTuple):
    place: Place
    changes: list[Change]
    kept: list[tuple[Path, str]]  # what is not as we would write it, and why it stays
    announced: str | None = None  # the receipt while the changes are under way

    def apply(self) -> None:
        project = None if self.place.is_global else self.place.root
        first = [Change(receipts.path_of(self.place), None, self.announced)] if self.announced else []
        for path, _, new in (*first, *self.changes):
            if new is None:
                remove(self.place, path)
            else:  # a link, as to a folder of dotfiles, stays a link
                replace_file(Path(os.path.realpath(path)), new.encode("utf-8", "surrogateescape"), project)


def remove(place: Place, path: Path) -> None:
    """The file, and the folders that this leaves empty."""
    Path(os.path.realpath(path)).unlink(missing_ok=True)
    with suppress(OSError):
        for folder in path.parents:
            if folder == place.root:
                break
            folder.rmdir()


def plan(place: Place, before: Receipt, hosts: list[str], *, mcp: bool, decisions: dict[str, dict[str, str]]) -> Plan:
    parts: list[Part] = [*launch.files(place)] if hosts else []
    for host in (HOSTS[name] for name in hosts):
        parts += [*host.parts(place), *(host.servers(place) if mcp else ())]
    files = {part.path: part.text for part in parts if isinstance(part, File)}
    entries = [part for part in parts if isinstance(part, Entry)]
    needed = set(map(os.path.realpath, files))  # one host's folder is often a link to another's

    after, result = Receipt(hosts, mcp, decisions=decisions), Plan(place, [], [])
    for path in sorted({*files, *before.files, *(entry.path for entry in (*entries, *before.entries))}):
        if not place.may_write(path):
            result.kept.append((path, f"{place.name(path)} leads out of the project, and is left alone"))
        elif path in files:
            _file(result, path, files[path], before, after)
        elif path in before.files:
            if os.path.realpath(path) not in needed:
                _file(result, path, None, before, after)
        else:
            _settings(result, path, entries, before, after)
    path = receipts.path_of(place)
    old, new = read(path), receipts.dump(place, after) if hosts else None
    if digest(old) != digest(new) and place.may_write(path):
        result.changes.append(Change(path, old, new))
        if hosts:
            return result._replace(announced=receipts.dump(place, receipts.under_way(before, after)))
    return result


def _file(result: Plan, path: Path, wanted: str | None, before: Receipt, after: Receipt) -> None:
    found, written = read(path), before.files.get(path)
    if _is_edited(found, wanted, written):
        result.kept.append((path, f"{result.place.name(path)} has your edits, and is left alone"))
        if written and wanted is not None:
            after.files[path] = written
        return
    if digest(found) != digest(wanted):
        result.changes.append(Change(path, found, wanted))
    if wanted is not None:
        after.files[path] = digest(wanted)


def _settings(result: Plan, path: Path, entries: list[Entry], before: Receipt, after: Receipt) -> None:
    name, text = result.place.name(path), read(path)
    settings = Settings(name, text, before.made.get(path, {}))
    wanted, written = (
        {entry._replace(value=None): entry.value for entry in listed if entry.path == path}
        for listed in (entries, before.entries)
    )
    for slot in {**wanted, **written}:
        found, value = settings.get(slot), wanted.get(slot)
        if _is_edited(found, value, written.get(slot)):
            result.kept.append((path, f"{'.'.join(slot.keys)} in {name} has your edits, and is left alone"))
            if slot in written and slot in wanted:
                after.entries.append(slot._replace(value=written[slot]))
        elif value is None:
            if found is not None:
                settings.drop(slot)
        # A plain word such as "allow" that was there before us is the user's.
        elif found != value or slot in written or not isinstance(value, str):
            after.entries.append(slot._replace(value=digest(value)))
            if found != value:
                settings.put(slot._replace(value=value))
    if wanted:
        after.made[path] = settings.made
    if settings.text != text:
        result.changes.append(Change(path, text, settings.text))


def _is_edited(found: Any, wanted: Any, written: str | None) -> bool:
    return found is not None and digest(found) not in (digest(wanted), written)


def read(path: Path) -> str | None:
    content = read_file(path)
    return None if content is None else content.decode("utf-8", "surrogateescape")
