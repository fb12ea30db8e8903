"""Notes on a trail every function of the project that is called."""

from __future__ import annotations

import functools
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from threading import get_ident
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from .paths import present_path, real_paths
from .trail import EVERYONE, Trail, address

# A keeper that one test enters this often is no longer followed, and all that the test touches counts as kept. That
# would make later edits run too many tests, unless it is little.
_HOT, _LITTLE = 2_000, 25
_ALONE = "0"  # the line that marks a test module whose import concerns only its own tests

# A function's key if it is the project's, its bucket if it is a keeper, the parameter on which it keeps, and itself.
Known = tuple[int | None, set[int] | None, str, CodeType]


class Calls(ABC):
    """`keepers` has every Python file of the tree, and by line the functions that keep results, with for whom."""

    def __init__(self, trail: Trail, root: str, keepers: Mapping[str, Mapping[str, str]]) -> None:
        self._trail = trail
        self._files = {os.path.join(root, *path.split("/")): (path, lines) for path, lines in keepers.items()}
        self._real_path = real_paths()
        self._paths: dict[str, str] = {}
        self._codes: dict[int, Known] = {}  # holds each code alive
        self._entries: dict[int, int] = {}  # by keeper, in this test
        self._hot: dict[int, set[int]] = {}  # with their buckets
        self._in_test = False
        self._cached: set[CodeType] = set()
        self._notice_caches()

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None: ...

    def make_way(self) -> None:  # noqa: B027
        """Called just before anything sets this thread's trace function."""

    def open(self, owner: object, taker: set[int]) -> None:
        self._trail.scopes.append((owner, taker, set()))

    def begin_test(self, item: object, name: str, path: str) -> None:
        self.open(item, self._trail.test(name))
        if (file := self._files.get(path)) and _ALONE in file[1]:
            self._trail.touch(f"module {file[0]}")
        self._entries.clear()
        self._in_test = True

    def end_test(self) -> None:
        others = sys._current_frames()  # a thread's loop serves later tests without a new call
        del others[get_ident()]
        for frame in others.values():
            for each, _ in walk_stack(frame):
                if (known := self._codes.get(address(each.f_code))) and known[0] is not None:
                    self._trail.scopes[-1][2].add(known[0])
        self._in_test = False
        while self._hot:
            self._trail.scopes[-1][2].update(work := self._trail.all_work())
            self._hot.popitem()[1].update(work)

    def _notice_caches(self) -> None:
        """The source does not show an `lru_cache` under another name, or around another module's function."""
        update_wrapper, cache_type = functools.update_wrapper, functools._lru_cache_wrapper

        @functools.wraps(update_wrapper)
        def noticing(wrapper: Any, wrapped: Any, *args: Any, **options: Any) -> Any:
            if type(wrapper) is cache_type and (code := getattr(wrapped, "__code__", None)):
                self._cached.add(code)
                self._codes.pop(address(code), None)
            return update_wrapper(wrapper, wrapped, *args, **options)

        functools.update_wrapper = noticing

    def _learn(self, code: CodeType, frame: FrameType) -> Known:
        filename, key, bucket, holder = code.co_filename, None, None, ""
        if filename not in self._paths:
            present = present_path(filename, frame.f_globals.get("__file__"))
            self._paths[filename] = "" if filename.startswith("<") else self._real_path(present)
        if file := self._files.get(self._paths[filename]):
            anonymous = code.co_name.startswith("<")
            name = f"code {code.co_firstlineno} {anonymous:d} {file[0]}"
            key, kept_for = self._trail.key(name), "" if anonymous else file[1].get(str(code.co_firstlineno), "")
            audience, _, holder = (EVERYONE if code in self._cached else kept_for).partition(" ")
            if code.co_name == "<module>" and _ALONE in file[1]:
                bucket = self._trail.bucket(f"module {file[0]}")
                self._trail.apart.add(address(code))
            elif audience or code.co_name == "<module>":
                bucket = self._trail.bucket(name if audience in ("callers", "object") else EVERYONE)
        self._codes[address(code)] = key, bucket, holder, code
        return self._codes[address(code)]

    def _enter_keeper(self, code: CodeType, key: int, bucket: set[int], holder: object) -> bool:
        """False for a hot one. Outside a test there is none, since no test's end would account for it."""
        self._entries[key] = entries = self._entries.get(key, 0) + 1
        if entries >= _HOT:
            if entries == _HOT and self._in_test and len(self._trail.all_work()) <= _LITTLE:
                self._hot[key] = bucket
            if key in self._hot:
                return False
        if holder is not None and (history := self._trail.history(holder)):
            self._trail.recall(history)
            bucket = history.own
        self._trail.scopes.append((code, bucket, {key}))
        return True
