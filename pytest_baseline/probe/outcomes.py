"""Streams each test's outcome to the record, so that a crash loses nothing and hides nothing."""

from __future__ import annotations

import os
import platform
import re
import sys
from collections.abc import Sequence
from typing import Any

import pytest

from . import wire
from .job import RECORD, Job

MESSAGE_LIMIT = 500
_ADDRESS = re.compile(r"0x[0-9a-fA-F]{6,}")
_XDIST_GROUP = re.compile(r"@[^\]:/]*$")


class Outcomes:
    """Each line of the record is a JSON list that starts with its kind; `measure/probing/record.py` reads them."""

    def __init__(self, job: Job) -> None:
        # Bound now, since tests patch `open` and `os`.
        self._write = open(os.path.join(job.folder, RECORD), "ab", buffering=0).write  # noqa: SIM115
        self._cwd = os.getcwd()
        self._running: dict[str, list[Any]] = {}  # id: [seconds, retried, phases]
        self._grouped = False
        self._collected = False

    def _emit(self, *line: object) -> None:
        self._write(wire.dumps(line) + b"\n")

    def _id(self, nodeid: str) -> str:
        return _XDIST_GROUP.sub("", nodeid) if self._grouped else nodeid

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        config = session.config
        self._grouped = getattr(config.option, "dist", "") == "loadgroup"
        plugins = sorted({dist.project_name for _, dist in config.pluginmanager.list_plugin_distinfo()})
        self._emit(
            "session",
            {
                "environment": f"{platform.system().lower()}-py{sys.version_info[0]}.{sys.version_info[1]}",
                "host": platform.node(),
                "cwd": self._cwd,
                "rootdir": os.path.relpath(config.rootpath, self._cwd),
                "patterns": config.getini("python_files"),
                "conditions": [len(getattr(config.option, "tx", ())), *plugins],
            },
        )

    def failed_to_start(self, error: Exception) -> None:
        cause = getattr(error, "cause", error)
        path = os.path.relpath(getattr(error, "path", "conftest.py"), self._cwd)
        self._emit("module", path, "error", f"{type(cause).__name__}: {cause}"[:MESSAGE_LIMIT])

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._emit("module", report.nodeid, "error" if report.failed else "skipped", _message(report))

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if session.items:
            self.pytest_xdist_node_collection_finished([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        if not self._collected:
            self._collected = True
            self._emit("collected", [self._id(nodeid) for nodeid in ids])

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._emit("start", self._id(nodeid))

    # Last, because the terminal reporter's call is what fails the parent of a failed subtest.
    @pytest.hookimpl(trylast=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        outcome: str = report.outcome
        when: str = report.when
        context = getattr(report, "context", None)
        if hasattr(context, "kwargs"):
            if outcome == "passed":
                return
            when = _subtest(context)
        state = self._running.setdefault(report.nodeid, [0.0, False, []])
        state[0] += report.duration
        if outcome not in ("passed", "failed", "skipped"):  # a rerun plugin discards this attempt
            state[1:] = True, []
            return
        if outcome != "passed":
            state[2].append([when, outcome, _message(report), report.location[0], (report.location[1] or 0) + 1])
        elif when == "call":
            state[2].append([when, outcome])
        if when == "???" or (when == "teardown" and (state[2] or not state[1])):
            self._emit("test", self._id(report.nodeid), *self._running.pop(report.nodeid))

    def end(self, inputs: list[dict[str, list[str]]], *, cut: bool, suite: str) -> None:
        self._emit("end", inputs, cut, suite)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        cov = session.config.pluginmanager.get_plugin("_cov")
        total, floor = getattr(cov, "cov_total", None), getattr(getattr(cov, "options", None), "cov_fail_under", None)
        self._emit("finish", bool(total is not None and floor and total < floor))


def _subtest(context: Any) -> str:
    words = [f"{key}={value}" for key, value in context.kwargs.items()]
    if context.msg is not None:
        words.insert(0, str(context.msg))
    return "subtest " + _ADDRESS.sub("0x", ", ".join(words))


def _message(report: pytest.TestReport | pytest.CollectReport) -> str:
    if hasattr(report, "wasxfail"):
        text = f"xfail {report.wasxfail}"
    elif isinstance(report.longrepr, tuple):
        text = report.longrepr[2]
    elif crash := getattr(report.longrepr, "reprcrash", None):
        text = crash.message
    else:
        lines = str(report.longrepr).strip().splitlines()
        errors = [line[1:] for line in lines if line.startswith("E ")]
        text = errors[-1] if errors else " ".join(lines[-6:])
    return text.strip()[:MESSAGE_LIMIT]
