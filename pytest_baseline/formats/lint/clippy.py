"""The messages of `cargo clippy --message-format json`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from ...hookspecs import hookimpl
from ..reader import LintReader
from ..report import Report


@hookimpl
def baseline_report_reader() -> LintReader:
    return LintReader("Clippy JSON", lambda report: report.has_line(r'\{"reason":\s*"(?:compiler|build)-'), _read)


def _read(report: Report) -> Iterator[str]:
    seen = set()  # a file is checked again for each target that it is part of
    finished = False
    for event in (json.loads(line) for line in report.lines() if line.startswith("{")):
        finished = event["reason"] == "build-finished"
        if event["reason"] != "compiler-message":
            continue
        message = event["message"]
        rule = str((message["code"] or {}).get("code", ""))
        if message["level"] not in ("warning", "error") or not (rule or message["spans"]):
            continue  # such as "3 warnings emitted"
        if message["level"] == "error" and re.fullmatch(r"(E\d+)?", rule):
            raise report.error(f"says that the code does not compile, so it was not linted ({message['message']})")
        places = tuple((span["file_name"], span["byte_start"]) for span in message["spans"])
        if (finding := (rule, message["message"], places)) not in seen:
            seen.add(finding)
            yield rule
    if not finished:
        raise report.cut_off("the build has no end")
