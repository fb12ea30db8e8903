"""A replayed test before and after: text for people, and the evidence that an acceptance is bound to."""

from __future__ import annotations

import ast
import difflib
import textwrap
from collections.abc import Iterable

from ...model.change import Versions
from ...model.inventory import digest
from .. import pytest_config
from ..doctests import examples
from .reach import Reach, keys, may_read, names_file
from .support import Suite
from .units import Unit, walk

_LIMIT = 2000  # characters of each version


def versions(reach: Reach, file: str, name: str) -> Versions:
    """For the old test `name` in `file`, a path from the root."""
    sides, old, new = reach.sides, reach.old, reach.new
    if file not in sides.modules or "." in name:
        return _of_doctest(reach, file, name)
    name = _known_name(old, file, name)
    new_file, new_name = (file, name) if name in new.tests(file) else successor(reach, file, name)
    before = old.support(file, name) | old.ambient(file) | old.everywhere
    after = new.support(new_file, new_name) | new.ambient(new_file) | new.everywhere
    old_keys, new_keys = keys(before), keys(after)
    data = {path: _texts(reach, path) for path in _data_behind(reach, file, before | after)}
    settings = {
        path: (pytest_config.settings(path, old.read(path)), pytest_config.settings(path, new.read(path)))
        for path in reach.configs
    }
    old_test, new_test = _own(old, file, name), _own(new, new_file, new_name)
    evidence = digest(
        *sorted(keys(old_test) | keys(new_test) | (old_keys ^ new_keys) | keys(reach.leaks)),
        *(text for path, pair in (data | settings).items() for text in (path, *pair)),
    )
    gone = [unit for unit in before if unit.key not in new_keys]
    come = [unit for unit in after if unit.key not in old_keys]
    if keys(old_test) != keys(new_test):
        gone, come = old_test, new_test
    elif data or (settings and not (gone or come)):
        path, pair = next(iter((data or settings).items()))
        return Versions(*_excerpts(*pair), evidence, path, 0)
    elif not (gone or come):
        come = reach.leaks
    place = min(come or new_test, key=_position, default=None)
    if keys(old_test) == keys(new_test) and not (gone and come):
        # The test stands on both sides, so that a fixture that was only added does not seem to replace it.
        gone, come = [*gone, *old_test], [*come, *new_test]
    texts = _excerpts(_source(old, gone or old_test), _source(new, come or new_test))
    return Versions(*texts, evidence, *(_position(place) if place else (file, 0)))


def _of_doctest(reach: Reach, file: str, name: str) -> Versions:
    pair = _texts(reach, file)
    if file.endswith(".py"):
        before, after = examples(reach.old.read(file)), examples(reach.new.read(file))
        owner = max((each for each in before if name.endswith(f".{each}")), key=len, default="")
        added = "\n".join(text for each, text in after.items() if each not in before)
        pair = before.get(owner, ""), after.get(owner, added)
    return Versions(*_excerpts(*pair), digest(*(" ".join(text.split()) for text in pair)), file, 0)


def _known_name(suite: Suite, file: str, name: str) -> str:
    """A test that is inherited from outside, or generated, is known by its class."""
    while name not in suite.tests(file) and "::" in name:
        name = name.rpartition("::")[0]
    return name


def _own(suite: Suite, file: str, name: str) -> list[Unit]:
    test = suite.tests(file).get(name)
    return test.units if test else []


def successor(reach: Reach, file: str, name: str) -> tuple[str, str]:
    """The new test most like one that is gone, so that renaming a test does not free it to be bent again."""
    wanted = _words(_own(reach.old, file, name))
    likeness = {
        (other, each): difflib.SequenceMatcher(None, wanted, _words(_own(reach.new, other, each))).ratio()
        for other in sorted(reach.sides.changed & reach.sides.modules)
        for each in sorted(reach.new.tests(other).keys() - reach.old.tests(other).keys())
    }
    return max((each for each in likeness if likeness[each] > 0.6), key=likeness.__getitem__, default=(file, name))


def _words(units: Iterable[Unit]) -> list[str]:
    return " ".join(ast.unparse(unit.node) for unit in units).replace("(", " ").split()


def _data_behind(reach: Reach, file: str, support: set[Unit]) -> list[str]:
    """The changed data that a test names, then what it may read and no other test names."""
    named = [path for path in reach.data if names_file(path, support)]
    loose = [
        path
        for path in reach.data
        if path not in named
        and (path in reach.unclaimed_data or may_read(path, file, support))
        and not any(names_file(path, walk(reach.new.module(other).units)) for other in reach.sides.modules)
    ]
    return named + sorted(loose, key=lambda path: reach.sides.diff.changed[path] == "added")


def _texts(reach: Reach, path: str) -> tuple[str, str]:
    old, new = (
        (suite.read(path) or b"").decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")
        for suite in (reach.old, reach.new)
    )
    return old, new


def _position(unit: Unit) -> tuple[str, int]:
    return unit.file, unit.node.lineno


def _source(suite: Suite, units: Iterable[Unit]) -> str:
    blocks = []
    for unit in sorted(units, key=_position):
        node = unit.node
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        lines = (suite.read(unit.file) or b"").splitlines()[
            first - 1 : node.lineno if unit.members else node.end_lineno
        ]
        blocks.append(textwrap.dedent(b"\n".join(lines).decode("utf-8-sig", "replace")))
    return "\n\n".join(dict.fromkeys(blocks))


def _excerpts(old: str, new: str) -> tuple[str, str]:
    """Long texts are cut to the same window, which opens just before their first difference."""
    if "\0" in old or "\0" in new:
        return f"(binary, digest {digest(old)})", f"(binary, digest {digest(new)})"
    if max(len(old), len(new)) <= _LIMIT:
        return old, new
    same = next((index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    start = max(old.rfind("\n", 0, max(same - 200, 0)) + 1, same - _LIMIT // 2, 0)
    return old[start : start + _LIMIT], new[start : start + _LIMIT]
