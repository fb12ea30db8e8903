"""Reads the protocol's table of thresholds, as people type it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

from ...model.errors import GateError
from ...model.names import PROTOCOL
from ...model.protocol import Threshold
from . import threshold_cell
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


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


_METRICS = {
    **{_key(name): metric for metric, label in LABELS.items() for name in (metric, label)},
    **{_key(name): metric for name, metric in _OTHER_NAMES.items()},
}


def read(rows: Iterable[Row], tiers: Collection[str]) -> dict[tuple[str, str], Threshold]:
    thresholds: dict[tuple[str, str], Threshold] = {}
    known = {**{name.lower(): name for name in tiers}, **{name: name for name in tiers}}
    for header, table in groupby(rows, lambda row: row.header):
        columns = [name.removesuffix("s") for name in header]
        named = [name for name in columns if name in ("metric", "threshold")]
        for row in table:
            try:
                if sorted(named[:3]) != ["metric", "threshold"]:
                    _refuse_stray(row, half_named=bool(named))
                    continue
                cell = dict(zip(columns, row.cells, strict=False))
                metric, tier = _subject(cell.get("metric", ""), cell.get("tier", ""), known)
                limit, direction = (cell.get(column, "").lower() for column in ("threshold", "direction"))
                threshold = threshold_cell.read(metric, LABELS[metric], limit, direction)
                if thresholds.setdefault((metric, tier), threshold) != threshold:
                    raise ValueError(f"{LABELS[metric]} has a different threshold above; keep one of the rows")
            except ValueError as error:
                raise GateError(f"{PROTOCOL}:{row.number}: {error}") from None
    return thresholds


def _refuse_stray(row: Row, *, half_named: bool) -> None:
    """Passed over as prose, a threshold outside its table would leave the default in force without a word."""
    if any(_key(cell.partition("(")[0]) in _METRICS for cell in row.cells) and (
        half_named or any(threshold_cell.looks_like_one(cell.lower()) for cell in row.cells)
    ):
        raise ValueError("this row's table needs the columns Metric and Threshold, once each")


def _subject(name: str, tier: str, tiers: Mapping[str, str]) -> tuple[str, str]:
    label, _, bracketed = name.partition("(")
    if _key(label) not in _METRICS:
        raise ValueError(f"unknown metric {name!r}; use one of {', '.join(LABELS.values())}")
    metric, tier = _METRICS[_key(label)], tier or bracketed.rstrip(") ")
    if tier in tiers or tier.lower() in tiers:
        tier = tiers.get(tier) or tiers[tier.lower()]
    elif tier.lower() in ("", "all", "*", "-"):
        tier = ""
    elif tiers:  # a protocol that has no tiers yet may name those that `init` is about to add
        raise ValueError(f"there is no tier {tier!r}; the tiers are {', '.join(dict.fromkeys(tiers.values()))}")
    if metric == "changed_coverage" and tier:
        raise ValueError("changed-line coverage unites all tiers, so leave the tier out")
    return metric, tier
