"""Notes on a trail every function of the project that is called."""

from __future__ import annotations

import functools
import os
import sys
import threading
from collections.abc import Mapping
from threading import get_ident
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

from .monitor import claim_tool, present_path
from .trail import EVERYONE, SPAWN, Trail, address

# After so many calls in one scope, each function reports only once more. Undoing that costs about as much as they did.
_PATIENCE = 20_000
# A keeper that one test enters this often is no longer followed call by call: all that the test touches counts as kept.
_HOT = 2_000


class Calls:
    """`keepers` has every Python file of the tree, and by line the functions that keep results, with for whom."""

    def __init__(self, trail: Trail, root: str, keepers: Mapping[str, Mapping[str, str]]) -> None:
        self._trail = trail
        self._files = {os.path.join(root, *path.split("/")): (path, lines) for path, lines in keepers.items()}
        self._realpath = os.path.realpath  # bound now, since tests patch `os`
        self._paths: dict[str, str] = {}
        self._codes: dict[int, tuple[int | None, set[int] | None, str, CodeType]] = {}  # holds each code alive
        self._budget = [_PATIENCE]
        self._entries: dict[int, int] = {}  # by keeper, in this test
        self._in_test = False
        self._callbacks: dict[int, Any] = {}
        self._cached: set[CodeType] = set()
        self._notice_caches()
        if hasattr(sys, "monitoring"):
            self._monitoring, self._tool = claim_tool()
            self._monitor()
        else:
            self._profile = self._profiler()
            threading.setprofile(self._profile)
            sys.setprofile(self._profile)

    def open(self, owner: object, taker: set[int]) -> None:
        self.listen()
        self._trail.scopes.append((owner, taker, set()))

    def begin_test(self, item: object, name: str) -> None:
        self.open(item, self._trail.test(name))
        self._in_test = True

    def listen(self) -> None:
        """Makes every function report again, at the border of a scope."""
        if self._budget[0] < 0:
            self._monitoring.restart_events()
            self._budget[0] = _PATIENCE

    def end_test(self) -> None:
        others = sys._current_frames()  # a thread's loop serves later tests without a new call
        del others[get_ident()]
        for frame in others.values():
            for each, _ in walk_stack(frame):
                if (known := self._codes.get(address(each.f_code))) and known[0] is not None:
                    self._trail.scopes[-1][2].add(known[0])
        for keeper, count in list(self._entries.items()):
            if count > _HOT and (known := self._codes.get(keeper)) and known[1] is not None:
                self._trail.keep_all(known[1])
        self._entries.clear()
        self._in_test = False
        self.listen()
        self._budget[0] = _PATIENCE
        if not self._callbacks and sys.getprofile() is not self._profile:  # the test ran a profiler of its own
            self._trail.touch(SPAWN)
            sys.setprofile(self._profile)

    def stop(self) -> None:
        for event in self._callbacks:
            self._monitoring.register_callback(self._tool, event, None)
        if not self._callbacks:
            threading.setprofile(None)
            sys.setprofile(None)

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

    def _learn(self, code: CodeType, frame: FrameType) -> tuple[int | None, set[int] | None, str, CodeType]:
        """A function's key, the bucket of a keeper, and the parameter on which that keeps its results."""
        filename, key, bucket, holder = code.co_filename, None, None, ""
        if filename not in self._paths:
            present = present_path(filename, frame.f_globals.get("__file__"))
            self._paths[filename] = "" if filename.startswith("<") else self._realpath(present)
        if file := self._files.get(self._paths[filename]):
            anonymous = code.co_name.startswith("<")
            name = f"code {code.co_firstlineno} {anonymous:d} {file[0]}"
            key, kept_for = self._trail.key(name), "" if anonymous else file[1].get(str(code.co_firstlineno), "")
            audience, _, holder = (EVERYONE if code in self._cached else kept_for).partition(" ")
            if audience or code.co_name == "<module>":
                bucket = self._trail.bucket(name if audience in ("callers", "object") else EVERYONE)
        self._codes[address(code)] = key, bucket, holder, code
        return self._codes[address(code)]

    def _enter_keeper(self, code: CodeType, bucket: set[int], holder: str, frame: FrameType) -> bool:
        """False for a hot one. Outside a test there is none, since no test's end would account for it."""
        key = address(code)
        self._entries[key] = entries = self._entries.get(key, 0) + self._in_test
        if entries > _HOT:
            return False
        history = self._trail.history(frame.f_locals.get(holder)) if holder else None
        self.open(code, bucket if history is None else history)
        return True

    def _monitor(self) -> None:
        monitoring, tool, events = self._monitoring, self._tool, self._monitoring.events
        codes, scopes, budget, entries = self._codes, self._trail.scopes, self._budget, self._entries
        disable, caller, close = monitoring.DISABLE, sys._getframe, self._trail.close

        def started(code: CodeType, offset: int) -> object:
            known = codes.get(address(code))
            if known is None:
                known = self._learn(code, caller(1))
                if known[1] is not None:
                    monitoring.set_local_events(tool, code, events.PY_RETURN | events.PY_YIELD)
            key, bucket, holder, _ = known
            if key is None:
                return disable
            if bucket is not None and self._enter_keeper(code, bucket, holder, caller(1)):
                scopes[-1][2].add(key)
                return None
            scopes[-1][2].add(key)
            budget[0] -= 1
            return disable if budget[0] < 0 else None

        def unwound(code: CodeType, offset: int, value: object) -> None:
            if (known := codes.get(address(code))) and known[1] is not None:
                close(code)

        def left(code: CodeType, offset: int, value: object) -> object:
            close(code)
            return disable if budget[0] < 0 and entries.get(address(code), 0) > _HOT else None

        self._callbacks = {events.PY_START: started, events.PY_RESUME: started, events.PY_UNWIND: unwound}
        self._callbacks |= {events.PY_RETURN: left, events.PY_YIELD: left}
        for event, callback in self._callbacks.items():
            monitoring.register_callback(tool, event, callback)
        monitoring.set_events(tool, events.PY_START | events.PY_RESUME | events.PY_UNWIND)

    def _profiler(self) -> Any:
        codes, scopes = self._codes, self._trail.scopes

        def profile(frame: FrameType, event: str, arg: object) -> None:
            if event == "call":
                key, bucket, holder, code = codes.get(address(frame.f_code)) or self._learn(frame.f_code, frame)
                if bucket is not None:
                    self._enter_keeper(code, bucket, holder, frame)
                if key is not None:
                    scopes[-1][2].add(key)
            elif event == "return" and (known := codes.get(address(frame.f_code))) and known[1] is not None:
                self._trail.close(frame.f_code)

        return profile
