"""Each tier's figures over the baseline's history, and where a chart draws them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..gate.signals import Signal
from ..model.figures import percentage
from ..model.wording import size
from .sections import COUNT, PERCENT, SECONDS

NOW = "this run"
# A chart spans at least this share of its highest value, and these seconds, so that noise does not look like a cliff.
LEAST_SPAN, LEAST_SECONDS = 0.1, 5


class Point(NamedTuple):
    name: str
    text: str
    x: float  # percentages of the chart, from its left and from its top
    y: float


class Trend(NamedTuple):
    tier: str
    title: str
    points: list[Point]


def _coverage(tier: dict[str, Any]) -> float | None:
    coverage = tier["coverage"]
    return percentage(coverage["lines_covered"], coverage["lines_valid"]) if coverage else None


_SERIES: dict[str, tuple[Callable[[Any], Any], Callable[[float], str]]] = {
    "Tests passed": (lambda tier: tier["tests"] and tier["tests"]["passed"], COUNT),
    "Tests failing": (lambda tier: tier["tests"] and tier["tests"]["failed"] + tier["tests"]["errors"], COUNT),
    "Line coverage": (_coverage, PERCENT),
    "Artifact size": (lambda tier: tier["build"] and tier["build"]["size"], size),
    "Lint warnings": (lambda tier: tier["lint"] and tier["lint"]["total"], COUNT),
    "Test time": (lambda tier: tier["duration"], SECONDS),
}


def trends(signal: Signal) -> Iterator[Trend]:
    """The figures that two baselines or more have, and that were not always zero. The run itself comes last."""
    recorded = [(point["id"], point["tiers"]) for point in signal.get("history", ())]
    ran = signal["decision"] or signal.get("last_decision")
    for tier, now in signal["tiers"].items():
        for title, (figure, text) in _SERIES.items():
            values = [(name, figure(tiers[tier])) for name, tiers in recorded if tier in tiers]
            values = [(name, value) for name, value in values if value is not None]
            if len(values) < 2:
                continue
            if ran and figure(now) is not None:
                values.append((NOW, figure(now)))
            if any(value for _, value in values):
                yield Trend(tier, title, _placed(values, text))


def _placed(values: list[tuple[str, float]], text: Callable[[float], str]) -> list[Point]:
    low, high = min(value for _, value in values), max(value for _, value in values)
    span, middle = max(high - low, high * LEAST_SPAN, LEAST_SECONDS * (text is SECONDS)), (low + high) / 2
    return [
        Point(
            name, text(value), round(100 * index / (len(values) - 1), 2), round(50 - 100 * (value - middle) / span, 2)
        )
        for index, (name, value) in enumerate(values)
    ]
