"""Keeps one shard of a suite. Every shard collects the whole suite and divides it in the same way."""

from __future__ import annotations

from collections import Counter
from hashlib import blake2b

import pytest


class Shard:
    """`suite` digests what was collected, so that shards which saw different suites are not joined."""

    def __init__(self, index: int, count: int) -> None:
        self._index, self._count = index, count
        self.suite = ""

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, config: pytest.Config, items: list[pytest.Item]) -> None:
        names = [(item.nodeid.partition("::")[0], item.nodeid.partition("::")[2].partition("[")[0]) for item in items]
        self.suite = blake2b(ascii(sorted(names)).encode(), digest_size=8).hexdigest()
        # Tests of one file may lean on each other, so a file is split only if it is more than a shard's share.
        per_file = Counter(path for path, _ in names)
        groups = [
            (path, name.partition("::")[0] if per_file[path] * self._count > len(items) else "") for path, name in names
        ]
        loads, mine = [0] * self._count, set()
        for group, size in sorted(Counter(groups).items(), key=lambda pair: (-pair[1], pair[0])):
            lightest = loads.index(min(loads))
            loads[lightest] += size
            if lightest == self._index - 1:
                mine.add(group)
        config.hook.pytest_deselected(items=[i for i, group in zip(items, groups, strict=True) if group not in mine])
        items[:] = [item for item, group in zip(items, groups, strict=True) if group in mine]
