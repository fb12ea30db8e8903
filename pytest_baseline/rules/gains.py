"""What got better by enough to be worth recording."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.figures import percentage
from ..model.inventory import case_key
from ..model.results import FAILING, Results, file_of
from ..model.situation import TierView
from .coverage import unhidden
from .limits import growth, past


def fixed(view: TierView, results: Results) -> set[tuple[str, str]]:
    """The known failures, by present function and case key, that pass in `results`."""
    found = set()
    for function, cases in view.known.items():
        keys = {key for key, status in cases.items() if status in FAILING}
        if not keys:
            continue
        now = {case_key(case): status for case, status in results.cases.get(function, {}).items()}
        parts = set(map(case_key, results.parts.get(function, ())))
        # A subtest or teardown shows only when it fails, and a module only through its tests.
        whole = set(now.values()) == {"passed"} or (
            not now and any(file_of(name) == function for name in results.cases)
        )
        found |= {(function, key) for key in keys if now.get(key) == "passed" or (whole and not parts)}
    return found


def gains(view: TierView) -> Iterator[str]:
    """The metrics whose gain crosses a threshold that has the direction Any."""
    marks, run = view.marks, view.run
    if not view.environment and (run.results or run.build or run.lint is not None):
        yield "a new tier"
    better: list[tuple[str, float]] = []
    if marks.counts and run.results:
        better.append(("test_count", growth(marks.counts.total, run.results.counts.total)))
    if marks.coverage and run.coverage:
        true = unhidden(view, marks.coverage, run.coverage)
        better.append(("coverage", true.line_rate - marks.coverage.line_rate))
        if marks.coverage.branches and run.coverage.branches and true == run.coverage:
            better.append(("coverage", percentage(*run.coverage.branches) - percentage(*marks.coverage.branches)))
    if marks.build and run.build:
        recorded = marks.build.sizes()
        better += [("artifact_size", -growth(recorded.get(name, now), now)) for name, now in run.build.sizes().items()]
    if marks.lint is not None and run.lint is not None:
        better.append(("lint", sum(marks.lint.values()) - sum(run.lint.values())))
    for metric, gain in better:
        limit, direction = view.policy.threshold(metric, view.name)
        if direction == "any" and past(gain, limit):
            yield metric
