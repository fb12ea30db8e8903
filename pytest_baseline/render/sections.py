"""What the Markdown and HTML reports both say, as plain text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import nlargest
from itertools import groupby
from typing import Any, NamedTuple

from ..gate.signals import Signal
from ..model.figures import Build, Size
from ..model.wording import size

MOST_SLOW_TESTS, LEAST_SLOW = 10, 0.01  # seconds
MOST_COMPARED, CONTEXT = 1000, 8  # lines of a test
LONGEST = 2000  # characters of a sentence
COUNT, SECONDS, PERCENT = "{:,}".format, "{:,.1f} s".format, "{:.1f}%".format
_UNITS: dict[str, Callable[[float], str]] = {
    "artifact_size": size,
    "coverage": PERCENT,
    "pass_rate": PERCENT,
    "duration": SECONDS,
    "build_time": SECONDS,
}


class Artifact(NamedTuple):
    tier: str
    name: str
    before: int | None
    now: int | None

    @property
    def cells(self) -> list[str]:
        """The baseline's size, the present one, and the change."""
        if self.before is None or self.now is None:
            return ["" if count is None else size(count) for count in (self.before, self.now, None)]
        change = self.now - self.before
        share = f" ({change / self.before:+.1%})" if self.before else ""
        words = f"{'+' if change > 0 else '-'}{size(abs(change))}{share}" if change else "none"
        return [size(self.before), size(self.now), words]


def label(signal: Signal) -> str:
    if signal["decision"]:
        return str(signal["decision"])
    if signal["status"] == "ERROR":
        return "ERROR"
    if signal.get("last_decision"):
        return "STALE"
    return "OK" if signal["exit_code"] == 0 and "fresh" not in signal else "NO VERDICT"


def is_command(step: str) -> bool:
    """A next step is a sentence, or a command to run as it stands."""
    return not (step[:1].isupper() and step.endswith("."))


def figures(violation: dict[str, Any]) -> tuple[str, str] | None:
    """A finding's figure in the baseline and now, with its unit."""
    if violation["baseline"] is None or violation["current"] is None:
        return None
    unit = _UNITS.get(violation["metric"], COUNT)
    before, now = (v if isinstance(v, str) else unit(v) for v in (violation["baseline"], violation["current"]))
    return before, now


def place(violation: dict[str, Any]) -> str:
    return f"{violation['file']}:{violation['line']}" if violation["line"] else violation["file"]


def output(violation: dict[str, Any]) -> str:
    """What a finding has to say beyond the first line of its message."""
    return "\n".join(filter(None, (violation["message"].partition("\n")[2], violation["log"])))


def versions(old_text: str, new_text: str) -> tuple[int, list[str], list[str]]:
    """The old and new lines from just above their first difference, and how many lines come before those."""
    old, new = old_text.splitlines(), new_text.splitlines()
    start = max(shared(old, new) - CONTEXT, 0)
    return start, old[start : start + MOST_COMPARED], new[start : start + MOST_COMPARED]


def shared(left: list[str], right: list[str]) -> int:
    """How many items both begin with."""
    pairs = enumerate(zip(left, right, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(left), len(right)))


def artifacts(signal: Signal) -> Iterator[Artifact]:
    for name, tier in signal["tiers"].items():
        # With no run, a tier's figures are the baseline's own.
        before, now = (_sizes(tier["baseline"]), _sizes(tier)) if "baseline" in tier else (_sizes(tier), {})
        yield from (Artifact(name, key, before.get(key), now.get(key)) for key in now | before)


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
    return nlargest(MOST_SLOW_TESTS, (test for test in tests if test[0] >= LEAST_SLOW), key=lambda test: test[0])


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def excerpt(text: str, most: int) -> list[str]:
    """A log's first and last lines, which name the command and the cause."""
    lines = text.splitlines()
    head = most // 4
    return lines if len(lines) <= most else [*lines[:head], "…", *lines[head + 1 - most :]]
