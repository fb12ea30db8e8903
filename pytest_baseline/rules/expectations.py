"""The reference revision's tests must pass on the new code."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.change import Versions
from ..model.finding import Finding, note
from ..model.inventory import case_key, digest
from ..model.results import FAILING
from ..model.situation import Situation, TierView


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    if situation.change.reference is None:
        left_out = "old tests are not replayed, and weakened tests, test-aware code and changed lines are not checked"
        yield note("expectation_changed", "", f"with no reference revision, {left_out}")
    for view in situation.tiers:
        if view.replay.problem:
            message = f"the reference revision's tests could not be replayed: {view.replay.problem}"
            evidence = digest(situation.change.reference or "")
            yield Finding("not_measured", view.name, "replay", message, evidence=evidence)
        for function, cases in sorted(view.replay.broken.items()):
            # A test that is gone or skipped is reported as that.
            now = [view.results.cases.get(name, {}) for name in view.successors(function)]
            if open_cases := [case for case in cases if now and not any(c.get(case) == "skipped" for c in now)]:
                message = f"as it was, the test{open_cases[0]} fails on the new code: {cases[open_cases[0]].message}"
                yield _finding("expectation_changed", view, function, message)
        for function, cases in sorted(view.replay.unmeasured.items()):
            known = view.marks.unpassed.get(function, {})
            if unknown := [case for case in cases if known.get(case_key(case)) not in FAILING]:
                message = f"in the scratch tree the old test fails on the old code too: {cases[unknown[0]].message}"
                yield _finding("not_measured", view, function, message)


def _finding(metric: str, view: TierView, function: str, message: str) -> Finding:
    versions = view.replay.versions.get(function, Versions())
    return Finding(metric, view.name, function, message, **versions._asdict())
