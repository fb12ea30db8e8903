"""Whether a test checks less than it did."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from .checks import Check, Reading, Strength, literals
from .pairing import Index

_WIDE_TOLERANCE = 1e-3
_MUCH_WIDER = 9.9
_LOOSER = {
    Strength.VAGUE: "now checks only the type or presence of a value that it compared",
    Strength.TRUTHY: "now checks only the truth of a value that it compared",
    Strength.PARTIAL: "turned an exact comparison into a looser one",
}


class Elsewhere:
    """The checks that a change added anywhere in the suite: a check that moved there is not lost."""

    def __init__(self, added: Sequence[Check] = ()) -> None:
        self._added = added
        self._keys = {check.key for check in added}
        self._index = Index({place: check.words for place, check in enumerate(added)})

    def holds(self, lost: Check) -> bool:
        near = (self._added[place] for place in self._index.near(lost.words))
        return lost.key in self._keys or any(
            lost.words <= check.words and check.strength >= lost.strength and not _looser(lost, check)
            for check in near
            if literals(lost.words)
        )


def weakening(old: Reading, new: Reading, elsewhere: Elsewhere) -> str:
    """What happened, completing "The test ...", or nothing."""
    before, after = old.live, new.live
    if faked := sorted((new.mocked - old.mocked) & {name for check in before for name in check.called}):
        return f"mocks out {faked[0]}, the code that it checked"
    if not before:
        return "no longer runs the code that it did" if old.runs and not new.runs and not after else ""
    lost, gained = surplus(before, after), surplus(after, before)
    voided = surplus([check for check in new.checks if check.void], old.checks + after)
    voided += [check for check in new.checks if check.void and any(check.key == each.key for each in lost)]
    if not after:
        return voided[0].void if voided else "has no assertion left"
    if narrowed := _narrowed(before, after):
        return narrowed
    if len(lost) > 200:  # comparing each with each would take too long, and so many can only be counted
        return "" if len(gained) >= len(lost) else f"lost {len(lost) - len(gained)} of its checks"
    unexplained = []
    spare = list(gained)
    for check in lost:
        if rivals := [each for each in spare if check.subjects & each.grips.keys()]:
            heir = min(rivals, key=lambda each: (bool(_looser(check, each)), -len(check.words & each.words)))
            spare.remove(heir)
            if (how := _looser(check, heir)) and not _made_up_for(check, heir, gained) and not elsewhere.holds(check):
                return how
        else:
            unexplained.append(check)
    removed = 0
    for check in sorted(unexplained, key=lambda each: -each.strength):
        if _absorbed(check, gained, after, new.words) or elsewhere.holds(check):
            continue
        if not spare:
            removed += 1
            continue
        heir = max(
            spare,
            key=lambda each: (bool(each.catches) == bool(check.catches), each.strength, len(check.words & each.words)),
        )
        spare.remove(heir)
        related = (
            heir.strength is Strength.VAGUE or check.catches or heir.tolerance or heir.subjects & check.grips.keys()
        )
        if related and (how := _looser(check, heir)) and not _made_up_for(check, heir, gained):
            return how
    if removed:
        return voided[0].void if voided else f"lost {removed} of its {len(before)} checks"
    return ""


def surplus(checks: Sequence[Check], others: Sequence[Check]) -> list[Check]:
    """The checks that have no equal among the others."""
    left = Counter(check.key for check in others)
    found = []
    for check in checks:
        left[check.key] -= 1
        if left[check.key] < 0:
            found.append(check)
    return found


def _narrowed(before: Sequence[Check], after: Sequence[Check]) -> str:
    """The same checks, made less often."""
    now: dict[str, list[Check]] = defaultdict(list)
    for check in after:
        now[check.key].append(check)
    for check in before:
        same = now.get(check.key)
        if same and not check.optional and all(each.optional for each in same):
            return "makes a check only when a condition holds"
        if same and len(after) <= len(before) and 0 < sum(each.rounds or 10**9 for each in same) < (check.rounds or 0):
            return "tries fewer values than it did"
    return ""


def _looser(old: Check, new: Check) -> str:
    if old.catches and new.catches:
        if new.catches > old.catches or new.catches & old.wider:
            return f"now accepts any {' or '.join(sorted(new.catches - old.catches))}"
        return "no longer checks the message of the exception" if old.message and not new.message else ""
    if new.tolerance >= max(_WIDE_TOLERANCE, _MUCH_WIDER * old.tolerance):
        return "allows a much wider tolerance"
    grip = min((new.grips[key] for key in old.subjects & new.grips.keys()), default=new.strength)
    if old.truth is not None and old.truth == new.truth and new.strength is Strength.TRUTHY:
        return ""
    return _LOOSER[grip] if grip < old.strength and old.strength > Strength.TRUTHY else ""


def _made_up_for(old: Check, heir: Check, gained: Sequence[Check]) -> bool:
    """Whether other new checks hold what the looser one let go, as when `match=` became a look at the message."""
    others = [check for check in gained if check is not heir and check.strength >= Strength.PARTIAL]
    if old.catches:
        return any(not check.catches and check.words & heir.catches for check in others)
    return any(
        check.strength >= old.strength
        and not check.tolerance
        and literals(check.words) & (literals(old.words) - heir.words)
        for check in others
    )


def _absorbed(lost: Check, gained: Sequence[Check], after: Sequence[Check], words: set[str]) -> bool:
    """Whether the check lives on in a loop, a table of cases or a larger comparison, or was implied all along."""
    if lost.strength <= Strength.TRUTHY and lost.subjects and lost.truth is not False:
        holders = (check for check in after if check.strength is Strength.EXACT)
        if any(
            lost.subjects & check.subjects or (not lost.truth and lost.words - {"=None"} <= check.words)
            for check in holders
        ):
            return True
    return any(
        check.strength >= lost.strength
        and literals(lost.words) <= (check.words if check.rounds == 1 else words)
        and (lost.words - literals(lost.words)) & check.words
        and not _looser(lost, check)
        for check in gained
    )
