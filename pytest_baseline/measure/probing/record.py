"""Reads the probe's record, as it grows, into results."""

from __future__ import annotations

import json
import posixpath
from collections import Counter
from pathlib import Path
from typing import Any

from ...model.results import Counts, Failure, Results, Status

_WORST_LAST = ("passed", "skipped", "failed", "error")


class Record:
    def __init__(self, path: Path, cwd: str) -> None:
        self._path, self._cwd, self._offset = path, cwd, 0
        self.session: dict[str, Any] = {}
        self.inputs: list[dict[str, list[str]]] = []
        self.collected = 0
        self.pending: Counter[str] = Counter()
        self.running = self.suite = ""
        self.crashed: list[str] = []
        self.finished = self.ended = self.cut = self.below_fail_under = False
        self._counts: Counter[str] = Counter()
        self._cases: dict[str, dict[str, Status]] = {}
        self._parts: dict[str, dict[str, Status]] = {}
        self._failures: dict[str, Failure] = {}
        self._seconds: dict[str, float] = {}
        self._flaky: set[str] = set()
        self._files: dict[str, str] = {}

    def read(self) -> None:
        """Takes in the whole lines that were added since the last call."""
        try:
            with self._path.open("rb") as file:
                file.seek(self._offset)
                text = file.read().rpartition(b"\n")[0]
        except FileNotFoundError:
            return
        if text:
            self._offset += len(text) + 1
            for kind, *fields in json.loads(b"[" + text.replace(b"\n", b",") + b"]"):
                getattr(self, "_on_" + kind)(*fields)

    @property
    def done(self) -> int:
        return self.collected - len(self.pending)

    def results(self) -> Results:
        counts = Counts(*(self._counts[status] for status in ("passed", "failed", "skipped", "error")))
        return Results(counts, self._cases, self._parts, self._failures, self._seconds, frozenset(self._flaky))

    def _on_session(self, session: dict[str, Any]) -> None:
        self.session = session

    def _on_collected(self, ids: list[str]) -> None:
        self.pending.update(ids)
        self.collected = len(self.pending)

    def _on_start(self, nodeid: str) -> None:
        self.running = nodeid

    def _on_finish(self, below_fail_under: bool) -> None:
        self.finished, self.below_fail_under = True, below_fail_under

    def _on_end(self, inputs: list[dict[str, list[str]]], cut: bool, suite: str) -> None:
        self.ended, self.inputs, self.cut, self.suite = True, inputs, cut, suite

    def _on_module(self, nodeid: str, status: Status, message: str) -> None:
        function, _ = self.split(nodeid)
        self._counts[status] += 1
        self._note(self._parts, function, "", status, Failure(message, self._from_root(nodeid.partition("::")[0])))

    def _on_test(self, nodeid: str, seconds: float, retried: bool, phases: list[list[Any]]) -> None:
        function, case = self.split(nodeid)
        self._seconds[function] = self._seconds.get(function, 0) + max(seconds, 0)
        accounted = False
        for when, outcome, *detail in phases:
            status: Status = "error" if outcome == "failed" and when in ("setup", "teardown") else outcome
            failure = Failure(detail[0], self._from_root(detail[1]), detail[2]) if detail else None
            if when in ("setup", "call", "???"):
                accounted = True
                self._note(self._cases, function, case, status, failure)
            else:
                self._note(self._parts, function, f"{case} ({when.strip()})", status, failure)
            if status != "skipped" or not when.startswith("subtest"):
                self._counts[status] += 1
            if when == "???":
                self.crashed.append(function + case)
        if accounted:
            self.running = ""
            self.pending[nodeid] -= 1
            if self.pending[nodeid] <= 0:
                del self.pending[nodeid]
            if retried and self._cases[function][case] == "passed":
                self._flaky.add(function + case)

    def _note(
        self, group: dict[str, dict[str, Status]], function: str, case: str, status: Status, failure: Failure | None
    ) -> None:
        cases = group.setdefault(function, {})
        if case not in cases or _WORST_LAST.index(status) > _WORST_LAST.index(cases[case]):
            cases[case] = status
            if failure:
                self._failures[function + case] = failure

    def split(self, nodeid: str) -> tuple[str, str]:
        """The function, by its path from the tier's folder, and the case."""
        path, colons, name = nodeid.partition("::")
        name, bracket, parameters = name.partition("[")
        return self._from_cwd(path) + colons + name, bracket + parameters

    def _from_cwd(self, path: str) -> str:
        # Node ids start at pytest's rootdir, which moves when a settings file does.
        if path not in self._files:
            joined = posixpath.join(self._cwd, self.session.get("rootdir", "."), path).replace("\\", "/")
            self._files[path] = posixpath.relpath(posixpath.normpath("/" + joined), posixpath.normpath("/" + self._cwd))
        return self._files[path]

    def _from_root(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self._cwd, self._from_cwd(path)))
