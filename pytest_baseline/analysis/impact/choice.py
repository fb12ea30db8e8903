"""Chooses the tests that an edit can reach. When in doubt, it chooses them all."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatch
from typing import NamedTuple

from ...model.change import Kind, Layout
from ...model.paths import folders_of
from .keeping import is_cache
from .outline import Outline, Unit
from .touch_map import EVERYONE, MODULE, SPAWN, TouchMap

Outlines = Mapping[str, Outline | None]

_COMPILING = re.compile(r"^$|jit|compile|kernel|script|vectori[sz]e|function", re.IGNORECASE)
_PROSE = (".md", ".rst", ".adoc")


class Choice(NamedTuple):
    everything: str = ""  # why the whole suite has to run
    tests: Mapping[str, str] = {}  # test functions, each with why it was chosen
    files: Mapping[str, str] = {}  # test modules to collect afresh, by path from the root
    unsettled: Collection[str] = ()  # those of them that may call something else, or with other values, on import


class _Doubt(Exception):
    pass


def choose(touches: TouchMap, layout: Layout, changed: Mapping[str, Kind], old: Outlines, new: Outlines) -> Choice:
    keys: dict[str, str] = {SPAWN: "it starts a process, which may run anything"} if changed else {}
    files: dict[str, str] = {}
    unsettled: list[str] = []
    try:
        for path, kind in sorted(changed.items()):
            keys[f"file {path}"] = f"it reads {path}"
            if kind != "modified":
                keys |= {f"folder {folder}": f"it lists {folder or 'the root'}" for folder in sorted(folders_of(path))}
            if not path.endswith(".py"):
                _check_data(path, kind, touches, layout)
                continue
            before, after = old.get(path), new.get(path)
            if not (before and after and before.skeleton == after.skeleton):
                _check_test_module(path, kind, before, after, layout)
                importing = _importers(path, "changed", layout, new)
                same_calls = len({each.calls if each else "" for each in (before, after)}) == 1
                unsettled += importing if same_calls else [path, *importing]
                files |= dict.fromkeys(importing, f"it imports {path}, which changed")
                files[path] = "its file changed"
            if kind == "added":  # pytest may refuse the second of two modules with one name
                name = posixpath.basename(path)
                namesakes = sorted(each for each in layout.test_files if posixpath.basename(each) == name)
                files |= dict.fromkeys(namesakes, f"{path} has its name")
            is_test = path in layout.test_files or path in files
            keys |= dict(_changed_units(path, before, after, touches, old, is_test=is_test))
        reached = touches.spread(keys)
        if EVERYONE in reached:
            raise _Doubt(f"all tests depend on what changed, since on import or behind a cache {reached[EVERYONE]}")
        for path, cause in ((key.removeprefix(MODULE), why) for key, why in reached.items() if key.startswith(MODULE)):
            if path not in layout.test_files or path in layout.plugins:
                raise _Doubt(f"{path} is no test module, and on import {cause}")
            for each in (path, *_importers(path, "runs what changed on import", layout, new)):
                files.setdefault(each, f"on import {cause}")
                unsettled.append(each)
        if acted := acted_on_import(touches, unsettled, old):
            raise _Doubt(acted)
    except _Doubt as doubt:
        return Choice(str(doubt))
    importers = [_importer(path, touches, reached) for path in changed if path.endswith(".py") and path not in files]
    return Choice("", dict(filter(None, importers)) | touches.touching(reached), files, unsettled)


def acted_on_import(touches: TouchMap, modules: Collection[str], outlines: Outlines) -> str:
    """Why all tests must run, by what these modules were seen to call. A run may add to that, so ask again after it."""
    writers = list(_writers(outlines)) if modules else []
    for path in modules:
        if writer := touches.held(MODULE + path, writers):
            name = writer.removeprefix("code ")
            return f"the edit reaches what {path} runs on import, and there {name} writes state that all tests share"
    return ""


def _writers(outlines: Outlines) -> Iterator[str]:
    for path, each in outlines.items():
        for unit in each.units if each else ():
            shares = unit.audience == "everyone" and not any(map(is_cache, unit.decorators))
            if shares or any(write.startswith(" ") for write in unit.writes):
                yield f"code {path}::{unit.name}"


def _importer(path: str, touches: TouchMap, reached: Mapping[str, str]) -> tuple[str, str] | None:
    """A function that no test calls can still keep its module from compiling, which one test is enough to show."""
    if any(key.startswith(f"code {path}::") for key in reached):
        return None
    own = {key: f"it imports {path}" for key in touches.keys if key.startswith(f"code {path}::")}
    return min(touches.touching(own).items(), key=lambda pair: touches.breadth(pair[0]), default=None)


def _check_data(path: str, kind: Kind, touches: TouchMap, layout: Layout) -> None:
    """Compiled code opens files unseen, and so does a test for a file's existence; only prose is safe to pass over."""
    inside = any(
        path.startswith(folder + "/") for folder in (*layout.source, *map(posixpath.dirname, layout.test_files))
    )
    if path in layout.test_files or kind != "modified":
        raise _Doubt(f"{path} was {kind}")
    if f"file {path}" not in touches.keys and (inside or not path.lower().endswith(_PROSE)):
        raise _Doubt(f"{path} changed, and there is no telling which tests depend on it")


def _check_test_module(path: str, kind: Kind, before: Outline | None, after: Outline | None, layout: Layout) -> None:
    """Only a test module that does nothing new on import keeps a change to itself and to what imports it."""
    name = posixpath.basename(path)
    is_test = any(fnmatch(name, pattern) for pattern in layout.patterns) and path not in layout.plugins
    if not is_test or (kind != "deleted" and not after):
        raise _Doubt(f"{path} changed outside its functions' bodies" if kind == "modified" else f"{path} was {kind}")
    effects = {each.effects if each else "" for each in (before, after)}
    if len(effects) > 1:
        raise _Doubt(f"{path} runs code on import")


def _importers(path: str, event: str, layout: Layout, outlines: Outlines) -> list[str]:
    """The test modules that may import this one, at any remove. Any other module may hand it on to all tests."""
    found = [path]
    for imported in found:
        name = posixpath.basename(imported).removesuffix(".py")
        for other, each in outlines.items():
            if each and name in each.imports and other not in found:
                if each.effects or other not in layout.test_files or other in layout.plugins:
                    raise _Doubt(f"{path} {event}, and {other} imports it")
                found.append(other)
    return found[1:]


def _changed_units(
    path: str, before: Outline | None, after: Outline | None, touches: TouchMap, outlines: Outlines, *, is_test: bool
) -> Iterator[tuple[str, str]]:
    old, new = _numbered(before), _numbered(after)
    for key in sorted(old.keys() | new.keys()):
        unit, was, now = new.get(key) or old[key], old.get(key), new.get(key)
        if was and now and was.digest == now.digest:
            continue
        name = f"{path}::{unit.name}"
        if unit.audience == "everyone" and key in new:
            raise _Doubt(f"{name} changed, and it writes state that all tests share")
        uncalled = not is_test and before and f"code {name}" not in touches.keys
        if uncalled and not all(_lets_run(each, touches, outlines) for each in unit.decorators):
            raise _Doubt(f"{name} changed, and its decorator may use it without calling it")
        for write in sorted(set(was.writes if was else ()) ^ set(now.writes if now else ())):
            local = write.partition(" ")[0]
            if not (is_test and local) or f"fixture {local}" in touches.buckets:
                raise _Doubt(f"{name} changed in what it writes, which later tests may see")
        yield f"code {name}", f"it runs {name}"


def _lets_run(decorator: str, touches: TouchMap, outlines: Outlines) -> bool:
    """Whether a function under this decorator was seen to run. A compiler lets some run, and translates others."""
    units = ((path, unit) for path, each in outlines.items() if each for unit in each.units)
    return not _COMPILING.search(decorator) and any(
        decorator in unit.decorators and f"code {path}::{unit.name}" in touches.keys for path, unit in units
    )


def _numbered(outline: Outline | None) -> dict[tuple[str, int], Unit]:
    """Overloads, and a property's getter and setter, share a name."""
    seen, units = Counter[str](), {}
    for unit in outline.units if outline else ():
        units[unit.name, seen[unit.name]] = unit
        seen[unit.name] += 1
    return units
