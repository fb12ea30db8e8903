"""The Test Anything Protocol, versions 12 to 14. Only leaves count, and the plan must be met."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...hookspecs import hookimpl
from ...model.results import ReportedCase, Status
from ..reader import CaseReader, ReportedPart
from ..report import MAX_DEPTH, Report, seconds

_POINT = re.compile(r"(not )?ok(?: +\d+)?(?: +(-)(?= |$))?(?: +(.*))?$")
_DIRECTIVE = re.compile(r"(?:^|\s)#\s*(?:skip|todo\b)", re.IGNORECASE)
_TIME = re.compile(r"(?:^|\s)# (?:time=|in )([\d.]+) ?(m?)s")
_BATS_TIME = re.compile(r" in \d+ms$")
_PLAN = re.compile(r"1\.\.(\d+)\s*(?:#.*)?$")
_PROVE_FILE = re.compile(r"(\S+) \.{2,}(?: skipped:.*)?$")
_FIELD = re.compile(r"(duration_ms|error|message|expected|actual|location|type): (.*)")
_INDENT = 4


@dataclass
class _Point:
    """One `ok` or `not ok` line."""

    case: ReportedCase
    children: list[_Point] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)

    def leaves(self, suite: str) -> Iterator[ReportedCase]:
        place = re.fullmatch(r"(.+):(\d+):\d+", self.fields.get("location", ""))
        compared = ", ".join(f"{key} {self.fields[key]}" for key in ("expected", "actual") if key in self.fields)
        case = self.case._replace(
            suite=suite,
            seconds=self.case.seconds or seconds(self.fields.get("duration_ms")) / 1000,
            message=self.fields.get("error") or self.fields.get("message") or compared,
            file=place[1] if place else "",
            line=int(place[2]) if place else 0,
        )
        if not self.children:
            if (self.fields.get("type"), case.status) != ("suite", "passed"):
                yield case
            return
        inner = f"{suite} > {case.name}" if suite else case.name
        explained = False
        for child in self.children:
            for leaf in child.leaves(inner):
                explained |= leaf.status == "failed"
                if case.status != "skipped" or leaf.status != "failed":
                    yield leaf
                elif not isinstance(leaf, ReportedPart):
                    yield leaf._replace(status="skipped")
        if case.status == "failed" and not explained:
            yield ReportedPart(*case)


@hookimpl
def baseline_report_reader() -> CaseReader:
    return CaseReader("TAP", lambda report: report.has_line(r"TAP version \d|1\.\.\d|(?:not )?ok [\d-]"), _read)


def _read(report: Report) -> Iterator[ReportedCase]:
    stream = _Stream(report)
    for line in report.lines():
        stream.take(line)
        while len(stream.top) > 1:  # the last may yet get its details
            yield from stream.release()
    if stream.planned is None:
        raise report.cut_off("it has no plan")
    if stream.planned != stream.seen:
        raise report.unfinished(f"{stream.seen} tests of {stream.planned} planned")
    if any(stream.waiting.values()):
        raise report.cut_off("a subtest has no end")
    while stream.top:
        yield from stream.release()


class _Stream:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.top: list[_Point] = []
        self.waiting: dict[int, list[_Point]] = defaultdict(list)  # subtests come before their parent's line
        self.braced: dict[int, _Point] = {}  # or after it, in braces
        self.last: _Point | None = None
        self.yaml: int | None = None  # the indent of the block that is open
        self.key = ""
        self.planned: int | None = None
        self.seen = 0
        self.file = self.heading = ""
        self.versioned = False

    def release(self) -> Iterator[ReportedCase]:
        point = self.top.pop(0)
        return point.leaves(point.case.suite)

    def take(self, line: str) -> None:
        text = line.lstrip()
        indent = len(line) - len(text)
        if not text or self._take_yaml(text, indent):
            return
        if text.lower().startswith("bail out!") and not indent % _INDENT:
            raise self.report.unfinished(text)
        if not indent % _INDENT and (point := _POINT.match(text)):
            if not (self.file and text == "ok"):  # prove's verdict on a whole file
                self._take_point(point, indent // _INDENT)
        elif text == "}" and indent in self.braced:
            self.braced.pop(indent).children += self.waiting.pop(indent // _INDENT + 1, [])
        elif plan := _PLAN.match(line):
            self.planned = (self.planned or 0) + int(plan[1])
        elif line.startswith("TAP version"):
            self.versioned = True
        elif proved := _PROVE_FILE.match(line):
            self.file = proved[1] if proved[1].endswith(".t") else self.file
        else:
            if line.startswith("# "):
                self.heading = "" if line.startswith("# Subtest") else line[2:]
            if self.last and (indent or text.startswith("#")) and not text.startswith(("# Subtest", "1..")):
                self.last.fields.setdefault("message", text.lstrip("# "))

    def _take_yaml(self, text: str, indent: int) -> bool:
        if self.yaml is None:
            self.yaml = indent if text == "---" and indent and self.last else None
            return self.yaml is not None
        if indent < self.yaml or (indent == self.yaml and text == "..."):
            self.yaml = None
            return text == "..."
        if self.last and (entry := _FIELD.match(text)) and (indent == self.yaml or entry[1] == "message"):
            self.key = entry[1] if entry[2].startswith(("|", ">")) else ""
            if not self.key:
                self.last.fields[entry[1]] = entry[2].strip("'\"")
        elif self.last and self.key:
            self.last.fields[self.key], self.key = text, ""
        return True

    def _take_point(self, line: re.Match[str], depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self.report.too_deep()
        failed, dash, text = line[1], line[2], (line[3] or "").removesuffix(" {")
        directive, time = _DIRECTIVE.search(text), _TIME.search(text)
        name = text[: min((mark.start() for mark in (directive, time) if mark), default=len(text))]
        suite = self.file
        if not dash and self.planned is not None:
            name = _BATS_TIME.sub("", name)
        elif not dash and self.versioned:  # tape names a test in a comment, and its assertions "should be equal"
            suite = self.heading
        status: Status = "skipped" if directive else "failed" if failed else "passed"
        elapsed = seconds(time[1]) / (1000 if time[2] else 1) if time else 0.0
        name = re.sub(r"\\([\\#])", r"\1", name).strip() or "(unnamed)"
        self.last = _Point(ReportedCase(suite, name, status, elapsed), self.waiting.pop(depth + 1, []))
        (self.waiting[depth] if depth else self.top).append(self.last)
        self.seen += not depth
        if line[0].endswith(" {"):
            self.braced[depth * _INDENT] = self.last
