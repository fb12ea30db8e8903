"""One-to-one matching of what went with what came, in linear time."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

_SHORTLIST = 12
_TELLING_WORDS = 8
_HOLDERS_PER_WORD = 40


def pair(old: Iterable[T], new: Iterable[T], *keys: Callable[[T], Hashable]) -> dict[T, T]:
    """Pairs items with equal keys, in order, trying the strictest key first. A key of None matches nothing."""
    pairs: dict[T, T] = {}
    went, came = list(old), list(new)
    for key in keys:
        waiting: dict[Hashable, deque[T]] = defaultdict(deque)
        for item in came if went else ():
            waiting[key(item)].append(item)
        waiting.pop(None, None)
        for item in went if waiting else ():
            if queue := waiting.get(key(item)):
                pairs[item] = queue.popleft()
        taken = set(pairs.values())
        went = [item for item in went if item not in pairs]
        came = [item for item in came if item not in taken]
    return pairs


def overlap(one: Set[str], other: Set[str]) -> float:
    return len(one & other) / len(one | other) if one or other else 0.0


class Index(Generic[T]):
    """Finds the few items worth comparing with a given one, by the rarest words that they share."""

    def __init__(self, words: Mapping[T, Set[str]]) -> None:
        self._holders: dict[str, list[T]] = defaultdict(list)
        for item, held in words.items():
            for word in held:
                self._holders[word].append(item)

    def near(self, words: Set[str]) -> list[T]:
        known = sorted((len(self._holders[word]), word) for word in words if word in self._holders)
        votes: dict[T, float] = defaultdict(float)
        for count, word in known[:_TELLING_WORDS]:
            for item in islice(self._holders[word], _HOLDERS_PER_WORD):
                votes[item] += 1 / count
        return sorted(votes, key=lambda item: -votes[item])[:_SHORTLIST]


def best_first(scored: Iterable[tuple[float, T, T]]) -> dict[T, T]:
    """One-to-one pairs from (score, old, new)."""
    pairs: dict[T, T] = {}
    taken = set()
    for _, old, new in sorted(scored, key=lambda each: -each[0]):
        if old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    return pairs
