"""All that the judge is told."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from .baseline import Baseline, Marks
from .change import Change, Replay, SuiteChange
from .figures import FileLines
from .finding import Acceptance
from .paths import folders_of
from .protocol import Policy, Protocol, Tier
from .results import Results, Status, file_of
from .snapshot import Snapshot, TierRun


@dataclass(frozen=True)
class TierView:
    """One measured tier beside what the baseline and the change say of it."""

    tier: Tier
    run: TierRun
    marks: Marks  # empty for a tier that the baseline lacks
    environment: str  # where the marks were recorded; "" if nowhere
    suite: SuiteChange
    replay: Replay
    policy: Policy

    @property
    def name(self) -> str:
        return self.tier.name

    @property
    def native(self) -> bool:
        """Whether the marks come from this environment, so that any difference is the change's doing."""
        return self.environment == self.run.environment

    @property
    def results(self) -> Results:
        return self.run.results or Results()

    def limit(self, metric: str) -> float:
        return self.policy.threshold(metric, self.name).limit

    def successors(self, function: str) -> tuple[str, ...]:
        """What an earlier function is called now."""
        return self.suite.moved.get(function) or ((function,) if function in self.results.cases else ())

    def passed_before(self, function: str) -> tuple[int, int]:
        """How many of an earlier function's cases passed: by the baseline, and at the reference revision."""
        replayed = len(self.replay.passed.get(function, ())) + len(self.replay.broken.get(function, ()))
        return self.marks.passing(function), replayed

    def changed_here(self, function: str) -> bool:
        """Whether the change, as opposed to the environment, is why an earlier function no longer passes."""
        if self.tier.pytest is None:
            return function in self.suite.edited
        return bool(self.passed_before(function)[1]) or function in self.suite.lost_earlier

    def unloaded(self, function: str) -> tuple[str, ...]:
        """The module or folder whose import error or skip kept an earlier function from being collected."""
        path = file_of(function)
        places = [path, *sorted(folders_of(path) - {""})]
        return tuple(p for p in places if "" in self.results.parts.get(p, ()) and p not in self.results.cases)[:1]

    def from_root(self, path: str) -> str:
        """Where a pytest tier's file is; the names in other tiers are no paths."""
        return "" if self.tier.pytest is None else self.tier.from_root(path)

    @cached_property
    def known(self) -> Mapping[str, Mapping[str, Status]]:
        """The baseline's unpassed cases, under their functions' present names."""
        known: dict[str, dict[str, Status]] = {}
        for function, cases in self.marks.unpassed.items():
            for name in self.suite.moved.get(function, (function,)):
                known.setdefault(name, {}).update(cases)
        return known

    @cached_property
    def seconds_of_new_tests(self) -> float:
        """Time that was added by adding tests, which is no slowdown."""
        renamed = {name for names in self.suite.moved.values() for name in names}
        new = self.results.seconds.keys() - self.marks.inventory.keys() - renamed
        return min(sum(self.results.seconds[name] for name in new), self.run.duration or 0)


@dataclass(frozen=True)
class Situation:
    baseline: Baseline
    protocol: Protocol
    snapshot: Snapshot
    change: Change = field(default_factory=Change)
    accepted: tuple[Acceptance, ...] = ()
    today: str = ""
    earlier: Baseline | None = None  # the reference revision's baseline
    ruling: Policy | None = None  # the merge base's policy, where that rules instead of the protocol's

    def __post_init__(self) -> None:
        object.__setattr__(self, "accepted", tuple(map(self.spelled, self.accepted)))

    def spelled(self, record: Acceptance) -> Acceptance:
        """A finding may be about a tier that the protocol no longer has."""
        return record.spelled_for({*self.protocol.tiers, *self.baseline.tiers, *(self.earlier or self.baseline).tiers})

    @property
    def policy(self) -> Policy:
        return self.ruling or self.protocol.policy

    @cached_property
    def changed_statements(self) -> Mapping[str, FileLines]:
        """The statements that the change wrote, by path. One that ran in any tier is covered."""
        found = {}
        for path, changed in sorted(self.change.lines.items()):
            if details := [run.lines[path] for run in self.snapshot.tiers.values() if path in run.lines]:
                ran, idle, unseen = (changed & frozenset().union(*group) for group in zip(*details, strict=True))
                found[path] = FileLines(ran, idle - ran, unseen - ran - idle)
        return found

    @cached_property
    def tiers(self) -> tuple[TierView, ...]:
        views = []
        for name, run in self.snapshot.tiers.items():
            environment, marks = self.baseline.nearest(name, run.environment) or ("", Marks())
            if run.affected and marks.coverage:  # what it leaves out on purpose is not missed
                lines_only = marks.coverage._replace(branches_covered=None, branches_valid=None)
                marks = replace(marks, coverage=run.coverage and lines_only)
            suite, replay = self.change.suites.get(name, SuiteChange()), self.change.replays.get(name, Replay())
            views.append(TierView(self.protocol.tiers[name], run, marks, environment, suite, replay, self.policy))
        return tuple(views)
