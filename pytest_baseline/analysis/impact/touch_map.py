"""What each test touched. A set of keys is held as their numbers, packed, so that a large map loads at once."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

EVERYONE = "everyone"
SPAWN = "spawn"
MODULE = "module "


@dataclass
class TouchMap:
    """Keys are `code PATH::UNIT`, `file PATH`, `folder PATH`, `fixture NAME`, `module PATH`, SPAWN and EVERYONE."""

    keys: dict[str, int] = field(default_factory=dict)
    tests: dict[str, bytes] = field(default_factory=dict)
    buckets: dict[str, bytes] = field(default_factory=dict)  # what was done once on behalf of whoever touches the key

    def number(self, key: str) -> int:
        return self.keys.setdefault(key, len(self.keys))

    def breadth(self, test: str) -> int:
        return len(_unpacked(self.tests[test]))

    def spread(self, changed: Mapping[str, str]) -> dict[str, str]:
        """The changed keys, each with its cause, and the keys whose buckets hold one of them."""
        reached = latest = {key: cause for key, cause in changed.items() if key in self.keys}
        while latest := self._holding({o: each for o, each in self.buckets.items() if o not in reached}, latest):
            reached |= latest
        return reached

    def touching(self, reached: Mapping[str, str]) -> dict[str, str]:
        """The tests that touched one of the keys, each with its cause."""
        return self._holding(self.tests, reached)

    def held(self, bucket: str, keys: Iterable[str]) -> str | None:
        """The first of the keys that is in a bucket."""
        numbers = set(_unpacked(self.buckets.get(bucket, b"")))
        return next((key for key in keys if self.keys.get(key) in numbers), None)

    def _holding(self, sets: Mapping[str, bytes], keys: Mapping[str, str]) -> dict[str, str]:
        causes = {self.keys[key]: cause for key, cause in keys.items()}
        wanted = set(causes)
        found = ((name, wanted.intersection(_unpacked(each))) for name, each in sets.items())
        return {name: causes[max(numbers)] for name, numbers in found if numbers}


def add(sets: dict[str, bytes], name: str, numbers: Iterable[int]) -> None:
    sets[name] = array("I", {*_unpacked(sets.get(name, b"")), *numbers}).tobytes()


def _unpacked(packed: bytes) -> memoryview:
    return memoryview(packed).cast("I")
