"""Reads one threshold and its direction, as people type them. What may mean two things raises ValueError."""

from __future__ import annotations

import math
import re

from ...model.protocol import DEFAULT_THRESHOLDS, Direction, Threshold

_LIMIT = re.compile(
    r"(?P<sign>[<>≥≤]=?|&[gl]t;=?|±|more than|over|above|below|under|less than)? ?"
    r"(?P<number>\d{1,9}(?:[.,]\d+)?|[.,]\d+) ?(?P<unit>%|percent|pp|points?|percentage points?)? ?"
    r"(?P<way>change|increase|growth|rise|decrease|drop|loss)?"
)
_DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(("any", "both", "either", "change"), "any"),
    **dict.fromkeys(("up", "increase", "growth", "rise"), "up"),
    **dict.fromkeys(("down", "decrease", "drop", "loss"), "down"),
}
_BELOW = ("<", "<=", "≤", "&lt;", "&lt;=", "below", "under", "less than")
_WORSE_UPWARDS = ("duration", "build_time", "artifact_size", "lint")
_SHARES = ("coverage", "pass_rate")


def looks_like_one(text: str) -> bool:
    """A bare figure does not: a table in the prose may give today's coverage."""
    match = _LIMIT.fullmatch(text)
    return bool(match and (match["sign"] or match["way"]))


def read(metric: str, label: str, text: str, direction: str) -> Threshold:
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
    if metric in _SHARES and limit > 50 and not match["way"]:
        raise ValueError(f"{text!r} may mean a floor, but a threshold is a change; write '> {limit:g}% change' for one")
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
        raise ValueError(f"{label} gets worse going {worse}; write Any or {worse.title()} only")
    return Threshold(limit, chosen)
