"""The tests that each changed file reaches, from the map that `check --affected` keeps."""

from __future__ import annotations

from ...analysis.impact.reached import reached_by
from ...measure import tiers
from ...measure.probing.affected import measure_affected, touch_map
from ...measure.workspace import Workspace
from ...model.baseline import Marks
from ...model.snapshot import TierRun
from ...store.tree import CODE, changes_between
from ..binding.scanning import scan
from .results import Kept
from .work import Work


def reach(work: Work, kept: Kept, workspace: Workspace) -> dict[str, list[str]]:
    """By path. A file that no map can speak for, such as code in another language, is left out."""
    diff, reached = work.diff, dict[str, list[str]]()
    for tier in (work.project.protocol.tiers[name] for name in kept.layouts if diff.changed):
        if not touch_map(work.root, tier, work.tree):
            nearest = work.project.baseline.nearest(tier.name, tiers.environment_of(tier))
            with tiers.prepared(workspace, tier) as problems:
                if not problems:
                    measure_affected(workspace, tier, TierRun(""), nearest[1] if nearest else Marks(), work.tree)
            if workspace.when_unedited and not changes_between(work.tree, scan(work.project)):
                workspace.when_unedited.pop()()
        if touches := touch_map(work.root, tier, work.tree):
            for path, kind in diff.changed.items():
                tests = reached_by(touches, path, diff.old(path), diff.new(path))
                if tests or (kind != "deleted" and (path.endswith(".py") or not path.endswith(CODE))):
                    reached.setdefault(path, []).extend(tests)
    return reached
