"""Keeps track of what each test touches, and of what it gets from earlier tests' work.

Work whose result outlives a test also goes into a *bucket*, since later tests use it without doing it again. A shared
fixture, a function that keeps its results and a test module each have one; other imports and global caches go into
everyone's.
"""

from __future__ import annotations

import weakref
from functools import partial
from typing import Any, NamedTuple

EVERYONE, SPAWN = "everyone", "spawn"  # `analysis/impact/touch_map.py` gives these their meaning
address = object.__hash__  # `id` would call the audit hook, which costs as much as all the rest


class History(NamedTuple):
    """What was done for one object."""

    thing: weakref.ref[object]
    own: set[int]
    shares: list[set[int]]  # the work of whole scopes, in which its part was not told apart


class Trail:
    """A scope is an owner, the set that takes what is touched while it is open, and the set so far."""

    def __init__(self) -> None:
        self._keys: dict[str, int] = {}
        self._buckets: dict[str, set[int]] = {}
        self._tests: dict[str, set[int]] = {}
        self._objects: dict[int, History] = {}
        self.apart: set[int] = set()  # the owners, besides tests, whose work is not everyone's
        self._everyone = self.bucket(EVERYONE)
        self.scopes: list[tuple[object, set[int], set[int]]] = [(None, set(), self._everyone)]

    def key(self, name: str) -> int:
        return self._keys.setdefault(name, len(self._keys))

    def touch(self, name: str) -> None:
        self.scopes[-1][2].add(self.key(name))

    def bucket(self, name: str) -> set[int]:
        self.key(name)
        return self._buckets.setdefault(name, set())

    def test(self, name: str) -> set[int]:
        return self._tests.setdefault(name, set())

    def history(self, thing: object) -> History | None:
        """None for an object that cannot be followed."""
        key, objects = address(thing), self._objects
        if key not in objects and type(thing).__weakrefoffset__:
            objects[key] = History(weakref.ref(thing, partial(objects.pop, key)), set(), [])
        return objects.get(key)

    def recall(self, history: History) -> None:
        """Makes the open scope depend on what was done for an object so far."""
        if history.shares:
            history.own.update(*history.shares)
            history.shares[:] = [each for each in history.shares if any(each is scope[2] for scope in self.scopes)]
        self.scopes[-1][2].update(history.own)

    def all_work(self) -> set[int]:
        """What a keeper that is not followed may keep and give: any of this test's work, and any object's."""
        histories = (work for each in list(self._objects.values()) for work in (each.own, *each.shares))
        return set().union(*histories, *(scope[2] for scope in self.scopes[1:]))

    def close(self, owner: object) -> None:
        """Scopes above the owner's belong to other threads, or never ended; they end with it."""
        scopes = self.scopes
        if scopes[-1][0] is owner and len(scopes) > 2:  # by far the most frequent case
            _, taker, seen = scopes.pop()
            taker |= seen
            # What a library does as it is imported is everyone's, and no doing of the test module that came first.
            if not (taker is self._everyone and address(scopes[-1][0]) in self.apart and _is_import(owner)):
                scopes[-1][2].update(seen)
        elif any(scope[0] is owner for scope in scopes):
            closed = None
            while closed is not owner and len(scopes) > 1:
                closed, taker, seen = scopes.pop()
                taker.update(seen)
                if len(scopes) > 1 or not (hasattr(closed, "nodeid") or address(closed) in self.apart):
                    scopes[-1][2].update(seen)

    def answer(self) -> dict[str, Any]:
        return {
            "keys": list(self._keys),
            "tests": {name: list(seen) for name, seen in self._tests.items()},
            "buckets": {name: list(seen) for name, seen in self._buckets.items()},
        }


def _is_import(owner: object) -> bool:
    return getattr(owner, "co_name", "") == "<module>"
