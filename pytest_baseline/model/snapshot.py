"""What one run of the gate measured."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .change import Layout
from .figures import Build, Coverage, CoverageScope, FileLines, FileTally
from .results import Results


class Problem(NamedTuple):
    """Why something could not be measured. `metric` is that of the finding it becomes."""

    metric: str
    subject: str
    message: str
    log: str = ""


class Affected(NamedTuple):
    """Which tests `check --affected` ran, and why. The others' results were carried over."""

    everything: str  # why all of them ran; "" if not all did
    tests: Mapping[str, str]


@dataclass(frozen=True)
class TierRun:
    """One tier's measurements; None for what it does not have, or what a problem kept from being measured."""

    environment: str
    machine: str = ""  # a digest that is equal where timings are comparable
    results: Results | None = None
    duration: float | None = None
    coverage: Coverage | None = None
    lines: Mapping[str, FileLines] = field(default_factory=dict)  # by path from the root
    tallies: Mapping[str, FileTally] = field(default_factory=dict)  # what a pytest tier's figures are made from
    scope: CoverageScope | None = None
    newly_hidden: int = 0  # statements that never ran, and that the baseline's coverage settings would count
    fail_under: float = 0
    build: Build | None = None
    lint: Mapping[str, int] | None = None
    covers: str = ""  # for a manual tier, a digest of the files that it is about
    layout: Layout | None = None
    narrowed: bool = False
    suite: str = ""  # for a shard, a digest of the whole suite that it was cut from
    affected: Affected | None = None
    problems: tuple[Problem, ...] = ()

    @property
    def ran_whole(self) -> bool:
        """Whether an absent test or a lower figure can be held against the change."""
        return not self.narrowed and not any(problem.metric == "run_incomplete" for problem in self.problems)


@dataclass(frozen=True)
class Snapshot:
    tiers: Mapping[str, TierRun]
    deferred: tuple[str, ...] = ()  # tiers that their `when` left out
    narrowed: str = ""  # how the command line narrowed the run
    edited_meanwhile: tuple[str, ...] = ()  # source files that changed while it ran

    @property
    def complete(self) -> bool:
        runs = self.tiers.values()
        return not (self.narrowed or self.edited_meanwhile or any(run.problems or run.affected for run in runs))
