"""Measures a project: the part that init, eval, update and check share."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from ..measure import bytecode, changes, tiers
from ..measure.narrowing import Typed
from ..measure.workspace import Workspace, no_progress
from ..model.baseline import Baseline
from ..model.change import Change, Replay, SuiteChange
from ..model.protocol import Tier
from ..model.situation import Situation
from ..model.snapshot import Problem, TierRun
from ..store import accepted, tree
from .background import in_background
from .past import Past
from .project import Project
from .request import Request
from .scanning import scan

_BLOCKS_DEPENDENTS = ("build_failed", "run_incomplete")


@dataclass
class Observation:
    project: Project
    request: Request
    situation: Situation
    past: Past
    workspace: Workspace
    before: tree.Tree
    after: tree.Tree
    proof: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)  # by tier: fails on the old code?
    fixed: Mapping[str, set[tuple[str, str]]] = field(default_factory=dict)  # known failures that passed repeatedly


def observe(project: Project, baseline: Baseline, request: Request, *, confirm_fixes: bool = False) -> Observation:
    protocol, root = project.protocol, project.root
    paths = tuple(os.path.relpath(path, root).replace(os.sep, "/") for path in request.pytest_paths)
    typed = Typed(request.pytest_args, paths, request.tiers)
    planned, deferred = tiers.plan(protocol, typed)
    planned = [tier for tier in planned if not paths or (tier.pytest is not None and typed.selection(tier) != [])]
    records = tuple(accepted.load(root).values())
    before = scan(project)
    bytecode.remove_stale(root, before)
    past = in_background(lambda: _prepare(project, before, request))
    if request.ref:
        past()  # an absent ref is an error before anything runs

    runs: dict[str, TierRun] = {}
    suites: dict[str, SuiteChange] = {}
    replays: dict[str, Replay] = {}
    proof, fixed = {}, {}
    files = list(before.files)
    with Workspace(root, project.repository, files, request.progress or no_progress, request.show_pytest) as workspace:
        tiers.check_prerequisites(workspace, planned)
        for tier in planned:
            if blocked := _blocked(tier, runs):
                runs[tier.name] = blocked
                continue
            with tiers.prepared(workspace, tier) as problems:
                run = TierRun(tiers.environment_of(tier))
                if not problems:
                    run = tiers.measure_tier(workspace, tier, baseline, typed)
                    nearest = baseline.nearest(tier.name, run.environment)
                    recorded, diff = nearest[1].inventory if nearest else {}, past().diff
                    suites[tier.name] = changes.suite_change(tier, run, recorded, diff, lambda: past().origin)
                    replays[tier.name] = changes.replayed(workspace, tier, run, diff, past().protocol)
                if request.prove and run.layout and run.results and past().revision:
                    from ..measure.prove import prove

                    proof[tier.name] = prove(workspace, tier, run.layout, past().diff, run.results)
                if confirm_fixes and not run.problems and not run.narrowed:
                    from .fixes import confirmed_fixes

                    fixed[tier.name] = confirmed_fixes(workspace, protocol, baseline, tier, run, suites[tier.name])
            runs[tier.name] = replace(run, problems=(*run.problems, *problems))

    after = scan(project)
    edited = [path for path in before.differences(after) if path in before.files and path.endswith(tree.CODE)]
    snapshot = replace(tiers.snapshot_of(protocol, runs, deferred, typed), edited_meanwhile=tuple(edited))
    change = Change(past().revision, past().on_default_branch, suites=suites, replays=replays)
    change = changes.product_change(workspace, protocol, snapshot, past().diff, change)
    situation = Situation(baseline, protocol, snapshot, change, records, date.today().isoformat(), past().baseline)
    return Observation(project, request, situation, past(), workspace, before, after, proof, fixed)


def _prepare(project: Project, before: tree.Tree, request: Request) -> Past:
    """All that can be done while the first tier runs and the judge would be idle."""
    past = Past(project, before, request.ref)
    from ..rules.judge import rules

    rules()
    if past.diff.changed:
        from ..analysis import awareness, changed_lines, suite  # noqa: F401
        from ..measure import replay  # noqa: F401
    return past


def _blocked(tier: Tier, runs: Mapping[str, TierRun]) -> TierRun | None:
    for name in tier.needs:
        if name in runs and any(p.metric in _BLOCKS_DEPENDENTS or p.subject == "needs" for p in runs[name].problems):
            problem = Problem("not_measured", "needs", f"it was not run, since the tier {name} did not finish")
            return TierRun(tiers.environment_of(tier), problems=(problem,))
    return None
