"""Enough of the statements that a change wrote must run, in whichever tier."""

from __future__ import annotations

from collections.abc import Iterator

from ..hookspecs import hookimpl
from ..model.figures import percentage
from ..model.finding import Finding, note
from ..model.situation import Situation
from ..model.wording import plural, some
from .limits import past

FEWEST_STATEMENTS = 10


@hookimpl
def baseline_findings(situation: Situation) -> Iterator[Finding]:
    runs = situation.snapshot.tiers.values()
    if situation.snapshot.narrowed or not all(run.ran_whole for run in runs):
        return
    written = situation.changed_statements
    covered = sum(len(each.covered) for each in written.values())
    hidden = sum(len(each.hidden) for each in written.values())
    missing = {path: each.missing for path, each in written.items() if each.missing}
    total = covered + sum(map(len, missing.values()))
    floor = situation.policy.threshold("changed_coverage").limit

    def too_low(statements: int) -> bool:
        return statements >= FEWEST_STATEMENTS and past(floor, round(percentage(covered, statements), 9))

    if too_low(total):
        places = [f"{path}:{_ranges(lines)}" for path, lines in missing.items()]
        message = f"only {covered:,} of {plural(total, 'changed statement')} ran; untested: {some(places)}"
        deferred = [situation.baseline.tiers.get(name, {}) for name in situation.snapshot.deferred]
        if any(marks.coverage for environments in deferred for marks in environments.values()):
            yield note("coverage", "", f"{message}; a tier that was not run may cover them")
            return
        path, rate = next(iter(missing)), round(percentage(covered, total), 2)
        # The acceptance is of the untested statements: bound to a rate of 0, it would clear any number of them.
        yield Finding(
            "coverage",
            "",
            "changed lines",
            message,
            current=rate,
            threshold=floor,
            evidence=" ".join(f"{name}:{len(lines)}" for name, lines in missing.items()),
            file=path,
            line=min(missing[path]),
            new="\n".join(places),
        )
    elif too_low(total + hidden):
        message = f"exclusions hide {plural(hidden, 'changed statement')} that no test runs"
        yield Finding("policy_loosened", "", "exclusions on changed lines", message, current=hidden, slack=0)


def _ranges(lines: frozenset[int]) -> str:
    starts = sorted(line for line in lines if line - 1 not in lines)
    ends = sorted(line for line in lines if line + 1 not in lines)
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True))
