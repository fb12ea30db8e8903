"""The events of `go test -json`. Parents of sub-tests are not counted."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...hookspecs import hookimpl
from ...model.results import ReportedCase, Status
from ..reader import CaseReader, ReportedPart
from ..report import MAX_DEPTH, Report, seconds

_STATUS: Mapping[str, Status] = {"pass": "passed", "bench": "passed", "fail": "failed", "skip": "skipped"}
_UNBUILT = r"FAIL\s+(\S+) \[(?:build|setup) failed\]"  # plain text before Go 1.24
_FRAMING = ("=== ", "--- ", "# ", "FAIL")
_KEPT_LINES = 3


@dataclass
class _Open:
    """A test or a package that has not ended."""

    output: list[str] = field(default_factory=list)
    is_parent: bool = False
    explained: bool = False  # something inside it failed

    def hear(self, text: str) -> None:
        if len(self.output) < _KEPT_LINES and not text.lstrip().startswith(_FRAMING):
            self.output.append(text)


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("go test -json", lambda report: report.has_keys("Action") or report.has_line(_UNBUILT), _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    packages: dict[str, dict[str, _Open]] = defaultdict(lambda: {"": _Open()})  # "" is the package itself
    builds: dict[str, _Open] = defaultdict(_Open)
    ended = False
    for event in _events(report):
        action, package, test = event["Action"], str(event.get("Package", "")), str(event.get("Test", ""))
        if action.startswith("build-"):
            builds[event["ImportPath"]].hear(event.get("Output", ""))
        elif action in _STATUS and not test:
            ended = True
            running = packages.pop(package, {"": _Open()})
            running[""].output[:0] = builds[event.get("FailedBuild", "")].output
            if action == "fail":
                yield from _fail_package(package, running)
        elif action in _STATUS:
            yield from _end(package, test, _STATUS[action], seconds(str(event.get("Elapsed"))), packages[package])
        elif action == "run":
            for ancestor in _ancestors(test, packages[package]):
                ancestor.is_parent = True
            packages[package][test] = _Open()
        elif owner := packages[package].get(test):
            owner.hear(event.get("Output", ""))
    if packages or not ended:
        raise report.unfinished(f"package {next(iter(packages), '')} has no result")


def _events(report: Report) -> Iterator[dict[str, Any]]:
    for line in report.lines():
        if line.startswith("{"):
            yield json.loads(line)
        elif unbuilt := re.match(_UNBUILT, line):
            yield {"Action": "fail", "Package": unbuilt[1]}


def _ancestors(test: str, running: Mapping[str, _Open]) -> Iterator[_Open]:
    parts = test.split("/", MAX_DEPTH)
    names = ("/".join(parts[:depth]) for depth in range(len(parts)))
    return (running[name] for name in names if name in running)


def _end(package: str, test: str, status: Status, time: float, running: dict[str, _Open]) -> Iterator[ReportedCase]:
    state = running.pop(test, _Open())
    if status == "failed":
        for ancestor in _ancestors(test, running):
            ancestor.explained = True
    if not state.is_parent:
        yield ReportedCase(package, test, status, time, "".join(state.output))
    elif status == "failed" and not state.explained:
        yield ReportedPart(package, test, status, time, "".join(state.output))


def _fail_package(package: str, running: dict[str, _Open]) -> Iterator[ReportedCase]:
    for test in sorted(filter(None, running), reverse=True):  # cut short by a timeout or an exit; children first
        yield from _end(package, test, "failed", 0.0, running)
    if not running[""].explained:
        yield ReportedCase("", package, "error", message="".join(running[""].output) or "the package failed")
