"""What the people who own a project ask of the gate: tiers and thresholds."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .inventory import digest

Severity = Literal["NOTE", "REVIEW", "STOP"]
Direction = Literal["any", "up", "down"]
When = Literal["always", "ci", "manual"]
Mode = Literal["enforce", "advise"]

SEVERITIES: tuple[Severity, ...] = ("NOTE", "REVIEW", "STOP")  # the worst comes last


@dataclass(frozen=True)
class Tier:
    """One `[tiers.NAME]` table. `cwd` is relative to the root, and every other path to `cwd`."""

    name: str
    cwd: str = "."
    pytest: tuple[str, ...] | None = None
    source: tuple[str, ...] = ()
    runner: str = ""
    test: str = ""
    test_report: tuple[str, ...] = ()
    coverage_report: tuple[str, ...] = ()
    build: str = ""
    artifacts: tuple[str, ...] = ()
    critical: tuple[str, ...] = ()
    lint: str = ""
    lint_report: tuple[str, ...] = ()
    manual: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    needs: tuple[str, ...] = ()
    requires: str = ""
    setup: str = ""
    teardown: str = ""
    inputs: tuple[str, ...] = ()
    when: When = "always"
    timeout: float | None = None
    exclusive: bool = False

    def from_root(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.cwd, path.replace(os.sep, "/")))

    def settings(self) -> dict[str, Any]:
        """The keys that are set, with the values that TOML would give them."""
        defaults = vars(Tier(self.name))
        chosen = {key: value for key, value in vars(self).items() if value != defaults[key]}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in chosen.items()}


class Threshold(NamedTuple):
    limit: float
    direction: Direction


DEFAULT_THRESHOLDS: Mapping[str, Threshold] = {
    "test_count": Threshold(10, "any"),
    "pass_rate": Threshold(10, "any"),
    "coverage": Threshold(5, "any"),
    "duration": Threshold(20, "up"),
    "build_time": Threshold(10, "up"),
    "artifact_size": Threshold(10, "any"),
    "lint": Threshold(0, "up"),
    "changed_coverage": Threshold(60, "down"),
}


@dataclass(frozen=True)
class Policy:
    """How strict the gate is. Thresholds are keyed by metric and tier; the tier "" stands for all."""

    thresholds: Mapping[tuple[str, str], Threshold] = field(default_factory=dict)
    severities: Mapping[str, Severity] = field(default_factory=dict)
    mode: Mode = "enforce"

    def threshold(self, metric: str, tier: str = "") -> Threshold:
        return self.thresholds.get((metric, tier)) or self.thresholds.get((metric, "")) or DEFAULT_THRESHOLDS[metric]


@dataclass(frozen=True)
class Protocol:
    """`tiers` come in an order that satisfies their `needs`."""

    tiers: Mapping[str, Tier]
    policy: Policy = field(default_factory=Policy)

    def settings(self) -> dict[str, dict[str, Any]]:
        """Each tier's keys as a baseline records them."""
        recorded = {name: tier.settings() for name, tier in self.tiers.items()}
        for keys in recorded.values():
            if "env" in keys:
                keys["env"] = {name: digest(value) for name, value in keys["env"].items()}
        return recorded
