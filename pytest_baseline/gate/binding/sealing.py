"""Binds a verdict to the tree and the environment that it was reached in."""

from __future__ import annotations

import time
from typing import Any

from ...measure.surroundings import surroundings
from ...model.results import FAILING
from ...model.wording import some
from ...store import seal, task_state, tree
from ..observing.observation import Observation
from ..restoring.keeping import keep
from ..signalling.attempts import entered
from ..signalling.extent import with_extent
from ..signals import Signal
from .scanning import remember, scan

_ByTier = dict[str, set[str]]


def sealed(observation: Observation, signal: Signal, *, wrote: bool = False) -> Signal:
    """Saves the signal, and returns it with a note on any test whose outcome differed on an identical tree."""
    project, situation, request = observation.project, observation.situation, observation.request
    root, before = str(project.root), observation.before
    final = scan(project) if wrote else observation.after
    changed = tree.changes_between(before, observation.after)
    changed += [path for path in observation.after.differences(final) if not tree.is_gate_file(path)]
    failing = {
        view.name: set(view.results.functions_with(*FAILING))
        for view in situation.tiers
        if view.run.ran_whole and not request.pytest_args and view.name not in observation.reused
    }
    chosen = {
        view.name: set(affected.tests)
        for view in situation.tiers
        if (affected := view.run.affected) and not affected.everything
    }
    previous = seal.load(root)
    suspects = _suspects(previous, before.id, failing, chosen)
    retried = {(view.name, test.partition("[")[0]) for view in situation.tiers for test in view.results.flaky}
    notes = [f"{changed[0]} changed during the run, so this verdict will not be reused"] if changed else []
    if names := sorted(test for _, test in suspects):
        notes.append(
            f"suspected of being flaky, with both outcomes on an identical tree: {some(names)}; "
            "`pytest-baseline accept --flaky TEST --until DATE` lets one fail until then"
        )
    signal = with_extent(signal, observation)
    signal = {**signal, "notes": [*signal["notes"], *notes], "tree": signal["tree"] if changed else final.id}
    runs = situation.snapshot.tiers.values()
    sound = not (situation.snapshot.narrowed or situation.snapshot.edited_meanwhile or any(r.problems for r in runs))
    ordinary = not (request.ref or request.pytest_args or request.tiers or request.snapshots)
    if ordinary and not situation.snapshot.narrowed:
        signal = entered(root, signal)
    if ordinary and signal["decision"] == "PROCEED" and signal["complete"] and not changed:
        past = observation.past
        signal["notes"] += keep(project, final, signal["tree"], past.revision, past.diff.changed)
    record = {
        **surroundings(observation.workspace, situation.protocol.tiers.values(), final),
        "signal": signal,
        "root": root,
        "ref": request.ref,
        "start": observation.past.start,
        "on_default_branch": situation.change.on_default_branch,
        "spoiled": f"{changed[0]} changed during the run" if changed else "",
        "reusable": signal["complete"] and ordinary,
        "reusable_in_part": sound and ordinary,
        "failing": failing,
        "chosen": chosen,
        "suspects": suspects | retried | (previous["suspects"] if previous else set()),
    }
    if ordinary and not signal["partial"] and task_state.active(root):
        from ..tasks import results

        results.keep(root, record["time"], before if changed else final, situation)
    # A commit or a fetch during the run may have moved the reference revision.
    remember(project, record, final, doubtful=before.listing.state != final.listing.state)
    return signal


def _suspects(previous: dict[str, Any] | None, tree_id: str, failing: _ByTier, chosen: _ByTier) -> set[tuple[str, str]]:
    """A result that was carried over is no outcome on this tree."""
    if not previous or previous["tree"] != tree_id or seal.outside_change({**previous, "time": time.time()}):
        return set()
    earlier = previous["failing"]
    return {
        (tier, test)
        for tier in failing.keys() & earlier.keys()
        for test in failing[tier] ^ earlier[tier]
        if all(test in ran[tier] for ran in (chosen, previous["chosen"]) if tier in ran)
    }
