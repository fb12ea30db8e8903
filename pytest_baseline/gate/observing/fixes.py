"""A known failure counts as fixed only when it passes repeatedly: a flaky one would come back as a new failure."""

from __future__ import annotations

from ...measure.workspace import Workspace
from ...model.baseline import Baseline
from ...model.change import Change, SuiteChange
from ...model.protocol import Protocol, Tier
from ...model.results import Results
from ...model.situation import Situation
from ...model.snapshot import Snapshot, TierRun
from ...rules.gains import fixed

REPEATS = 2


def confirmed_fixes(
    workspace: Workspace, protocol: Protocol, baseline: Baseline, tier: Tier, run: TierRun, suite: SuiteChange
) -> set[tuple[str, str]]:
    [view] = Situation(baseline, protocol, Snapshot({tier.name: run}), Change(suites={tier.name: suite})).tiers
    candidates = fixed(view, view.results) if view.native else set()
    results = view.results
    for _ in range(REPEATS):
        retried = {test.partition("[")[0] for test in results.flaky}
        candidates = {(function, key) for function, key in candidates if function not in retried}
        if candidates:
            results = _again(workspace, tier, run, sorted({function for function, _ in candidates}))
            candidates &= fixed(view, results)
    return candidates


def _again(workspace: Workspace, tier: Tier, run: TierRun, functions: list[str]) -> Results:
    if tier.pytest is not None:
        from ...measure.probing.pytest_run import run_pytest

        return run_pytest(workspace, tier, select=functions).results
    from ...measure.shell.command_tier import measure_tests

    return measure_tests(workspace, tier, TierRun(run.environment)).results or Results()
