"""What each test touched. A set of keys is held as the bits of an integer, which keeps a large map small and quick."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

EVERYONE = "everyone"
SPAWN = "spawn"


@dataclass
class TouchMap:
    """Keys are `code PATH::UNIT`, `file PATH`, `folder PATH`, `fixture NAME`, SPAWN and EVERYONE."""

    keys: dict[str, int] = field(default_factory=dict)
    tests: dict[str, int] = field(default_factory=dict)
    buckets: dict[str, int] = field(default_factory=dict)  # what was done once on behalf of whoever touches the key

    def bit(self, key: str) -> int:
        return 1 << self.keys.setdefault(key, len(self.keys))

    def spread(self, changed: Mapping[str, str]) -> dict[str, str]:
        """The changed keys, each with its cause, and the keys whose buckets hold one of them."""
        reached = {key: cause for key, cause in changed.items() if key in self.keys}
        pending = list(reached)
        while pending:
            key = pending.pop()
            bit = self.bit(key)
            for owner, bucket in self.buckets.items():
                if bucket & bit and owner not in reached:
                    reached[owner] = reached[key]
                    pending.append(owner)
        return reached

    def touching(self, reached: Mapping[str, str]) -> dict[str, str]:
        """The tests that touched one of the keys, each with its cause."""
        causes = {self.keys[key]: cause for key, cause in reached.items()}
        wanted = mask(1 << index for index in causes)
        return {test: causes[(bits & wanted).bit_length() - 1] for test, bits in self.tests.items() if bits & wanted}


def mask(bits: Iterable[int]) -> int:
    united = 0
    for bit in bits:
        united |= bit
    return united
