"""A failure is new unless the baseline knows that very case. Counts never decide."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding, note
from ..model.inventory import case_key, ids_digest
from ..model.results import FAILING, Failure
from ..model.situation import Situation, TierView
from ..model.wording import plural, some


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        known = 0
        failing: dict[str, list[str]] = {}
        for function, case, status in view.results.unpassed():
            if status in FAILING:
                failing.setdefault(function, []).append(case)
        for function, cases in sorted(failing.items()):
            keys = {key for key, status in view.known.get(function, {}).items() if status in FAILING}
            new = [case for case in cases if case_key(case) not in keys]
            if new and _only_the_ids_differ(view, function, len(cases), keys):
                new = []
            known += len(cases) - len(new)
            for case in sorted(new):
                failure = view.results.failures.get(function + case, Failure(""))
                message = failure.message or "failed"
                yield Finding("test_failed", view.name, function + case, message, file=failure.file, line=failure.line)
        if known:
            yield note("test_failed", view.name, f"{plural(known, 'known failure')} still failing")
        if view.results.flaky:
            yield note("test_failed", view.name, f"flaky, passed only on a retry: {some(sorted(view.results.flaky))}")


def _only_the_ids_differ(view: TierView, function: str, failing: int, known: set[str]) -> bool:
    """An unchanged test whose ids are made anew on every run can be followed only by its count of failures."""
    entry, cases = view.marks.inventory.get(function), view.results.cases.get(function, {})
    return (
        entry is not None
        and function not in view.suite.edited
        and failing <= len(known)
        and len(cases) == entry.cases
        and ids_digest(cases) != entry.ids
        and known.isdisjoint(map(case_key, cases))
    )
