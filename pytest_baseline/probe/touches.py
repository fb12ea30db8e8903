"""Records what each test touches: functions, files, folders and subprocesses.

Work whose result outlives a test is also put in a *bucket*, since later tests use it without doing it again. A shared
fixture and a function that keeps its results each have one; imports and global caches go in everyone's.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Generator
from types import CodeType, FrameType
from typing import Any

import pytest

from .job import Job
from .monitor import claim_tool, present_path

EVERYONE, SPAWN = "everyone", "spawn"  # `analysis/impact/touch_map.py` gives these their meaning
_SPAWNS = frozenset(("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.forkpty"))
_READS = {"open": "file", "sqlite3.connect": "file", "os.listdir": "folder", "os.scandir": "folder"}
_WATCHED = _SPAWNS.union(_READS)
# Libraries run these while they load, and none of them runs or reads the project's code.
_SYSTEM_TOOLS = ("uname", "ldconfig", "lscpu", "sysctl", "fc-list", "ver", "locale", "getconf")


class Touches:
    def __init__(self, job: Job) -> None:
        assert job.keepers is not None
        self._root = os.path.realpath(job.root) + os.sep
        self._keepers = {os.path.join(self._root, *path.split("/")): lines for path, lines in job.keepers.items()}
        self._keys: dict[str, int] = {EVERYONE: 0}
        self._tests: dict[str, set[int]] = {}
        self._buckets: dict[int, set[int]] = {0: set()}
        self._scopes: list[tuple[object, int | None, set[int]]] = [(None, 0, self._buckets[0])]  # owner, bucket, seen
        self._codes: dict[int, tuple[int | None, int | None, CodeType]] = {}  # by id: key, bucket, and kept alive
        self._paths: dict[str, str] = {}
        self._realpath = os.path.realpath  # bound now, since tests patch `os`
        self._stopped = False
        self._profile = None if hasattr(sys, "monitoring") else self._start_profile()
        if not self._profile:
            self._start_monitoring()
        sys.addaudithook(self._auditor())

    def _key(self, name: str) -> int:
        return self._keys.setdefault(name, len(self._keys))

    def _open(self, owner: object, bucket: int | None) -> None:
        self._scopes.append((owner, bucket, set()))

    def _close(self, owner: object, *_: object) -> set[int]:
        scopes = self._scopes
        seen: set[int] = set()
        if scopes[-1][0] is owner or any(scope[0] is owner for scope in scopes):
            closed = None
            while closed is not owner and len(scopes) > 1:
                closed, bucket, seen = scopes.pop()
                if bucket is not None:
                    self._buckets.setdefault(bucket, set()).update(seen)
                if len(scopes) > 1:
                    scopes[-1][2].update(seen)
        return seen

    def _learn(self, code: CodeType, frame: FrameType) -> tuple[int | None, int | None, CodeType]:
        filename = code.co_filename
        if filename not in self._paths:
            module = frame.f_globals.get("__file__")
            self._paths[filename] = "" if filename.startswith("<") else self._realpath(present_path(filename, module))
        path, key, bucket = self._paths[filename], None, None
        if path in self._keepers:
            key = self._key(f"code {code.co_firstlineno} {code.co_name[:1] == '<':d} {path[len(self._root) :]}")
            shared = code.co_name == "<module>" or self._keepers[path].get(str(code.co_firstlineno))
            bucket = None if shared is None else 0 if shared else key
        self._codes[id(code)] = key, bucket, code
        return key, bucket, code

    def _start_monitoring(self) -> None:
        monitoring, tool = claim_tool()
        events, disable, caller = monitoring.events, monitoring.DISABLE, sys._getframe
        codes, scopes, leaving = self._codes, self._scopes, events.PY_RETURN | events.PY_YIELD | events.PY_RESUME

        def started(code: CodeType, offset: int) -> object:
            known = codes.get(id(code))
            if known is None:
                known = self._learn(code, caller(1))
                if known[1] is not None:
                    monitoring.set_local_events(tool, code, leaving)
            key, bucket, _ = known
            if key is None:
                return disable
            if bucket is not None:
                scopes.append((code, bucket, {key}))
            else:
                scopes[-1][2].add(key)
            return None

        def left(code: CodeType, offset: int, value: object) -> None:
            if (known := codes.get(id(code))) and known[1] is not None:
                self._close(code)

        self._callbacks = {events.PY_START: started, events.PY_RESUME: started}
        self._callbacks |= dict.fromkeys((events.PY_RETURN, events.PY_YIELD, events.PY_UNWIND), left)
        for event, callback in self._callbacks.items():
            monitoring.register_callback(tool, event, callback)
        monitoring.set_events(tool, events.PY_START | events.PY_UNWIND)
        self._monitoring, self._tool = monitoring, tool

    def _start_profile(self) -> Any:
        codes, scopes = self._codes, self._scopes

        def profile(frame: FrameType, event: str, arg: object) -> None:
            if event == "call":
                key, bucket, code = codes.get(id(frame.f_code)) or self._learn(frame.f_code, frame)
                if bucket is not None:
                    self._open(code, bucket)
                if key is not None:
                    scopes[-1][2].add(key)
            elif event == "return" and (known := codes.get(id(frame.f_code))) and known[1] is not None:
                self._close(frame.f_code)

        threading.setprofile(profile)
        sys.setprofile(profile)
        return profile

    def _auditor(self) -> Any:
        def audit(event: str, args: tuple[Any, ...]) -> None:
            if event in _WATCHED and not self._stopped:
                self._audit(event, args, sys._getframe(1).f_code.co_filename)

        return audit

    def _audit(self, event: str, args: tuple[Any, ...], caller: str) -> None:
        target = args[0] if args else None
        name = os.fsdecode(target) if isinstance(target, str | bytes | os.PathLike) else "." if target is None else ""
        if event in _SPAWNS:
            if name.rpartition(os.sep)[2] not in _SYSTEM_TOOLS:
                self._scopes[-1][2].add(self._key(SPAWN))
            return
        # Imports, and pytest's own collecting, show as functions that ran and as files that came or went.
        outside_tests = len(self._scopes) == 1 and (_READS[event] == "folder" or name.endswith(".py"))
        if name and not (outside_tests or "importlib._bootstrap" in caller or "assertion" in caller):
            path = self._realpath(name) + os.sep
            if path.startswith(self._root) and "__pycache__" not in path and "-packages" not in path:
                self._scopes[-1][2].add(self._key(f"{_READS[event]} {path[len(self._root) : -1]}"))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        self._open(item, None)
        try:
            return (yield)
        finally:
            seen = self._close(item)
            if self._profile and sys.getprofile() is not self._profile:  # the test ran a profiler of its own
                seen.add(self._key(SPAWN))
                sys.setprofile(self._profile)
            path, colons, name = item.nodeid.partition("::")
            self._tests.setdefault(path + colons + name.partition("[")[0], set()).update(seen)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> None:
        # The request also knows the fixtures that the test asked for while it ran.
        names = getattr(getattr(item, "_request", None) or item, "fixturenames", ())
        self._scopes[-1][2].update(self._key(f"fixture {name}") for name in names)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, object, object]:
        if fixturedef.scope == "function":
            return (yield)
        bucket = self._key(f"fixture {fixturedef.argname}")
        self._open(fixturedef, bucket)
        try:
            return (yield)
        finally:
            self._close(fixturedef)
            # Finalizers run last to first, so this one precedes the fixture's own teardown.
            fixturedef.addfinalizer(lambda: self._open(fixturedef, bucket))

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        self._close(fixturedef)

    def stop(self) -> dict[str, Any]:
        self._stopped = True
        if self._profile:
            threading.setprofile(None)
            sys.setprofile(None)
        else:
            for event in self._callbacks:
                self._monitoring.register_callback(self._tool, event, None)
        return {
            "keys": [key.replace(os.sep, "/") for key in self._keys],
            "tests": {name: list(seen) for name, seen in self._tests.items()},
            "buckets": [[bucket, list(seen)] for bucket, seen in self._buckets.items()],
        }
