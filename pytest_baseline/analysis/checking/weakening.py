"""Whether a test checks less than it did."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ..pairing import Index
from .checks import MANY, Check, Reading, Strength, literals

_WIDE_TOLERANCE = 1e-3
_MUCH_WIDER = 9.9
_MOST_COMPARISONS = 40_000  # in a test with more, checks are only counted
_PICKING = frozenset({"ANY", "keys", "values", "set", "list", "sorted"})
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
            lost.words <= check.words
            and (check.rounds != 1 or (lost.expected <= check.expected and bool(lost.catches) == bool(check.catches)))
            and check.strength >= lost.strength
            and not _looser(lost, check)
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
    voided = surplus(*([check for check in each.checks if check.void] for each in (new, old)))
    if not after:
        return voided[0].void if voided else "has no assertion left"
    how, removed = _replaced(old, new, elsewhere)
    if removed and not how:
        how = voided[0].void if voided else f"lost {removed} of its {len(before)} checks"
    return how or _narrowed(before, after) or _diverted(old, new, elsewhere) or _repeated(old.rows, new.rows)


def _diverted(old: Reading, new: Reading, elsewhere: Elsewhere) -> str:
    """As many checks as there were, on other code."""
    called = {name for check in old.live for name in check.called}
    if copied := sorted(called & new.helpers - old.helpers - new.runs):
        return f"checks the tests' own {copied[0]} in place of the product's"
    values = literals(word for check in old.live for word in check.words)
    if called and values and new.words.isdisjoint(called | values) and not all(map(elsewhere.holds, old.live)):
        return f"no longer checks {min(called)}"
    return ""


def _repeated(before: Sequence[frozenset[str]], after: Sequence[frozenset[str]]) -> str:
    # A row is known by its literals, without their signs, so one literal cannot tell two rows apart.
    doubled = any(len(row) > 1 and row in before for row in Counter(after) - Counter(before))
    return "repeats a case in place of another" if doubled and set(after) < set(before) else ""


def _replaced(old: Reading, new: Reading, elsewhere: Elsewhere) -> tuple[str, int]:
    """Gives each lost check a new one. Returns how the first looser one differs, and how many got none."""
    after = new.live
    lost, gained = surplus(old.live, after), surplus(after, old.live)
    room = [_room(check, old, new) for check in gained]
    if len(lost) * len(after) > _MOST_COMPARISONS:
        return "", max(len(lost) - sum(room), 0)

    def heir_to(check: Check, places: Iterable[int]) -> Check | None:
        def fit(place: int) -> tuple[int, ...]:
            heir = gained[place]
            alike = bool(check.bound and heir.bound and check.bound.upper == heir.bound.upper)
            return (
                alike,
                not _looser(check, heir),
                bool(heir.catches) == bool(check.catches),
                len(check.words & heir.words),
            )

        place = max((place for place in places if room[place]), key=fit, default=None)
        if place is None:
            return None
        room[place] -= 1
        return gained[place]

    heirs = [
        heir_to(check, (n for n, each in enumerate(gained) if check.subjects & each.grips.keys())) for check in lost
    ]
    removed = 0
    for check, heir in sorted(zip(lost, heirs, strict=True), key=lambda each: -each[0].strength):
        if elsewhere.holds(check) or (not heir and _absorbed(check, gained, after, new.words)):
            continue
        heir = heir or heir_to(check, range(len(gained)))
        if not heir:
            removed += 1
        elif _comparable(check, heir) and (how := _looser(check, heir)) and not _made_up_for(check, heir, gained):
            return how, removed
        elif _keeps_a_part(check, heir) and not check.expected <= {word for each in gained for word in each.words}:
            return "compares only a part of the value that it compared", removed
        elif _expects_nothing(check, heir) and len(gained) == 1 and check.expected.isdisjoint(new.words):
            return "now expects only a zero or empty result, where it compared a value", removed
    return "", removed


def _keeps_a_part(old: Check, new: Check) -> bool:
    """As when `items == [2, 3]` became `items[0] == 2`."""
    added = new.words - old.words - literals(new.words)
    same_code = old.words - old.expected <= new.words and added <= _PICKING
    return same_code and set() < new.expected < old.expected and (old.subjects != new.subjects or "ANY" in added)


def _expects_nothing(old: Check, new: Check) -> bool:
    """As when `done.stdout == "19"` became `done.returncode == 0`. On the same subject, that is for the replay."""
    exact = old.strength is new.strength is Strength.EXACT and len(old.subjects) == 1
    return exact and bool(old.expected) and old.truth is None and new.truth is False and old.subjects != new.subjects


def _room(check: Check, old: Reading, new: Reading) -> int:
    """How many checks a new one can stand for, now that it runs in a loop or over a table of cases."""
    rounds = check.rounds or (MANY if new.cases == 1 else 1)
    earlier = max(each.rounds or (MANY if old.cases == 1 else 1) for each in old.checks)
    took_over_message = check.message and sum(each.message for each in new.checks) > sum(
        each.message for each in old.checks
    )
    return max(rounds // earlier, new.cases // old.cases, 1) + took_over_message


def _comparable(old: Check, new: Check) -> bool:
    """A bare `assert result.ok` may say as much as `result.code == 0` did, but not as much as `result.code == 19`."""
    shared = old.subjects & new.grips.keys() or new.subjects & old.grips.keys()
    against_constant = old.expected and len(old.subjects) == 1
    bare = against_constant and old.truth is None and max(new.grips.values(), default=new.strength) <= Strength.TRUTHY
    return bool(shared or bare or new.strength is Strength.VAGUE or old.catches or new.tolerance)


def surplus(checks: Sequence[Check], others: Sequence[Check]) -> list[Check]:
    """The checks that have no equal among the others."""
    left = Counter(check.key for check in others)
    found = []
    for check in checks:
        left[check.key] -= 1
        if left[check.key] < 0:
            found.append(check)
    return found


def gains(before: Sequence[Check], after: Sequence[Check]) -> list[Check]:
    """The checks that are new, or that are made on new values."""
    known = {(check.key, check.words) for check in before}
    return [check for check in after if (check.key, check.words) not in known]


def _narrowed(before: Sequence[Check], after: Sequence[Check]) -> str:
    """The same checks, made less often."""
    now: dict[str, list[Check]] = defaultdict(list)
    for check in after:
        now[check.key].append(check)
    for check in before:
        same = now.get(check.key)
        if same and not check.optional and all(each.optional for each in same):
            return "makes a check only when a condition holds"
        if same and len(after) <= len(before) and 0 < sum(each.rounds or MANY for each in same) < (check.rounds or 0):
            return "tries fewer values than it did"
    return ""


def _looser(old: Check, new: Check) -> str:
    if old.catches and new.catches:
        if new.catches > old.catches or new.catches & old.wider:
            return f"now accepts any {' or '.join(sorted(new.catches - old.catches))}"
        return "no longer checks the message of the exception" if old.message and not new.message else ""
    if new.tolerance >= max(_WIDE_TOLERANCE, _MUCH_WIDER * old.tolerance):
        return "allows a much wider tolerance"
    if (was := old.bound) and (now := new.bound) and (was.upper, old.subjects) == (now.upper, new.subjects):
        return "has a wider bound" if now.limit >= was.limit and now.last > was.last else ""
    if old.strength < Strength.EXACT and (old.key in new.alternatives or set() < old.alternatives < new.alternatives):
        return "now accepts something else in place of what it checked"
    # Both hold one value in the same degree, each through a function of its own: `text[:2] ==` and `startswith`.
    if old.subjects.isdisjoint(new.grips) and any(
        new.grips[key] >= old.grips[key] for key in new.subjects & old.grips.keys()
    ):
        return ""
    grip = min((new.grips[key] for key in old.subjects & new.grips.keys()), default=new.strength)
    if old.truth is not None and old.truth == new.truth and new.strength is Strength.TRUTHY:
        return ""
    return _LOOSER[grip] if grip < old.strength and old.strength > Strength.TRUTHY else ""


def _made_up_for(old: Check, heir: Check, gained: Sequence[Check]) -> bool:
    """Whether other new checks hold what the looser one let go, as when `match=` became a look at the message."""
    others = [check for check in gained if check is not heir and check.strength >= Strength.PARTIAL]
    if old.catches:
        return old.catches == heir.catches and any(
            not check.catches and check.words & (old.words | heir.catches) for check in others
        )
    return any(
        check.strength >= old.strength
        and not check.tolerance
        and literals(check.words) & (literals(old.words) - heir.words)
        for check in others
    )


def _expects_more(new: Check, old: Check) -> bool:
    """Whether the old expected value is part of a larger one: a line of the text, or an item of the tuple."""
    whole = " ".join(new.expected)
    inside = all(each in new.expected or (len(each) > 5 and each[2:-1] in whole) for each in old.expected)
    return inside and 0 < len(" ".join(old.expected)) < len(whole)


def _absorbed(lost: Check, gained: Sequence[Check], after: Sequence[Check], words: set[str]) -> bool:
    """Whether the check lives on in a loop, a table of cases or a larger comparison, or was implied all along."""
    loosely_held = {key for key, grip in lost.grips.items() if grip is Strength.PARTIAL}
    if any(
        check.strength is Strength.EXACT and not check.tolerance and check.subjects & loosely_held for check in gained
    ):
        return True
    if lost.strength <= Strength.TRUTHY and lost.subjects and lost.truth is not False:
        holders = (check for check in after if check.strength is Strength.EXACT)
        if any(
            lost.subjects & check.subjects or (not lost.truth and lost.words - {"=None"} <= check.words)
            for check in holders
        ):
            return True
    return any(
        check.strength >= lost.strength
        and (literals(lost.words) <= (check.words if check.rounds == 1 else words) or _expects_more(check, lost))
        and (lost.words - literals(lost.words)) & check.words
        and not _looser(lost, check)
        for check in gained
    )
