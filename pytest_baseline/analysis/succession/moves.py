"""Which tests took the place of those that are gone."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property

from ...model.change import Diff
from ...model.inventory import Inventory
from ...model.results import file_of
from ..checking.checks import literals
from ..checking.weakening import Elsewhere, gains, surplus, weakening
from ..foreign import name_words
from ..pairing import Index, best_first, overlap, pair
from .specimens import Moves, Specimens
from .tables import scattered

_ALIKE = 0.5
_LONG = 6  # distinct names in a test
_TELLING_ROWS = 3
_DEFINED = re.compile(rb"(?m)^[ \t]*(?:(?:async )?def|class) +(\w+)")


class Succession:
    """`gone` are read on the old side; `fresh` (new) and `edited` tests on the new one."""

    def __init__(self, diff: Diff, old: Specimens, new: Specimens, recorded: Inventory) -> None:
        self._diff, self._old, self._new, self._recorded = diff, old, new, recorded
        self._gains = cache(self._gained_by)
        self._words = cache(lambda side, test: self._masked(side.reading(test).words))

    def find(self, gone: Sequence[str], fresh: Sequence[str], edited: Sequence[str], kept: Sequence[str]) -> Moves:
        """`kept` are the tests that both sides have, edited or not."""
        moves = self._renamed_or_rewritten(gone, fresh, edited)
        successors = {**dict.fromkeys(gone, ()), **{test: (test,) for test in edited}, **moves}
        moves |= scattered(successors, [*fresh, *edited], self._old, self._new)
        return moves | self._duplicates([test for test in gone if test not in moves], set(kept).difference(edited))

    def _duplicates(self, gone: Sequence[str], unchanged: Iterable[str]) -> Moves:
        """The tests that stood beside an exact copy of themselves, each with that copy."""

        def text(test: str) -> Hashable:
            return _container(test), self._old.body(test)

        copies = {text(test): test for test in sorted(unchanged)} if gone else {}
        # One that spells out no expected value may look it up by its own name, as snapshot tests do.
        spelled = (test for test in gone if any(check.expected for check in self._old.reading(test).live))
        return {test: (copies[text(test)],) for test in spelled if text(test) in copies}

    def _renamed_or_rewritten(self, gone: Sequence[str], fresh: Sequence[str], edited: Sequence[str]) -> Moves:
        pairs = self._identical(gone, fresh)
        taken = set(pairs.values())
        gone, free = [test for test in gone if test not in pairs], [test for test in fresh if test not in taken]
        moves: Moves = {old: (new,) for old, new in pairs.items()}
        if readable := [test for test in gone if self._old.has(test)]:
            moves |= self._rewritten(readable, free, edited)
        taken = {test for heirs in moves.values() for test in heirs}
        unread = [test for test in gone if not self._old.has(test)]
        named = self._by_name(unread, [test for test in free if test not in taken], pairs)
        return moves | {old: (new,) for old, new in named.items()}

    def _identical(self, gone: Sequence[str], fresh: Sequence[str]) -> dict[str, str]:
        sides = dict.fromkeys(fresh, self._new) | dict.fromkeys(gone, self._old)

        def same_body_and(also: Callable[[str], Hashable]) -> Callable[[str], Hashable]:
            def key(test: str) -> Hashable:
                body = sides[test].body(test) or (test in self._recorded and self._recorded[test].body)
                return (body, also(test)) if body else None

            return key

        def same_setting(test: str) -> Hashable:
            return sides[test].setting(test), _leaf(test)

        return pair(gone, fresh, *map(same_body_and, (_name, same_setting, _leaf, _container, file_of, bool)))

    def _rewritten(self, gone: Sequence[str], fresh: Sequence[str], edited: Sequence[str]) -> Moves:
        index = Index({test: self._words(self._new, test) | {_leaf(test)} for test in (*fresh, *edited)})
        near = {old: index.near(self._words(self._old, old) | {_leaf(old)}) for old in gone}
        is_fresh = set(fresh)
        alike = [
            (score, old, new)
            for old in gone
            for new in near[old]
            if new in is_fresh and (score := self._likeness(old, new)) >= _ALIKE
        ]
        pairs = best_first(alike)
        rows = Counter(pairs.values())
        for _, old, new in sorted(alike, reverse=True):
            if old not in pairs and rows[new] < self._new.reading(new).cases // self._old.reading(old).cases:
                pairs[old] = new
                rows[new] += 1
        moves = {}
        for old in gone:
            first = [pairs[old]] if old in pairs else []
            if heirs := self._sharing(old, first, near[old]):
                moves[old] = tuple(heirs)
        return moves

    def _likeness(self, old: str, new: str) -> float:
        before, after = self._old.reading(old), self._new.reading(new)
        if (before.live and not after.live) or (before.runs and not after.runs and not after.live):
            return 0
        names = 1 if _leaf(old) == _leaf(new) else overlap(set(name_words(_leaf(old))), set(name_words(_leaf(new))))
        score = overlap(self._words(self._old, old), self._words(self._new, new))
        # A test that was written anew around its table of cases keeps that table.
        rows = set(before.rows)
        if names and len(rows) >= _TELLING_ROWS and all(any(row <= other for other in after.rows) for row in rows):
            score = max(score, _ALIKE)
        if before.live:
            checked = [self._masked(word for check in each.live for word in check.words) for each in (before, after)]
            held = {grip for check in after.live for grip in check.grips.items()}
            lost = [check for check in surplus(before.live, after.live) if held.isdisjoint(check.grips.items())]
            kept = 1 - len(lost) / len(before.live)
            score = (score + max(kept, overlap(*checked))) / 2
            code = self._masked(before.words - literals(before.words))
            shared = code & self._words(self._new, new)
            if not kept and not shared:
                return 0
            # A long test that was turned into a table of cases keeps its code and much of its name, not its values.
            if len(shared) >= max(_LONG, 0.75 * len(code)) and names >= 0.4:
                score = max(score, _ALIKE)
            if score < 0.8 and names < 1 and weakening(before, after, Elsewhere()):
                return 0
        return score + 0.3 * names**2

    def _sharing(self, old: str, first: list[str], near: Sequence[str]) -> list[str]:
        """The tests that between them make all of an old test's checks: it was split up, or merged into one."""
        heirs, seen = [], set[str]()
        missing = [check._replace(words=self._masked(check.words)) for check in self._old.reading(old).live]
        for new in dict.fromkeys([*first, *near]):
            left = [check for check in missing if not self._gains(new).holds(check)]
            if len(left) < len(missing) or new in first:
                heirs.append(new)
                seen |= self._words(self._new, new)
            missing = left
        words = self._words(self._old, old)
        return heirs if first or (not missing and len(words & seen) >= 0.75 * len(words)) else []

    def _gained_by(self, test: str) -> Elsewhere:
        """An edited test inherits only through what it gained: a check, or a row in its table of cases."""
        after = self._new.reading(test)
        return Elsewhere(
            [
                check._replace(words=self._masked(check.words if check.rounds == 1 else check.words | after.words))
                for check in gains(self._old.reading(test).live, after.live)
            ]
        )

    def _by_name(self, gone: Sequence[str], fresh: Sequence[str], known: dict[str, str]) -> dict[str, str]:
        """For tests whose old source is not to be had: generated ones, or any without source control."""
        fresh = [
            test
            for test in fresh
            if gone and (not self._new.has(test) or self._new.reading(test).live or self._new.reading(test).runs)
        ]
        groups: dict[str, set[str]] = defaultdict(set)
        for test in (*gone, *fresh):
            groups[_container(test)].add(_leaf(test))
        members = {container: frozenset(names) for container, names in groups.items()}
        homes = {_container(old): _container(new) for old, new in known.items()}
        return pair(
            gone,
            fresh,
            lambda test: (homes.get(_container(test), _container(test)), _leaf(test)),
            _name,
            lambda test: (members[_container(test)], _leaf(test)),
            lambda test: (file_of(test), _leaf(test)),
        )

    def _masked(self, words: Iterable[str]) -> frozenset[str]:
        """A name that the product lost counts as equal to any that it gained: the test may have followed a rename."""
        return frozenset("?" if word in self._renamed else word for word in words if not word.startswith("assert"))

    @cached_property
    def _renamed(self) -> set[str]:
        paths = [
            path for path in self._diff.changed if path.endswith(".py") and path not in self._old.scopes.sides.code
        ]
        old, new = (
            {name for path in paths for name in _DEFINED.findall(read(path) or b"")}
            for read in (self._diff.old, self._diff.new)
        )
        return {name.decode() for name in old ^ new} if old - new and new - old else set()


def _name(test: str) -> str:
    return test.partition("::")[2]


def _leaf(test: str) -> str:
    return re.split(r"::|\.", test)[-1]


def _container(test: str) -> str:
    return test.rpartition("::")[0]
