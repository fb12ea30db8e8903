"""Gives reported cases their identities. It keeps little for each, since a report can hold a million."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import median_high
from typing import get_args

from ..model.results import FAILING, Counts, Failure, ReportedCase, Results, Status
from .folder import Folder
from .reader import ReportedPart
from .report import COLOUR

MAX_TIMINGS = 20_000
MAX_DETAILED_FAILURES = 20_000
MAX_MESSAGE = 200
MAX_SUITE = 1000  # a report may give a suite's name once, but each of its tests' ids has it
_ALONE: Mapping[Status, dict[str, Status]] = {status: {"": status} for status in get_args(Status)}  # shared
_UNDETAILED = Failure("failed; the report has the message")
# Listed here because what `str.isprintable` accepts varies with the Python version.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_ADDRESS = re.compile(r"(?<=[:\s]0x)[0-9a-f]{8,16}(?=[>\s])")  # as in Ruby's #<Cart:0x000055d0c8>


def collect(reported: Iterable[ReportedCase], base: Path, succeeded: bool) -> Results:
    folder = Folder(base)
    marker = folder.marker
    counts = dict.fromkeys(_ALONE, 0)
    cases: dict[str, dict[str, Status]] = {}
    parts: dict[str, dict[str, Status]] = {}
    failures: dict[str, Failure] = {}
    flaky: set[str] = set()
    timings: dict[str, float] = {}
    floor = 0.0
    for record in reported:
        suite, name, status, seconds, _, _, _, retried = record
        function = f"{suite[:MAX_SUITE]}::{name}" if suite else name
        # These cheap tests spare nearly every name the regular expressions.
        if marker in function or "0x" in function or function[:1] in "/" or not function.isprintable():
            function = _portable(suite[:MAX_SUITE], name, folder)
        if type(record) is ReportedPart:
            parts[function] = _ALONE[status]
            failures[function] = _failure(record, folder)
            continue
        counts[status] += 1
        case = ""
        if (earlier := cases.get(function)) is None:
            cases[function] = _ALONE[status]
        else:
            if len(earlier) == 1:
                earlier = cases[function] = dict(earlier)
            case = _case(len(earlier))
            earlier[case] = status
            seconds += timings.get(function, 0.0)
        if status in FAILING:
            detailed = len(failures) < MAX_DETAILED_FAILURES
            failures[function + case] = _failure(record, folder) if detailed else _UNDETAILED
        elif retried and status == "passed":
            flaky.add(function + case)
        if seconds > floor:
            timings[function] = seconds
            if len(timings) > MAX_TIMINGS:
                floor = median_high(timings.values())
                timings = {slow: time for slow, time in timings.items() if time > floor}
    if succeeded and failures:
        flaky.update(_drop_retried(cases, failures))
    total = Counts(counts["passed"], counts["failed"], counts["skipped"], counts["error"])
    return Results(total, cases, parts, failures, timings, frozenset(flaky))


def _case(index: int) -> str:
    return f"#{index + 1}" if index else ""


def _drop_retried(cases: dict[str, dict[str, Status]], failures: dict[str, Failure]) -> Iterable[str]:
    """Forgets the failed attempts of tests that also passed, so that their cases do not vary with luck."""
    for function, attempts in cases.items():
        if len(attempts) > 1 and "passed" in attempts.values():
            kept = [status for status in attempts.values() if status not in FAILING]
            if len(kept) < len(attempts):
                for case in attempts:
                    failures.pop(function + case, None)
                cases[function] = {_case(index): status for index, status in enumerate(kept)}
                yield function + _case(kept.index("passed"))


def _portable(suite: str, name: str, folder: Folder) -> str:
    # A suite that starts with a slash may be a route, such as /api/users, and no file.
    labels = (folder.relative(text) if os.path.isabs(text) and os.path.isfile(text) else text for text in (suite, name))
    return _printable(_ADDRESS.sub("", folder.strip("::".join(filter(None, labels))))) or "(unnamed)"


def _printable(text: str) -> str:
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], COLOUR.sub("", text))


def _failure(case: ReportedCase, folder: Folder) -> Failure:
    opening = folder.strip(case.message.lstrip()[: 5 * MAX_MESSAGE].partition("\n\n")[0])
    file = case.file or (case.suite if os.path.isfile(os.path.join(folder.path, case.suite)) else "")
    return Failure(_printable(" ".join(opening.split()))[:MAX_MESSAGE], file and folder.relative(file), case.line)
