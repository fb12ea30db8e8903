"""Chooses the tests that an edit can reach. When in doubt, it chooses them all."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from typing import NamedTuple

from ...model.change import Kind, Layout
from .outline import Outline
from .touch_map import EVERYONE, SPAWN, TouchMap

Outlines = Mapping[str, Outline | None]

_PROSE = (".md", ".rst", ".adoc")


class Choice(NamedTuple):
    everything: str = ""  # why the whole suite has to run
    tests: Mapping[str, str] = {}  # test functions, each with why it was chosen
    files: Mapping[str, str] = {}  # test modules to collect afresh, by path from the root


class _Doubt(Exception):
    pass


def choose(touches: TouchMap, layout: Layout, changed: Mapping[str, Kind], old: Outlines, new: Outlines) -> Choice:
    keys: dict[str, str] = {SPAWN: "it starts a process, which may run anything"} if changed else {}
    files = {}
    try:
        for path, kind in sorted(changed.items()):
            keys[f"file {path}"] = f"it reads {path}"
            if kind != "modified":
                keys |= {f"folder {folder}": f"it lists {folder or 'the root'}" for folder in _folders(path)}
            if not path.endswith(".py"):
                _check_data(path, kind, touches, layout)
                continue
            before, after = old.get(path), new.get(path)
            if not (before and after and before.skeleton == after.skeleton):
                _check_test_module(path, kind, before, after, layout, new)
                files[path] = "its file changed"
            keys |= dict(_changed_units(path, before, after, touches, is_test=path in layout.test_files))
    except _Doubt as doubt:
        return Choice(str(doubt))
    reached = touches.spread(keys)
    if EVERYONE in reached:
        return Choice(f"all tests depend on what changed, since on import or behind a cache {reached[EVERYONE]}")
    return Choice("", touches.touching(reached), files)


def _folders(path: str) -> list[str]:
    return ["", *(path[:index] for index, character in enumerate(path) if character == "/")]


def _check_data(path: str, kind: Kind, touches: TouchMap, layout: Layout) -> None:
    """Compiled code opens files unseen, and so does a test for a file's existence; only prose is safe to pass over."""
    inside = any(
        path.startswith(folder + "/") for folder in (*layout.source, *map(posixpath.dirname, layout.test_files))
    )
    if path in layout.test_files or kind != "modified":
        raise _Doubt(f"{path} was {kind}")
    if f"file {path}" not in touches.keys and (inside or not path.lower().endswith(_PROSE)):
        raise _Doubt(f"{path} changed, and there is no telling which tests depend on it")


def _check_test_module(
    path: str, kind: Kind, before: Outline | None, after: Outline | None, layout: Layout, outlines: Outlines
) -> None:
    """Only a test module that nothing imports, and that does nothing new on import, keeps a change to itself."""
    name = posixpath.basename(path)
    is_test = any(fnmatch(name, pattern) for pattern in layout.patterns) and path not in layout.plugins
    if not is_test or (kind != "deleted" and not after):
        raise _Doubt(f"{path} changed outside its functions' bodies" if kind == "modified" else f"{path} was {kind}")
    effects = {each.effects if each else "" for each in (before, after)}
    if len(effects) > 1:
        raise _Doubt(f"{path} runs code on import")
    if any(other and name.removesuffix(".py") in other.imports for other in outlines.values()):
        raise _Doubt(f"{path} changed, and other modules import it")


def _changed_units(
    path: str, before: Outline | None, after: Outline | None, touches: TouchMap, *, is_test: bool
) -> Iterator[tuple[str, str]]:
    old, new = ({(unit.name, unit.digest): unit for unit in each.units} if each else {} for each in (before, after))
    for key in old.keys() ^ new.keys():
        unit = new.get(key) or old[key]
        name = f"{path}::{unit.name}"
        if unit.audience == "everyone" and key in new:
            raise _Doubt(f"{name} changed, and it writes state that all tests share")
        if unit.decorated and not is_test and before and f"code {name}" not in touches.keys:
            raise _Doubt(f"{name} changed, and its decorator may use it without calling it")
        yield f"code {name}", f"it runs {name}"
