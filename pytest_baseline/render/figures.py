"""The table of tiers: each figure with its change against the baseline."""

from __future__ import annotations

from ..model.wording import size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def table(tiers: dict[str, Any]) -> list[list[str]]:
    """A header and a row per tier, without the columns that no tier has."""
    rows = [["Tier", "Tests", "Artifacts", "Coverage", "Branches", "Lint", "Time"]]
    for name, now in tiers.items():
        rows.append([name, _tests(now), *(_cell(now, value, text) for value, text in _COLUMNS)])
    used = [index for index in range(len(rows[0])) if any(row[index] for row in rows[1:])]
    return [[row[index] for index in used] for row in rows] if len(used) > 1 else []


def _cell(tier: dict[str, Any], value: Callable[[Any], Any], text: Callable[[float], str]) -> str:
    now = value(tier)
    return "" if now is None else text(now) + _delta(now, tier.get("baseline") and value(tier["baseline"]), text)


def _delta(now: float, before: float | None, text: Callable[[float], str]) -> str:
    if before is None or text(abs(now - before)) == text(0):
        return ""
    return f" ({'+' if now > before else '-'}{text(abs(now - before)).removesuffix('%')})"


def _tests(tier: dict[str, Any]) -> str:
    if not (tests := tier["tests"]):
        return ""
    before = (tier.get("baseline") or {}).get("tests") or {}
    nouns = {"errors": "error"} if tests["errors"] == 1 else {}
    return ", ".join(
        f"{tests[kind]:,} {nouns.get(kind, kind)}{_delta(tests[kind], before.get(kind), '{:,}'.format)}"
        for kind in ("passed", "failed", "errors", "skipped")
        if tests[kind] or kind == "passed"
    )


def _rate(tier: dict[str, Any], kind: str) -> float | None:
    coverage = tier["coverage"]
    return (
        100 * coverage[f"{kind}_covered"] / coverage[f"{kind}_valid"]
        if coverage and coverage[f"{kind}_valid"]
        else None
    )


def _seconds(tier: dict[str, Any]) -> float | None:
    """The tests and the build together."""
    return (tier["duration"] or 0) + (tier["build"]["seconds"] if tier["build"] else 0) or None


_COLUMNS: list[tuple[Callable[[Any], Any], Callable[[float], str]]] = [
    (lambda tier: tier["build"] and tier["build"]["size"], size),
    (lambda tier: _rate(tier, "lines"), "{:.1f}%".format),
    (lambda tier: _rate(tier, "branches"), "{:.1f}%".format),
    (lambda tier: tier["lint"] and tier["lint"]["total"], "{:,}".format),
    (_seconds, "{:.1f} s".format),
]
