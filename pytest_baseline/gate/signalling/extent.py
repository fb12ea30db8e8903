"""Adds to a signal what ran and what did not: carried results, untested lines and the slowest tests."""

from __future__ import annotations

import heapq
from collections import Counter

from ...model.wording import plural
from ..observing.observation import Observation
from ..signals import Signal

SLOWEST = 10


def with_extent(signal: Signal, observation: Observation) -> Signal:
    situation = observation.situation
    tiers, notes = dict(signal["tiers"]), []
    for view in situation.tiers:
        seconds = view.results.seconds
        slowest = heapq.nlargest(SLOWEST, seconds, key=seconds.__getitem__)
        extent: Signal = {"slowest": [{"test": name, "seconds": round(seconds[name], 3)} for name in slowest]}
        if affected := view.run.affected:
            extent["affected"] = affected._asdict()
            why = [f"{count:,} since {reason}" for reason, count in Counter(affected.tests.values()).most_common(3)]
            ran = f"ran {len(affected.tests):,} of {plural(len(view.results.cases), 'test function')}"
            ran = f"ran every test: {affected.everything}" if affected.everything else ": ".join([ran, "; ".join(why)])
            notes.append(f"{view.name}: {ran.removesuffix(': ')}")
        if view.name in observation.reused:
            notes.append(f"{view.name}: not run again, since its inputs are unchanged")
        tiers[view.name] = tiers[view.name] | extent
    partial = any(view.run.affected for view in situation.tiers)
    return signal | {
        "tiers": tiers,
        "notes": [*notes, *signal["notes"]],
        "untested": {path: sorted(each.missing) for path, each in situation.changed_statements.items() if each.missing},
        "partial": partial,
        "summary": signal["summary"] + " (partial: coverage and time need a full check)" * partial,
    }
