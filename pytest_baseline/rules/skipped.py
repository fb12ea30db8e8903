"""A test that passed must not be skipped or expected to fail."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.finding import Finding, note
from ..model.inventory import case_key, digest, ids_digest
from ..model.results import Failure, file_of
from ..model.situation import Situation, TierView
from ..model.wording import plural, some


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    for view in situation.tiers:
        skipped: dict[str, list[str]] = {}
        for function, case, status in view.results.unpassed():
            if status == "skipped" and case_key(case) not in view.known.get(function, ()):
                skipped.setdefault(function, []).append(case)
        earlier = _earlier_names(view) if skipped else {}
        elsewhere = []
        for function, cases in sorted(skipped.items()):
            names = [name for name in earlier.get(function, ()) if _passed(view, name, function, cases)]
            if names and not view.native and not any(map(view.changed_here, names)):
                elsewhere.append(function)
            elif names:
                yield _finding(view, function, cases)
        if elsewhere:
            message = f"{plural(len(elsewhere), 'test')} skipped in {view.run.environment}: {some(elsewhere)}"
            yield note("test_skipped", view.name, message)


def _earlier_names(view: TierView) -> dict[str, list[str]]:
    """For each function, and each module that skipped itself, the earlier functions that it stands for."""
    names: dict[str, list[str]] = {}
    for function in {*view.marks.inventory, *view.replay.passed, *view.replay.broken}:
        for name in view.successors(function) or view.unloaded(function):
            names.setdefault(name, []).append(function)
    return names


def _passed(view: TierView, earlier: str, function: str, skipped: list[str]) -> bool:
    """Whether a pass was lost. A new case that arrives skipped loses nothing."""
    before, cases = max(view.passed_before(earlier)), view.results.cases.get(function, {})
    replayed = {*view.replay.passed.get(earlier, ()), *view.replay.broken.get(earlier, ())}
    entry = view.marks.inventory.get(earlier)
    same_cases = entry is not None and entry.ids == ids_digest(cases)
    running = sum(status != "skipped" for status in cases.values())
    return bool(before) and (same_cases or running < before or not replayed.isdisjoint(skipped))


def _finding(view: TierView, function: str, cases: list[str]) -> Finding:
    why = view.results.failures.get(function + cases[0], Failure("", view.from_root(file_of(function))))
    what = (
        "it passed, and is"
        if cases == [""]
        else f"{some(sorted(cases))} passed, and {'is' if len(cases) == 1 else 'are'}"
    )
    return Finding(
        "test_skipped",
        view.name,
        function,
        f"{what} now skipped" + (f" ({why.message})" if why.message else ""),
        evidence=digest(*sorted(cases)),
        file=why.file,
        line=why.line,
    )
