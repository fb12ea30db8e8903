"""Confirms a suspicion of slower tests by timing the earlier revision on this machine, now."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.change import Diff, Timing
from ...model.protocol import Tier
from ...model.snapshot import TierRun
from ..probing.pytest_run import PytestRun, run_pytest
from ..workspace import Workspace
from .scratch import build_tree

SAMPLE_SHARE = 0.15
NAMED = 5


def retime(workspace: Workspace, tier: Tier, run: TierRun, diff: Diff, limit: float, *, sample: bool) -> Timing | None:
    """None if the earlier revision cannot be run. With `sample`, the slowest tests go first, and may clear the rest."""
    assert run.layout and run.results and run.duration
    layout = run.layout

    def timed(select: Sequence[str] | None, *, old: bool) -> PytestRun:
        tree = workspace.scratch(tier)
        build_tree(workspace.repository(), tree, {path: diff.old(path) for path in diff.changed} if old else {})
        return run_pytest(workspace, tier, select=select, tree=tree, import_roots=layout.import_roots)

    def is_slower(before: PytestRun, now: PytestRun) -> bool:
        return now.seconds > before.seconds * (1 + limit / 100)

    # A slower machine makes every run a suspect, and timing the whole suite again would double each CI job.
    for select in [_slowest(run)] * sample + [None]:
        before, now = timed(select, old=True), timed(select, old=False)
        if before.problem or now.problem or not before.results.counts.passed:
            return None
        if not is_slower(before, now):
            return Timing(before.seconds, now.seconds)
    # Load only ever adds time, so the quicker of two runs is the truer.
    now = min(now, timed(None, old=False), key=lambda each: each.seconds)
    rows = [(name, before.results.seconds.get(name, 0.0), seconds) for name, seconds in now.results.seconds.items()]
    slower = sorted((row for row in rows if row[2] > row[1]), key=lambda row: row[1] - row[2])[:NAMED]
    return Timing(before.seconds, now.seconds, tuple(slower))


def _slowest(run: TierRun) -> list[str]:
    assert run.results
    seconds, chosen = run.results.seconds, []
    budget = sum(seconds.values()) * SAMPLE_SHARE
    for name in sorted(seconds, key=seconds.__getitem__, reverse=True):
        chosen.append(name)
        if (budget := budget - seconds[name]) <= 0:
            break
    return chosen
