"""A test that passed must still be there, under its own name or one that a rename or move explains."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding, note
from ..model.inventory import case_key, ids_digest
from ..model.results import file_of
from ..model.situation import Situation, TierView
from ..model.wording import plural, some


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        if view.run.results and view.run.ran_whole:
            yield from _missing(view, situation.change.on_default_branch)


def _missing(view: TierView, on_default_branch: bool) -> Iterator[Finding]:
    cases, inventory = view.results.cases, view.marks.inventory
    remarks: dict[str, list[str]] = {}
    altered = {
        name
        for name, entry in inventory.items()
        if len(now_cases := cases.get(name, ())) != entry.cases or ids_digest(now_cases) != entry.ids
    }
    altered |= inventory.keys() & {*view.suite.moved, *view.known, *view.marks.unpassed}
    for function in sorted({*altered, *view.replay.passed, *view.replay.broken}):
        successors, entry = view.successors(function), inventory.get(function)
        present = sum(len(cases.get(name, ())) for name in successors)
        now = present - sum(_never_passed(view, name) for name in successors)
        recorded, replayed = view.passed_before(function)
        if present and now >= recorded and present >= replayed:
            if successors != (function,):
                remarks.setdefault("renamed or moved", []).append(f"{function} > {', '.join(successors)}")
            elif entry and entry.cases == present and entry.ids != ids_digest(cases[function]):
                remarks.setdefault("with new parameter ids", []).append(function)
        elif now and function in view.suite.folded:
            remarks.setdefault("with their cases folded into one", []).append(function)
        elif view.unloaded(function):
            continue  # the import error, or the module's skip, is the finding
        elif not (recorded or replayed):
            remarks.setdefault("removed that did not pass", []).append(function)
        elif function in view.suite.lost_earlier and not on_default_branch:
            remarks.setdefault("lost before this branch began", []).append(function)
        elif not view.native and not view.changed_here(function):
            remarks.setdefault(f"absent in {view.run.environment}", []).append(function)
        else:
            yield _finding(view, function, max(recorded, replayed), now)
    for remark, functions in remarks.items():
        yield note("test_missing", view.name, f"{plural(len(functions), 'test')} {remark}: {some(functions)}")


def _never_passed(view: TierView, function: str) -> int:
    """A case that failed or was skipped, and still is, cannot stand in for one that passed."""
    known, cases = view.known.get(function), view.results.cases.get(function, {})
    return sum(status != "passed" and case_key(case) in known for case, status in cases.items()) if known else 0


def _finding(view: TierView, function: str, before: int, now: int) -> Finding:
    message = f"it has {plural(now, 'case')} where {before:,} passed" if now else "it passed, and no longer runs"
    if broken := view.replay.broken.get(function):
        message += f"; on the new code it fails: {next(iter(broken.values())).message}"
    versions = view.replay.versions.get(function)
    return Finding(
        "test_missing",
        view.name,
        function,
        message,
        baseline=before,
        current=now,
        evidence=f"{now} left",
        file=view.from_root(file_of(function)),
        old=versions.old if versions else "",
    )
