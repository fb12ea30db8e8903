"""Reads the protocol's table of thresholds, as people type it."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable

from ..model.errors import GateError
from ..model.names import PROTOCOL
from ..model.protocol import DEFAULT_THRESHOLDS, Direction, Threshold
from .markdown import Row

LABELS = {
    "test_count": "Test count",
    "pass_rate": "Pass rate",
    "coverage": "Coverage",
    "duration": "Test duration",
    "build_time": "Build time",
    "artifact_size": "Artifact size",
    "lint": "Lint warnings",
    "changed_coverage": "Changed-line coverage",
}
_OTHER_NAMES = {
    "artefact size": "artifact_size",
    "bundle size": "artifact_size",
    "build duration": "build_time",
    "changed lines coverage": "changed_coverage",
    "code coverage": "coverage",
    "test coverage": "coverage",
}
_LIMIT = re.compile(
    r"(?P<sign>[<>≥≤]=?|&[gl]t;=?|±|more than|over|above|below|under|less than)? ?"
    r"(?P<number>\d+(?:[.,]\d+)?|[.,]\d+) ?(?P<unit>%|percent|pp|points?|percentage points?)? ?"
    r"(?P<way>change|increase|growth|rise|decrease|drop|loss)?"
)
_DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(("any", "both", "either", "change"), "any"),
    **dict.fromkeys(("up", "increase", "growth", "rise"), "up"),
    **dict.fromkeys(("down", "decrease", "drop", "loss"), "down"),
}
_BELOW = ("<", "<=", "≤", "&lt;", "&lt;=", "below", "under", "less than")
_WORSE_UPWARDS = ("duration", "build_time", "artifact_size", "lint")


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


_METRICS = {
    **{_key(name): metric for metric, label in LABELS.items() for name in (metric, label)},
    **{_key(name): metric for name, metric in _OTHER_NAMES.items()},
}


def read(rows: Iterable[Row], tiers: Collection[str]) -> dict[tuple[str, str], Threshold]:
    thresholds: dict[tuple[str, str], Threshold] = {}
    for row in rows:
        cell = {name.removesuffix("s"): text for name, text in zip(row.header, row.cells, strict=False)}
        if not {"metric", "threshold"} <= {name.removesuffix("s") for name in row.header}:
            if _key(row.cells[0]) in _METRICS and not {"metric", "metrics", "threshold"}.isdisjoint(row.header):
                raise GateError(f"{PROTOCOL}:{row.number}: this row's table needs the columns Metric and Threshold")
            continue
        try:
            metric, tier = _subject(cell.get("metric", ""), cell.get("tier", ""), tiers)
            threshold = _threshold(metric, cell.get("threshold", "").lower(), cell.get("direction", "").lower())
            if thresholds.setdefault((metric, tier), threshold) != threshold:
                raise ValueError(f"{LABELS[metric]} has a different threshold above; keep one of the rows")
        except ValueError as error:
            raise GateError(f"{PROTOCOL}:{row.number}: {error}") from None
    return thresholds


def _subject(name: str, tier: str, tiers: Collection[str]) -> tuple[str, str]:
    label, _, bracketed = name.partition("(")
    if _key(label) not in _METRICS:
        raise ValueError(f"unknown metric {name!r}; use one of {', '.join(LABELS.values())}")
    tier = tier or bracketed.rstrip(") ")
    every = dict.fromkeys(("", "all", "*", "-"), "")
    # A protocol that has no tiers yet may name those that `init` is about to add.
    by_key = {tier.lower(): tier, **every} if not tiers else {**every, **{name.lower(): name for name in tiers}}
    if tier.lower() not in by_key:
        raise ValueError(f"there is no tier {tier!r}; the tiers are {', '.join(tiers)}")
    metric = _METRICS[_key(label)]
    if metric == "changed_coverage" and by_key[tier.lower()]:
        raise ValueError("changed-line coverage unites all tiers, so leave the tier out")
    return metric, by_key[tier.lower()]


def _threshold(metric: str, text: str, direction: str) -> Threshold:
    default = DEFAULT_THRESHOLDS[metric]
    floor = metric == "changed_coverage"
    if text in ("off", "none", "disabled"):
        return Threshold(0 if floor else math.inf, default.direction)
    example = "< 60%" if floor else "> 0 increase" if metric == "lint" else "> 10% change"
    if not (match := _LIMIT.fullmatch(text)):
        raise ValueError(f"cannot read the threshold {text!r}; write it like {example!r}, or 'off'")
    # Read as a change, a floor such as "< 80%" would allow a loss of 80 points.
    if metric in ("coverage", "pass_rate", "test_count") and match["sign"] in _BELOW and not match["way"]:
        raise ValueError(f"this threshold is a change from the baseline, not a floor; write it like {example!r}")
    if floor and match["way"]:
        raise ValueError(f"this threshold is the least that is allowed, not a change; write it like {example!r}")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", match["number"]):
        raise ValueError(f"{match['number']!r} may be a fraction or thousands; write it without that separator")
    limit = float(match["number"].replace(",", "."))
    if metric == "lint" and match["unit"] and limit:
        raise ValueError(f"lint warnings are counted, not a percentage; write it like {example!r}")
    if metric != "lint" and not match["unit"] and 0 < limit < 1:
        raise ValueError(f"{text!r} may mean {limit:g}% or {limit * 100:g}%; write the percent sign")

    word = direction.removesuffix("only").strip(" -") or match["way"]
    if word and word not in _DIRECTIONS:
        raise ValueError(f"cannot read the direction {direction!r}; write Any, Up only or Down only")
    chosen = _DIRECTIONS[word] if word else default.direction
    worse = "up" if metric in _WORSE_UPWARDS else "down"
    if chosen not in ("any", worse):
        raise ValueError(f"{LABELS[metric]} gets worse going {worse}; write Any or {worse.title()} only")
    return Threshold(limit, chosen)
