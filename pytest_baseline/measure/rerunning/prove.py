"""New tests, old code: a bug fix whose test passes without the fix proves nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...analysis.replaying.crossing import Crossing
from ...analysis.replaying.reach import Reach
from ...analysis.sides import Sides
from ...model.change import Diff, Layout
from ...model.protocol import Tier
from ...model.results import FAILING, Results, file_of
from ..workspace import Workspace
from .trials import Outcomes, Trials


def prove(workspace: Workspace, tier: Tier, layout: Layout, diff: Diff, results: Results) -> Mapping[str, bool]:
    """For each new or edited test function that passes now, whether it fails on the reference revision's product.

    A test that cannot be run in a scratch tree is left out.
    """
    sides = Sides(diff, layout)
    trials, main = on_old_code(workspace, tier, sides), Outcomes.of(results)
    crossing, edited = trials.crossing, set(Reach(sides).edited())

    def is_edited(function: str) -> bool:
        file, name = trials.from_root(function)
        if file not in sides.modules:
            grafted = any(name.endswith(f".{each}") or not each for each in crossing.doctests.get(file, ()))
            return grafted or file in sides.changed or diff.changed.get(file) == "added"
        return (file, name) in edited or (file, name.rpartition("::")[0]) in edited

    return fail_there(trials, [function for function in main.cases if _passes(main, function) and is_edited(function)])


def on_old_code(workspace: Workspace, tier: Tier, sides: Sides) -> Trials:
    return Trials(workspace, tier, Crossing(sides, tests=sides.diff.new, product=sides.old))


def fail_there(trials: Trials, functions: Sequence[str]) -> Mapping[str, bool]:
    """For test functions that pass now, whether they fail on the old code, if they can be run in a scratch tree."""
    if not functions:
        return {}
    before = trials.crossed(functions)
    # A test that is not even collected there needs something that the old code lacks.
    failing = [each for each in functions if each not in before.cases or _fails(before, each)]
    now = trials.new(trials.tier, sorted(set(map(file_of, failing)))) if failing else Outcomes()
    return {each: each in failing for each in functions if each not in failing or _passes(now, each)}


def _fails(outcomes: Outcomes, function: str) -> bool:
    return any(status in FAILING for status in outcomes.cases[function].values())


def _passes(outcomes: Outcomes, function: str) -> bool:
    return "passed" in outcomes.cases.get(function, {}).values() and not _fails(outcomes, function)
