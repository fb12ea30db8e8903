"""Gathers what the analyses and the replay say of a change."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import replace

from ..model.change import Diff, Kind, Replay, SuiteChange
from ..model.inventory import Inventory
from ..model.protocol import Protocol, Tier
from ..model.results import Results
from ..model.snapshot import TierRun
from ..store.tree import CODE
from .workspace import Workspace

# The analyses are imported where they are needed, so that an unchanged tree does not pay for them.


def suite_change(
    tier: Tier, run: TierRun, recorded: Inventory, diff: Diff, origin: Callable[[], Diff | None]
) -> SuiteChange:
    if run.results is None:
        return SuiteChange()
    cases = run.results.cases
    if not diff.changed and all(name in cases and len(cases[name]) >= entry.cases for name, entry in recorded.items()):
        return SuiteChange()
    if run.layout is None:
        return _foreign(tier, recorded, run.results, diff, origin)
    from ..analysis import suite

    if not run.ran_whole:  # what did not run is not gone
        recorded = {name: entry for name, entry in recorded.items() if name in run.results.cases}
    return suite.compare(run.layout, recorded, run.results, diff, origin)


def _foreign(
    tier: Tier, recorded: Inventory, results: Results, diff: Diff, origin: Callable[[], Diff | None]
) -> SuiteChange:
    """Only names are known here, so a test counts as edited when a changed file mentions it."""
    from ..analysis import foreign

    change = foreign.compare(recorded, results, [lambda: diff, origin])
    gone = recorded.keys() - results.cases.keys() - change.moved.keys()
    changed = [path for path in diff.changed if tier.cwd == "." or path.startswith(tier.cwd + "/")]
    texts = [diff.old(path) or b"" for path in changed if path.endswith(CODE)]

    def is_mentioned(function: str) -> bool:
        name = os.fsencode(re.split(r"::| > |/", function)[-1])
        return any(name in text for text in texts)

    suspects = gone | {function for function, _, status in results.unpassed() if status == "skipped"}
    edited = frozenset(filter(is_mentioned, suspects))
    return replace(change, edited=edited, lost_earlier=frozenset() if diff.changed else frozenset(gone))


def needs_replay(run: TierRun, diff: Diff) -> bool:
    return bool(run.layout and run.results and run.ran_whole and diff.changed)


def replayed(workspace: Workspace, tier: Tier, run: TierRun, diff: Diff, old: Protocol | None) -> Replay:
    if not (needs_replay(run, diff) and run.layout and run.results):
        return Replay()
    from .rerunning.replay import replay

    if ignored := _ignored_plugins(run, diff):
        # The reference revision does not have a conftest file that source control ignores.
        changed: dict[str, Kind] = {**diff.changed, **dict.fromkeys(ignored, "added")}
        read = diff.old
        diff = Diff([*diff.files, *ignored], changed, lambda path: None if path in ignored else read(path), diff.new)
    try:
        return replay(workspace, tier, run.layout, diff, run.results, old.tiers.get(tier.name) if old else None)
    except RecursionError:
        return Replay(problem="a test file is nested too deeply to be replayed; split its longest expression")


def _ignored_plugins(run: TierRun, diff: Diff) -> frozenset[str]:
    return run.layout.plugins.difference(diff.files) if run.layout else frozenset()
