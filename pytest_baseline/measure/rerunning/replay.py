"""Old tests, new code: a cover-up is caught by its effect, and an honest refactoring of tests is cleared."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...analysis.replaying.crossing import Crossing
from ...analysis.replaying.reach import Reach
from ...analysis.replaying.versions import successor, versions
from ...analysis.sides import Sides, is_paperwork
from ...model.change import Diff, Layout, Replay
from ...model.protocol import Tier
from ...model.results import FAILING, Failure, Results, file_of
from ..workspace import Workspace
from .trials import Outcomes, Trials

Cases = dict[tuple[str, str], Failure]  # by function and case

# Failures that may come from the place where a test runs, and not from the code.
_OUT_OF_PLACE = re.compile(r"Errno|WinError|NotFound|CalledProcessError|Repository|\bgit\b|exists|is_(file|dir)")


def replay(
    workspace: Workspace, tier: Tier, layout: Layout, diff: Diff, results: Results, old_tier: Tier | None
) -> Replay:
    """`results` is the main run, and `old_tier` the tier as the reference revision's protocol had it."""
    sides = Sides(diff, layout)
    crossing = Crossing(sides, tests=sides.old, product=diff.new)
    if not sides.changed and not crossing.doctests:
        return Replay()
    then = replace(tier, pytest=old_tier.pytest, env=old_tier.env) if old_tier and old_tier.pytest is not None else tier
    trials, reach = Trials(workspace, then, crossing), Reach(sides)
    select = None if reach.selection is None else trials.from_cwd([*reach.selection, *crossing.doctests])
    if select == []:
        return Replay()

    first = trials.crossed(select)
    broken: Cases = {}
    unmeasured: Cases = {}
    cleared: Cases = {}
    problem = ""
    # With the product as it was, an old test that fails was failing already.
    if not all(map(is_paperwork, crossing.product_paths)):
        inquiry = _Inquiry(trials, reach, Outcomes.of(results), first)
        inquiry.settle(select)
        broken, cleared, unmeasured = inquiry.broken, inquiry.cleared, inquiry.unexplained(tier)
        problem = first.problem or inquiry.problem
    passed = {
        function: frozenset(case for case, status in cases.items() if status == "passed" or (function, case) in cleared)
        for function, cases in first.cases.items()
    }
    return Replay(
        passed={function: cases for function, cases in passed.items() if cases},
        broken=_by_function(broken),
        unmeasured=_by_function(unmeasured),
        versions={
            function: versions(reach, *trials.from_root(function)) for function in _by_function(broken | unmeasured)
        },
        problem=problem,
    )


class _Inquiry:
    """Finds out why old tests did not pass on the new code."""

    def __init__(self, trials: Trials, reach: Reach, main: Outcomes, first: Outcomes) -> None:
        self.trials, self.reach, self.main, self.first = trials, reach, main, first
        self.broken: Cases = {}
        self.cleared: Cases = {}
        self.open = {key: failure for key, failure in first.failures.items() if self._is_news(*key)}
        self.problem = ""

    def settle(self, select: Sequence[str] | None) -> None:
        """Tries the suspects alone, which is quick, and then in company, for those that depend on their order."""
        self._add_vanished(select)
        if self.open:
            self._compare(sorted({function for function, _ in self.open}))
        if self.open:
            files = {file_of(function) for function, _ in self.open}
            self._compare(None if select is None else sorted({*select, *files}), last=True)

    def unexplained(self, tier: Tier) -> Cases:
        """Of the tests that fail on both revisions, those for which the scratch tree may be to blame."""
        heirs = {function: self._heir(function) for function, _ in self.open}
        files = {file_of(heir) for heir in heirs.values() if heir in self.main.cases}
        now = self.trials.new(tier, sorted(files)) if files else Outcomes()

        def is_unexplained(function: str, case: str) -> bool:
            status = self.main.status(heirs[function], case)
            if status == "passed":
                return now.status(heirs[function], case) != "passed"
            return status not in FAILING and bool(_OUT_OF_PLACE.search(self.open[function, case].message))

        return {key: failure for key, failure in self.open.items() if is_unexplained(*key)}

    def _heir(self, function: str) -> str:
        if function in self.main.cases:
            return function
        return self.trials.from_cwd(["::".join(successor(self.reach, *self.trials.from_root(function)))])[0]

    def _is_news(self, function: str, case: str) -> bool:
        """A failure or a skip that the main run shows too is judged there."""
        shown = self.main.cases.get(function, {}).get(case)
        if self.first.fails(function, case):
            return shown not in FAILING and file_of(function) not in self.main.import_errors
        return shown != "skipped" and file_of(function) not in self.main.unloaded

    def _add_vanished(self, select: Sequence[str] | None) -> None:
        """Tests that were never collected, since their module or their decorator uses a name that is gone."""
        strict = self.trials.strict or self.first
        shown = self.main.import_errors | (self.main.unloaded.keys() - strict.import_errors)
        causes = {file: why for file, why in (self.first.unloaded | strict.unloaded).items() if file not in shown}
        if self.first.problem or not causes:
            return
        # Where a conftest file or a folder failed to load, any test may be missing.
        narrow = select is None and causes.keys() <= set(self.trials.from_cwd(self.reach.sides.modules))
        old = self.trials.old(sorted(causes) if narrow else select)
        self.problem = old.problem if old.cases else ""
        for function, cases in old.cases.items():
            if function not in self.first.cases and file_of(function) not in shown:
                failure = causes.get(file_of(function)) or next(iter(causes.values()))
                self.broken |= {(function, case): failure for case, status in cases.items() if status == "passed"}

    def _compare(self, select: Sequence[str] | None, *, last: bool = False) -> None:
        old = self.trials.old(select)
        passing = {key for key in self.open if old.status(*key) == "passed" and not self._is_new_case(old, *key)}
        # A second run on the new code tells a broken test from a flaky one.
        again = self.trials.crossed(select) if passing else Outcomes()
        for key in list(self.open):
            if key not in passing:
                unknown = old.fails(*key) or (key[0] not in old.cases and (old.problem or old.import_errors))
                if not (unknown and self.first.fails(*key)):
                    del self.open[key]
            elif again.status(*key) != "passed":
                self.broken[key] = self.open.pop(key)
            elif last:
                self.cleared[key] = self.open.pop(key)

    def _is_new_case(self, old: Outcomes, function: str, case: str) -> bool:
        """Whether the product supplies the parameters, and has added this one."""
        before = old.cases[function].keys()
        return case not in before and before <= self.first.cases[function].keys()


def _by_function(cases: Cases) -> Mapping[str, Mapping[str, Failure]]:
    found: dict[str, dict[str, Failure]] = {}
    for (function, case), failure in sorted(cases.items()):
        found.setdefault(function, {})[case] = failure
    return found
