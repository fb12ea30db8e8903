"""Which tests took the place of those that are gone."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property

from ..model.change import Diff
from ..model.inventory import Inventory
from ..model.results import file_of
from .checks import Reading, literals
from .foreign import name_words
from .pairing import Index, best_first, overlap, pair
from .specimens import Specimens
from .weakening import Elsewhere, surplus, weakening

_ALIKE = 0.5
_DEFINED = re.compile(rb"(?m)^[ \t]*(?:(?:async )?def|class) +(\w+)")

Moves = dict[str, tuple[str, ...]]


class Succession:
    """`gone` are read on the old side; `fresh` (new) and `edited` tests on the new one."""

    def __init__(self, diff: Diff, old: Specimens, new: Specimens, recorded: Inventory) -> None:
        self._diff, self._old, self._new, self._recorded = diff, old, new, recorded

    def find(self, gone: Sequence[str], fresh: Sequence[str], edited: Sequence[str]) -> Moves:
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
        pairs = best_first(
            (score, old, new)
            for old in gone
            for new in near[old]
            if new in is_fresh and (score := self._likeness(old, new)) >= _ALIKE
        )
        moves = {}
        for old in gone:
            first = [pairs[old]] if old in pairs else []
            if heirs := self._sharing(old, first, near[old], is_fresh) or first:
                moves[old] = tuple(heirs)
        return moves

    def _likeness(self, old: str, new: str) -> float:
        before, after = self._old.reading(old), self._new.reading(new)
        if (before.live and not after.live) or (before.runs and not after.runs and not after.live):
            return 0
        names = overlap(set(name_words(_leaf(old))), set(name_words(_leaf(new))))
        score = overlap(self._words(self._old, old), self._words(self._new, new))
        if before.live:
            checked = [self._masked(word for check in each.live for word in check.words) for each in (before, after)]
            kept = 1 - len(surplus(before.live, after.live)) / len(before.live)
            score = (score + max(kept, overlap(*checked))) / 2
            if not kept and not self._masked(before.words - literals(before.words)) & self._words(self._new, new):
                return 0
            if score < 0.8 and names < 1 and weakening(before, after, Elsewhere()):
                return 0
        return score + 0.3 * names**2

    def _sharing(self, old: str, first: list[str], near: Sequence[str], fresh: Collection[str]) -> list[str]:
        """The tests that between them make all of an old test's checks: it was split up, or merged into one."""
        before = self._old.reading(old)
        heirs, missing, seen = [], before.live, set()
        for new in dict.fromkeys([*first, *near]):
            after = self._new.reading(new)
            earlier = Reading() if new in fresh else self._old.reading(new)
            # An edited test inherits only through what it gained: a check, or a row in its table of cases.
            added = [
                check
                for check in after.live
                if (check.key, check.words) not in {(c.key, c.words) for c in earlier.live}
            ]
            masked = Elsewhere(
                [
                    check._replace(
                        words=frozenset(self._masked(check.words | (after.words if check.rounds != 1 else set())))
                    )
                    for check in added
                ]
            )
            left = [
                check
                for check in missing
                if not masked.holds(check._replace(words=frozenset(self._masked(check.words))))
            ]
            if len(left) < len(missing) or new in first:
                heirs.append(new)
                seen |= self._words(self._new, new)
            missing = left
        words = self._words(self._old, old)
        return heirs if heirs and (first or (not missing and len(words & seen) >= 0.75 * len(words))) else []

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

    def _words(self, side: Specimens, test: str) -> set[str]:
        return self._masked(side.reading(test).words)

    def _masked(self, words: Iterable[str]) -> set[str]:
        """A name that the product lost counts as equal to any that it gained: the test may have followed a rename."""
        return {"?" if word in self._renamed else word for word in words if not word.startswith("assert")}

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
