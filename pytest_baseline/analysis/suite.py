"""What reading the sources tells about a pytest tier: which tests moved, which were edited, which check less."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ..model.change import Diff, Layout, SuiteChange, Versions, Weakening
from ..model.inventory import Inventory, digest
from ..model.results import Results, file_of
from . import doctests
from .checking.checks import Reading
from .checking.weakening import Elsewhere, gains, surplus, weakening
from .sides import Sides
from .succession.dependents import dependents
from .succession.hooks import rigged_hooks
from .succession.moves import Succession
from .succession.specimens import Moves, Specimens
from .succession.tables import written_out


def compare(
    layout: Layout, recorded: Inventory, results: Results, diff: Diff, origin: Callable[[], Diff | None]
) -> SuiteChange:
    """`diff` is against the reference revision, and `origin()` against the one that last wrote the baseline."""
    sides = Sides(diff, layout)
    old, new = Specimens(sides, sides.old), Specimens(sides, diff.new)
    changed = sides.changed_code
    absent = recorded.keys() - results.cases.keys()
    short = {test for test, cases in results.cases.items() if test in recorded and len(cases) < recorded[test].cases}
    if not (changed or absent or short or layout.test_files & diff.changed.keys()):
        return SuiteChange()

    files = {file: new.path(file) for file in set(map(file_of, results.cases))}
    touched = dependents(changed, old.scopes, new.scopes) | diff.changed.keys()
    suspects = [test for test in results.cases if files[file_of(test)] in touched]
    fresh = [test for test in suspects if not old.has(test) and (new.has(test) or test not in recorded)]
    kept = [test for test in suspects if old.has(test) and new.has(test)]
    edited = [test for test in kept if old.body(test) != new.body(test) or old.reading(test) != new.reading(test)]

    absent |= {test for path in touched if path in sides.modules for test in old.functions(path)}
    gone = sorted(test for test in absent - results.cases.keys() if not new.has(test))
    earlier = {test for test in gone if test in recorded and old.lacks(test, bool(recorded[test].body))}
    moved = Succession(diff, old, new, recorded).find(
        [test for test in gone if test not in earlier], fresh, edited, kept
    )
    stayed: Moves = {test: (test,) for test in edited}
    weakened = [
        *_weakened(stayed | moved, fresh, old, new, results),
        *_weakened_doctests(stayed | moved, old, new),
        *rigged_hooks(changed, old.scopes, new.scopes),
    ]
    folded = _folded(stayed | moved, old, new)
    # What was committed since the baseline was written is explained from there.
    if since := sorted(earlier | short.difference(edited)):
        then, folded_then = _moved_earlier(since, origin() or diff, new, recorded, results)
        moved, folded = then | moved, folded | folded_then
    return SuiteChange(moved, frozenset(earlier - moved.keys()), frozenset(fresh + edited), tuple(weakened), folded)


def _moved_earlier(
    tests: Sequence[str], diff: Diff, new: Specimens, recorded: Inventory, results: Results
) -> tuple[Moves, frozenset[str]]:
    """For tests that are gone or have fewer cases: their successors, and those that were folded."""
    sides = Sides(diff, new.scopes.layout)
    old = Specimens(sides, sides.old)
    fresh = [test for test in results.cases if test not in recorded]
    kept = [test for test in results.cases if test in recorded and new.path(test) in diff.changed]
    edited = [test for test in kept if old.body(test) != new.body(test)]
    gone = [test for test in tests if test not in results.cases]
    stayed: Moves = {test: (test,) for test in tests if test in edited}
    moved = Succession(diff, old, new, recorded).find(gone, fresh, edited, kept)
    return moved, _folded(stayed | moved, old, new)


def _folded(successors: Moves, old: Specimens, new: Specimens) -> frozenset[str]:
    return frozenset(test for test, heirs in successors.items() if written_out(test, heirs, old, new))


def _weakened(
    successors: Moves, fresh: Sequence[str], old: Specimens, new: Specimens, results: Results
) -> Iterator[Weakening]:
    pairs = [(test, heirs) for test, heirs in successors.items() if old.test(test) and all(map(new.test, heirs))]
    if not pairs:
        return
    inherited = {heir for _, heirs in pairs for heir in heirs}
    added = [check for test in fresh if test not in inherited for check in new.reading(test).live]
    for test, heirs in pairs:
        added += gains(old.reading(test).live, [check for heir in heirs for check in new.reading(heir).live])
    elsewhere = Elsewhere(added)
    # The tests that stayed as they were, in the classes and modules where one was edited.
    homes = {heir.rpartition("::")[0] for heir in inherited}
    beside = (test.rpartition("::") for test in results.cases.keys() - inherited - set(fresh))
    twins = {(home, new.body(f"{home}::{name}")): name for home, _, name in beside if home in homes}
    reported = set()
    for test, heirs in pairs:
        before, after = old.reading(test), _united([new.reading(heir) for heir in heirs])
        how = weakening(before, after, elsewhere)
        if not how and (twin := twins.get((heirs[0].rpartition("::")[0], new.body(heirs[0])))):
            how = f"is now a copy of {twin}" if not all(map(elsewhere.holds, surplus(before.live, after.live))) else ""
        if (before.cut_short or after.cut_short) and old.body(test) != new.body(heirs[0]):
            how = how or "was edited, and is nested too deeply for its checks to be compared"
        # An xfail that took effect is a skip, and is reported as one.
        if after.may_fail and not before.may_fail and "passed" in results.cases[heirs[0]].values():
            how = how or "is marked xfail although it passes, so it can no longer fail"
        if how and heirs[0] not in reported:
            reported.add(heirs[0])
            yield Weakening(heirs[0], how, _versions(test, heirs[0], old, new))


def _weakened_doctests(successors: Moves, old: Specimens, new: Specimens) -> Iterator[Weakening]:
    for test, (heir, *_) in successors.items():
        if not (old.test(test) or new.test(heir)) and (how := doctests.weakening(old.text(test), new.text(heir))):
            evidence = digest(old.body(test), new.body(heir))
            yield Weakening(heir, how, Versions(old.text(test), new.text(heir), evidence, new.path(heir)))


def _united(readings: Sequence[Reading]) -> Reading:
    return Reading(
        checks=[check for each in readings for check in each.checks],
        words={word for each in readings for word in each.words},
        runs={name for each in readings for name in each.runs},
        helpers={name for each in readings for name in each.helpers},
        rows=[row for each in readings for row in each.rows],
        mocked=set.intersection(*(each.mocked for each in readings)),
        cases=max(each.cases for each in readings),
        may_fail=any(each.may_fail for each in readings),
        cut_short=any(each.cut_short for each in readings),
    )


def _versions(test: str, heir: str, old: Specimens, new: Specimens) -> Versions:
    # The checks are part of the evidence, since a test whose helper was gutted reads the same as before.
    checks = sorted(check.key for check in new.reading(heir).live)
    evidence = digest(old.body(test), new.body(heir), *checks)
    found = new.test(heir)
    where = (found.definition.path, found.function.lineno) if found else ("", 0)
    return Versions(old.text(test), new.text(heir), evidence, *where)
