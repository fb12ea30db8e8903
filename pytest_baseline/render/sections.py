"""What the Markdown and HTML reports both say, as plain text."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import nlargest
from itertools import groupby
from typing import Any, NamedTuple

from ..gate.signals import Signal
from ..model.figures import Build, Size
from ..model.wording import size

MOST_SLOW_TESTS = 10
_SECONDS, _PERCENT = "{:,.1f} s".format, "{:.1f}%".format
_UNITS = {
    "artifact_size": size,
    "coverage": _PERCENT,
    "pass_rate": _PERCENT,
    "duration": _SECONDS,
    "build_time": _SECONDS,
}


class Artifact(NamedTuple):
    tier: str
    name: str
    before: int | None
    now: int

    @property
    def cells(self) -> list[str]:
        """The baseline's size, the present one, and the change."""
        if self.before is None:
            return ["", size(self.now), ""]
        change = self.now - self.before
        share = f" ({change / self.before:+.1%})" if self.before else ""
        words = f"{'+' if change > 0 else '-'}{size(abs(change))}{share}" if change else "none"
        return [size(self.before), size(self.now), words]


def label(signal: Signal) -> str:
    if signal["decision"]:
        return str(signal["decision"])
    if signal["status"] == "ERROR":
        return "ERROR"
    return "STALE" if signal.get("last_decision") else "NO VERDICT"


def figures(violation: dict[str, Any]) -> tuple[str, str] | None:
    """A finding's figure in the baseline and now, with its unit."""
    if violation["baseline"] is None or violation["current"] is None:
        return None
    unit = _UNITS.get(violation["metric"], "{:,}".format)
    before, now = (v if isinstance(v, str) else unit(v) for v in (violation["baseline"], violation["current"]))
    return before, now


def place(violation: dict[str, Any]) -> str:
    return f"{violation['file']}:{violation['line']}" if violation["line"] else violation["file"]


def artifacts(signal: Signal) -> Iterator[Artifact]:
    for name, tier in signal["tiers"].items():
        before = _sizes(tier.get("baseline"))
        yield from (Artifact(name, key, before.get(key), now) for key, now in _sizes(tier).items())


def _sizes(tier: dict[str, Any] | None) -> dict[str, int]:
    if not (build := tier and tier["build"]):
        return {}
    critical = {name: Size(**sizes) for name, sizes in build["critical"].items()}
    return Build(build["seconds"], build["files"], build["size"], critical).sizes()


def untested(signal: Signal) -> list[tuple[str, int, list[str]]]:
    """Each file with its count of untested statements and their ranges, the worst first."""
    files = [(path, len(lines), _ranges(lines)) for path, lines in signal.get("untested", {}).items() if lines]
    return sorted(files, key=lambda file: (-file[1], file[0]))


def _ranges(lines: list[int]) -> list[str]:
    runs = ([line for _, line in run] for _, run in groupby(enumerate(sorted(lines)), lambda pair: pair[1] - pair[0]))
    return [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]


def slowest(signal: Signal) -> list[tuple[float, str, str]]:
    """Seconds, tier and test."""
    tiers = signal["tiers"].items()
    tests = ((row["seconds"], name, row["test"]) for name, tier in tiers for row in tier.get("slowest") or ())
    return nlargest(MOST_SLOW_TESTS, tests, key=lambda test: test[0])


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def excerpt(text: str, most: int) -> list[str]:
    """A log's first and last lines, which name the command and the cause."""
    lines = text.splitlines()
    head = most // 4
    return lines if len(lines) <= most else [*lines[:head], "…", *lines[head + 1 - most :]]
