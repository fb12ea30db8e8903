"""SARIF 2.1, and the 1.0 that the C# compiler writes by default."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...hookspecs import hookimpl
from ..reader import LintReader
from ..report import Report


@hookimpl
def baseline_report_reader() -> LintReader:
    return LintReader("SARIF", lambda report: report.has_keys("runs"), _read)


def _read(report: Report) -> Iterator[str]:
    runs = report.document()["runs"]
    if not runs:
        raise report.error("holds no run of a linter")
    for run in runs:
        # By the standard, a tool that ran and found nothing writes an empty list.
        failed = any(call.get("executionSuccessful") is False for call in run.get("invocations") or ())
        if failed or run.get("results") is None:
            raise report.error("says that the linter did not finish")
        yield from (_rule(result, run) for result in run["results"] if _is_finding(result))


def _is_finding(result: Mapping[str, Any]) -> bool:
    states = [suppression.get("status", "accepted") for suppression in result.get("suppressions") or ()]
    suppressed = set(states) == {"accepted"} or result.get("suppressionStates")
    clean = result.get("kind") in ("pass", "notApplicable") or result.get("baselineState") == "absent"
    return not (suppressed or clean)


def _rule(result: Mapping[str, Any], run: Mapping[str, Any]) -> str:
    reference = result.get("rule") or {}
    if rule := result.get("ruleId") or reference.get("id"):
        return str(rule)
    index = result.get("ruleIndex", reference.get("index", -1))
    return str(run["tool"]["driver"]["rules"][index]["id"]) if index >= 0 else ""
