"""What a branch's baseline allows beyond the merge base's, where this run gives no finding for it.

It would take effect after the merge, unseen.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..model.baseline import Baseline, Marks
from ..model.figures import CoverageScope
from ..model.inventory import case_key
from ..model.results import FAILING
from ..model.situation import Situation, TierView
from ..model.wording import some
from .loosening import Loosening, looser_marks, looser_policy, looser_settings


def planted(situation: Situation, target: Baseline, ruling: Baseline) -> Iterator[Loosening]:
    """`ruling` is `target` with its protocol's policy, which an update on the branch may be the first to record."""
    branch = situation.baseline
    if branch is target:
        return
    yield from (row for row in looser_marks(target, branch, inventory=False) if "known failures" not in row.subject)
    unrecorded = {row[:2] for row in _looser_rules(target, branch)}
    yield from (row for row in _looser_rules(ruling, branch) if row[:2] in unrecorded)
    views = {view.name: view for view in situation.tiers}
    for tier, environments in sorted(branch.tiers.items()):
        for environment, new in sorted(environments.items()):
            _, old = target.nearest(tier, environment) or ("", Marks())
            for subject, words, names in (
                ("known failures", "added, though this run does not show them", _failures(old, new, views.get(tier))),
                ("tests", "no longer expected to pass", _dropped(old, new, views.get(tier))),
                ("coverage settings", "less is counted", _narrower(old.scope, new.scope)),
            ):
                if names:
                    message = f"{words}: {some(names)}"
                    yield Loosening(tier, f"{subject} in {environment}", message, new="\n".join(names))


def _looser_rules(before: Baseline, now: Baseline) -> list[Loosening]:
    return [*looser_policy(before.policy, now.policy), *looser_settings(before.settings, now.settings)]


def _failures(old: Marks, new: Marks, view: TierView | None) -> list[str]:
    explained = set(old.known_failures())
    if view:
        explained |= {(name, key) for function, key in explained for name in view.suite.moved.get(function, ())}
        explained |= {(name, case_key(case)) for name, case, status in view.results.unpassed() if status in FAILING}
    return sorted(f"{name} (case {key})" if key else name for name, key in set(new.known_failures()) - explained)


def _dropped(old: Marks, new: Marks, view: TierView | None) -> list[str]:
    """One that does not pass in this run is for the other rules, which know of renames and of earlier losses."""
    failing = {name for name, _ in new.known_failures()} - {name for name, _ in old.known_failures()}
    fewer = [name for name in old.inventory if new.passing(name) < old.passing(name) and name not in failing]
    if view:
        cases = view.results.cases
        fewer = [name for name in fewer if list(cases.get(name, {}).values()).count("passed") > new.passing(name)]
    return sorted(fewer)


def _narrower(old: CoverageScope | None, new: CoverageScope | None) -> list[str]:
    if not (old and new):
        return []
    changes = [f"omit {pattern}" for pattern in {*new.omit} - {*old.omit}]
    changes += [f"exclude {pattern}" for pattern in {*new.exclude} - {*old.exclude}]
    changes += [f"no source {path}" for path in {*old.source} - {*new.source}]
    if new.include and not (old.include and {*old.include} <= {*new.include}):
        changes += [f"include only {', '.join(new.include)}"]
    return sorted(changes)
