"""The accepted state of a project."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .figures import Build, Coverage, CoverageScope
from .inventory import Inventory
from .protocol import Policy
from .results import FAILING, Counts, Status

CHANGELOG_LENGTH = 10


@dataclass(frozen=True)
class Marks:
    """What was accepted of one tier in one environment."""

    counts: Counts | None = None
    duration: float | None = None
    machine: str = ""
    coverage: Coverage | None = None
    scope: CoverageScope | None = None
    build: Build | None = None
    lint: Mapping[str, int] | None = None
    inventory: Inventory = field(default_factory=dict)
    unpassed: Mapping[str, Mapping[str, Status]] = field(default_factory=dict)  # by function, then by case key
    fail_under: float = 0  # the project's own floor for coverage

    def passing(self, function: str) -> int:
        """How many of the function's cases passed."""
        entry, unpassed = self.inventory.get(function), self.unpassed.get(function, ())
        if entry and not entry.ids:  # the others are its subtests
            return int("" not in unpassed)
        return max(entry.cases - len(unpassed), 0) if entry else 0

    def known_failures(self) -> Iterator[tuple[str, str]]:
        for function, cases in self.unpassed.items():
            yield from ((function, key) for key, status in cases.items() if status in FAILING)


class ChangelogEntry(NamedTuple):
    id: str
    date: str
    changes: str
    reason: str
    automatic: bool = False


@dataclass(frozen=True)
class Baseline:
    number: int
    lineage: str  # random, and kept through updates, so that a baseline started afresh shows
    updated: str
    tiers: Mapping[str, Mapping[str, Marks]] = field(default_factory=dict)  # by tier, then by environment
    policy: Policy = field(default_factory=Policy)
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # each tier's, as the protocol had them
    changelog: tuple[ChangelogEntry, ...] = ()  # newest first
    imported: Mapping[str, Marks] | None = None  # the counts of a file that opencode-auto-qcgates wrote

    @property
    def id(self) -> str:
        return baseline_id(self.number)

    def nearest(self, tier: str, environment: str) -> tuple[str, Marks] | None:
        """The tier's marks in that environment, else in the one most like it."""
        recorded = self.tiers.get(tier, {})

        def distance(other: str) -> tuple[bool, int, str]:
            here, there = (
                int(minor) if (minor := e.rpartition(".")[2]).isdecimal() else 0 for e in (environment, other)
            )
            return other.partition("-")[0] != environment.partition("-")[0], abs(here - there), other

        name = min(recorded, key=distance, default=None)
        return None if name is None else (name, recorded[name])

    def entries_since(self, earlier: Baseline) -> list[ChangelogEntry]:
        return [entry for entry in self.changelog if number_of(entry.id) > earlier.number]


def baseline_id(number: int) -> str:
    return f"BL-{number:03d}"


def number_of(baseline_id: str) -> int:
    """0 for what is no BL-NNN."""
    prefix, _, digits = baseline_id.strip().partition("-")
    return int(digits) if prefix.upper() == "BL" and digits.isdecimal() and len(digits) < 10 else 0
