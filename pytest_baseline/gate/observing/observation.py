"""Measures a project: the part that init, eval, update and check share."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from ...measure import tiers
from ...measure.narrowing import Typed
from ...measure.probing import bytecode
from ...measure.workspace import Workspace, no_progress
from ...model.baseline import Baseline
from ...model.change import Change
from ...model.measured import Measured
from ...model.protocol import Tier
from ...model.situation import Situation
from ...store import accepted, tree
from ..binding.scanning import scan
from ..project import Project
from ..request import Request
from .background import in_background
from .measuring import Measuring
from .past import Past

if TYPE_CHECKING:
    from ...measure.product import Product
    from ..advancing.bodies import KnownBodies


@dataclass
class Observation:
    project: Project
    request: Request
    situation: Situation
    past: Past
    workspace: Workspace
    before: tree.Tree
    after: tree.Tree
    measured: Mapping[str, Measured] = field(default_factory=dict)
    proof: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)  # by tier: fails on the old code?
    fixed: Mapping[str, set[tuple[str, str]]] = field(default_factory=dict)  # known failures that passed repeatedly
    reused: tuple[str, ...] = ()  # tiers whose inputs were unchanged
    bodies: KnownBodies | None = None  # read ahead for an update


def observe(project: Project, baseline: Baseline, request: Request, *, confirm_fixes: bool = False) -> Observation:
    protocol, root = project.protocol, project.root
    paths = tuple(os.path.relpath(path, root).replace(os.sep, "/") for path in request.pytest_paths)
    typed = Typed(request.pytest_args, paths, request.tiers, request.shard)
    planned, deferred = tiers.plan(protocol, typed)
    records = tuple(accepted.load(root).values())
    before = scan(project)
    bytecode.remove_stale(root, before)
    progress, reused = request.progress or no_progress, []
    with Workspace(root, lambda: project.repository, list(before.files), progress, request.show_pytest) as workspace:
        past = in_background(lambda: _prepare(project, before, request), workspace.idle)
        product = in_background(lambda: _read_product(workspace, past(), before, request), workspace.idle)
        bodies = in_background(lambda: _read_bodies(project, before, baseline, planned, request), workspace.idle)
        if request.ref:
            past()  # an absent ref is an error before anything runs
        measuring = Measuring(workspace, protocol, baseline, before, request, typed, past, confirm_fixes)
        if request.snapshots:
            from ..snapshots import adopt

            adopt(project, measuring, planned, all_due=not request.updating)
        else:
            with tiers.turn_in_tree(workspace, planned, typed):
                reused = _run(measuring, planned)

    after = scan(project)
    if not tree.changes_between(before, after):
        for keep in workspace.when_unedited:
            keep()
    runs = {name: measured.run for name, measured in measuring.measured.items()}
    snapshot = tiers.snapshot_of(protocol, runs, [name for name in deferred if name not in runs], typed)
    edited = [path for path in before.differences(after) if path in before.files and path.endswith(tree.CODE)]
    snapshot = replace(snapshot, edited_meanwhile=tuple(edited))
    change = _change(measuring)
    if changed := product():
        change = changed.added_to(change, protocol, snapshot)
    situation = Situation(baseline, protocol, snapshot, change, records, date.today().isoformat(), past().baseline)
    results = measuring.measured, measuring.proof, measuring.fixed, tuple(reused), bodies()
    return Observation(project, request, situation, past(), workspace, before, after, *results)


def _run(measuring: Measuring, planned: list[Tier]) -> list[str]:
    """Runs the tiers, and returns the names of those that it did not have to."""
    workspace, request = measuring.workspace, measuring.request
    recalled = {}
    plain_run = not (request.shard or request.pytest_args or request.pytest_paths)
    if plain_run and any(tier.inputs or tier.cwd != "." for tier in planned):
        from . import reuse

        recalled = {tier.name: found for tier in planned if request.reuse and (found := reuse.recall(measuring, tier))}
        for tier in planned:
            if tier.name not in recalled:
                workspace.when_unedited.append(partial(reuse.keep, measuring, tier))
    tiers.check_prerequisites(workspace, [tier for tier in planned if tier.name not in recalled])
    for tier in planned:
        if tier.name in recalled:
            measuring.adopt(tier, recalled[tier.name], may_run=False)
        else:
            measuring.run(tier)
    return list(recalled)


def _change(measuring: Measuring) -> Change:
    past, measured = measuring.past(), measuring.measured
    untouched = past.revision is not None and not past.diff.changed
    untouched = untouched and not (past.on_default_branch and past.origin and past.origin.changed)
    return Change(
        past.revision,
        past.on_default_branch,
        suites=measuring.suites,
        replays={name: each.replay for name, each in measured.items() if each.replay},
        timings={name: each.timing for name, each in measured.items() if each.timing},
        untouched=untouched,
    )


def _prepare(project: Project, before: tree.Tree, request: Request) -> Past:
    """All that can be done while the first tier runs and the judge would be idle."""
    past = Past(project, before, request.ref)
    from ...rules.judge import rules
    from ..binding import sealing  # noqa: F401
    from ..signalling import reporting  # noqa: F401

    rules()
    if not past.diff.changed:
        past.origin  # noqa: B018 (computed now, and kept)
    else:
        from ...analysis import suite  # noqa: F401
        from ...measure.rerunning import replay  # noqa: F401
    return past


def _read_bodies(
    project: Project, before: tree.Tree, baseline: Baseline, planned: list[Tier], request: Request
) -> KnownBodies | None:
    if not request.updating:
        return None
    from ..advancing.bodies import KnownBodies

    bodies = KnownBodies(project.root, before)
    bodies.learn(baseline, planned)
    return bodies


def _read_product(workspace: Workspace, past: Past, before: tree.Tree, request: Request) -> Product | None:
    if not any(path.endswith(tree.CODE) for path in past.diff.changed):
        return None
    from ...measure.product import Product

    return Product(workspace, past.diff, before, past.revision, partial=request.affected)
