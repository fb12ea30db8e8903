"""Measures one tier with all that needs its set-up: the run, the replay, and any repeat."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from ...measure import changes, tiers
from ...measure.difference import difference
from ...measure.narrowing import Typed
from ...measure.workspace import Workspace
from ...model.baseline import Baseline, Marks
from ...model.change import Diff, SuiteChange, Timing
from ...model.measured import Measured
from ...model.protocol import Protocol, Tier
from ...model.snapshot import Problem, TierRun
from ...store.stamps import stamp
from ...store.tree import Tree
from ..request import Request
from .past import Past

_BLOCKS_DEPENDENTS = ("build_failed", "run_incomplete")


@dataclass
class Measuring:
    workspace: Workspace
    protocol: Protocol
    baseline: Baseline
    tree: Tree
    request: Request
    typed: Typed
    past: Callable[[], Past]
    confirm_fixes: bool
    measured: dict[str, Measured] = field(default_factory=dict)
    suites: dict[str, SuiteChange] = field(default_factory=dict)
    proof: dict[str, Mapping[str, bool]] = field(default_factory=dict)
    fixed: dict[str, set[tuple[str, str]]] = field(default_factory=dict)

    def run(self, tier: Tier) -> None:
        if blocked := self._blocked(tier):
            self.measured[tier.name] = Measured(TierRun(tiers.environment_of(tier), problems=(blocked,)))
            return
        with tiers.prepared(self.workspace, tier) as problems:
            measured = Measured(TierRun(tiers.environment_of(tier))) if problems else self._measure(tier)
        self._keep(tier, measured, problems)

    def adopt(self, tier: Tier, measured: Measured, *, may_run: bool) -> None:
        """Takes what was measured earlier or elsewhere, and does the replay if that is still owed."""
        run, problems = measured.run, []
        self._compare_suites(tier, run)
        if measured.replay is None and may_run and changes.needs_replay(run, self.past().diff):
            tiers.check_prerequisites(self.workspace, [tier])
            with tiers.prepared(self.workspace, tier) as problems:
                if not problems:
                    replay = changes.replayed(self.workspace, tier, run, self.past().diff, self.past().protocol)
                    measured = measured._replace(replay=replay)
        self._keep(tier, measured, problems)

    def _keep(self, tier: Tier, measured: Measured, problems: list[Problem]) -> None:
        run = replace(measured.run, problems=(*measured.run.problems, *problems))
        self.measured[tier.name] = measured._replace(run=run)

    def _measure(self, tier: Tier) -> Measured:
        workspace, marks = self.workspace, self._marks(tier.name, tiers.environment_of(tier))
        run = tiers.measure_tier(workspace, tier, marks, self.typed, self.tree if self.request.affected else None)
        if self.typed.shard:
            return Measured(run)
        past = self.past()
        self._compare_suites(tier, run)
        replay = changes.replayed(workspace, tier, run, self._diff_now(run), past.protocol)
        if self.request.prove and run.layout and run.results and past.revision:
            from ...measure.rerunning.prove import prove

            self.proof[tier.name] = prove(workspace, tier, run.layout, past.diff, run.results)
        if run.problems or run.narrowed:
            return Measured(run, replay)
        if self.confirm_fixes and any(self._marks(tier.name, run.environment).known_failures()):
            from .fixes import confirmed_fixes

            suite = self.suites[tier.name]
            self.fixed[tier.name] = confirmed_fixes(workspace, self.protocol, self.baseline, tier, run, suite)
        return Measured(run, replay, None if self.request.updating else self._timing(tier, run))

    def _diff_now(self, run: TierRun) -> Diff:
        """The run itself may have rewritten a golden file, and the replay must not take that one for the old."""
        past, root = self.past(), self.workspace.root
        if not (run.layout and past.diff.changed):
            return past.diff
        from ...vcs.registry import repository

        rewritten = [path for path, file in self.tree.files.items() if stamp(f"{root}/{path}") != file.stamp]
        return difference(repository(root), self.tree, past.revision) if rewritten else past.diff

    def _marks(self, tier: str, environment: str) -> Marks:
        nearest = self.baseline.nearest(tier, environment)
        return nearest[1] if nearest else Marks()

    def _compare_suites(self, tier: Tier, run: TierRun) -> None:
        recorded, past = self._marks(tier.name, run.environment).inventory, self.past()
        target = past.baseline.nearest(tier.name, run.environment) if self.request.ref and past.baseline else None
        if target and run.results:
            # The target's tests are the ones to account for, and an update on the branch may have forgotten some.
            recorded = {name: entry for name, entry in recorded.items() if name not in run.results.cases}
            recorded |= target[1].inventory
        self.suites[tier.name] = changes.suite_change(tier, run, recorded, past.diff, lambda: past.origin)

    def _timing(self, tier: Tier, run: TierRun) -> Timing | None:
        from ...rules.timing import is_slower

        past = self.past()
        policy = (past.protocol if self.request.ref and past.protocol else self.protocol).policy
        marks, limit = self._marks(tier.name, run.environment), policy.threshold("duration", tier.name).limit
        if not (run.layout and run.duration and marks.duration and is_slower(marks.duration, run.duration, limit)):
            return None
        # On the default branch, what slowed the tests may be committed already.
        diff = past.origin if past.on_default_branch and not past.diff.changed else past.diff
        if not (diff and diff.changed):
            return None
        from ...measure.rerunning.timing import retime

        return retime(self.workspace, tier, run, diff, limit, sample=marks.machine != run.machine)

    def _blocked(self, tier: Tier) -> Problem | None:
        for name in tier.needs:
            problems = self.measured[name].run.problems if name in self.measured else ()
            if any(problem.metric in _BLOCKS_DEPENDENTS or problem.subject == "needs" for problem in problems):
                return Problem("not_measured", "needs", f"it was not run, since the tier {name} did not finish")
        return None
