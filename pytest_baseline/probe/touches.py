"""The pytest plugin that records what each test touches: functions, fixtures, files, folders and processes."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator
from types import FrameType
from typing import Any

import pytest

from .call_events import CallEvents
from .call_frames import CallFrames
from .job import Job
from .trail import EVERYONE, SPAWN, Trail

_SPAWNS = frozenset(("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.forkpty"))
_READS = {"open": "file", "sqlite3.connect": "file", "os.listdir": "folder", "os.scandir": "folder"}
_TRACES = "sys.settrace"
_WATCHED = _SPAWNS.union(_READS, [_TRACES])
# Libraries run these while they load, and none of them runs or reads the project's code.
_SYSTEM_TOOLS = ("uname", "ldconfig", "lscpu", "sysctl", "fc-list", "ver", "locale", "getconf", "file")
# Before the first test, these are asked for a version or a commit, as by versioneer and pytest-benchmark.
_SOURCE_CONTROL = ("git", "hg")
_NEW_INTERPRETER = os.path.join("multiprocessing", "popen_")


class Touches:
    def __init__(self, job: Job) -> None:
        assert job.keepers is not None
        self._root = job.root + os.sep
        self._realpath = os.path.realpath  # bound now, since tests patch `os`
        self._trail = Trail()
        self._calls = (CallEvents if hasattr(sys, "monitoring") else CallFrames)(self._trail, self._root, job.keepers)
        self._listening, self._testing = True, False

        def audit(event: str, args: tuple[Any, ...]) -> None:
            if event in _WATCHED and self._listening:
                self._note(event, args[0] if args else None, sys._getframe(1).f_code.co_filename)

        sys.addaudithook(audit)
        self._calls.start()

    def _note(self, event: str, target: object, caller: str) -> None:
        if event == _TRACES:
            self._calls.make_way()
            return
        name = os.fsdecode(target) if isinstance(target, str | bytes | os.PathLike) else "." if target is None else ""
        # `multiprocessing` starts a new interpreter without an event, and then opens a pipe to it.
        if event in _SPAWNS or _NEW_INTERPRETER in caller:
            harmless = _SYSTEM_TOOLS + (() if self._testing else _SOURCE_CONTROL)
            if name.rpartition(os.sep)[2] not in harmless:
                self._trail.touch(SPAWN)
            return
        # Imports, and pytest's own collecting, show as functions that ran and as files that came or went.
        collecting = len(self._trail.scopes) == 1 and (_READS[event] == "folder" or name.endswith(".py"))
        if name and not (collecting or "importlib._bootstrap" in caller or name.endswith(".pyc")):
            path = self._realpath(name) + os.sep
            if path.startswith(self._root) and "__pycache__" not in path and "-packages" not in path:
                key = f"{_READS[event]} {path[len(self._root) : -1]}".replace(os.sep, "/")
                self._trail.touch(key)
                if event == "open" and not name.endswith(".py") and self._is_for_a_library():
                    self._trail.bucket(EVERYONE).add(self._trail.key(key))

    def _is_for_a_library(self) -> bool:
        """One that reads a template or a catalogue may keep it for later tests, and its code is not followed."""
        frame: FrameType | None = sys._getframe(3)
        while frame:
            file = frame.f_code.co_filename
            if "-packages" in file or file.endswith("gettext.py"):
                return True
            if file.startswith(self._root):
                return False
            frame = frame.f_back
        return True

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        self._testing = True
        path, colons, name = item.nodeid.partition("::")
        self._calls.begin_test(item, path + colons + name.partition("[")[0], str(item.path))
        try:
            return (yield)
        finally:
            self._calls.end_test()
            self._trail.close(item)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> None:
        # The request also knows the fixtures that the test asked for while it ran.
        for name in getattr(getattr(item, "_request", None) or item, "fixturenames", ()):
            self._trail.touch(f"fixture {name}")

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any, request: Any) -> Generator[None, object, object]:
        if fixturedef.scope == "function":
            return (yield)
        bucket = self._trail.bucket(f"fixture {fixturedef.argname}")
        get_value = request.getfixturevalue

        def noting(argname: str) -> object:
            """Later tests are not told what a shared fixture asked for by name."""
            bucket.add(self._trail.key(f"fixture {argname}"))
            return get_value(argname)

        request.getfixturevalue = noting
        self._calls.open(fixturedef, bucket)
        try:
            return (yield)
        finally:
            self._trail.close(fixturedef)
            # Finalizers run last to first, so this one precedes the fixture's own teardown.
            fixturedef.addfinalizer(lambda: self._calls.open(fixturedef, bucket))

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        if fixturedef.scope != "function":
            self._trail.close(fixturedef)

    def stop(self) -> dict[str, Any]:
        self._listening = False
        self._calls.stop()
        return self._trail.answer()
