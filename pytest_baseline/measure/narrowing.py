"""What the command line adds to the protocol, and how that narrows a run."""

from __future__ import annotations

import os
import posixpath
import re
import shlex
from typing import NamedTuple

from ..model.protocol import Tier

_FILTER = re.compile(r"-[vqsxl]*[km]|--(deselect|ignore|ignore-glob|lf|last-failed|sw|stepwise|sw-skip|testmon)(=|$)")
_STOPS_EARLY = re.compile(r"-[vqsl]*x|--exitfirst$|--maxfail|--sw$|--stepwise|--pdb$")


class Typed(NamedTuple):
    args: tuple[str, ...] = ()  # for pytest, without the paths
    paths: tuple[str, ...] = ()  # files, folders and node ids, from the root
    tiers: tuple[str, ...] = ()
    shard: tuple[int, int] | None = None  # which, of how many

    @property
    def _all_args(self) -> list[str]:
        return [*shlex.split(os.environ.get("PYTEST_ADDOPTS", "")), *self.args]

    @property
    def filters(self) -> list[str]:
        return [match[0].rstrip("=") for arg in self._all_args if (match := _FILTER.match(arg))]

    @property
    def stops_early(self) -> bool:
        return any(map(_STOPS_EARLY.match, self._all_args))

    def selection(self, tier: Tier) -> list[str] | None:
        """The typed paths from the tier's folder; None where they leave nothing of the tier out."""
        selected = []
        for entry in self.paths:
            path, colons, name = entry.partition("::")
            relative = posixpath.relpath(posixpath.normpath("/" + path), posixpath.normpath("/" + tier.cwd))
            if set(relative.split("/")) <= {".", ".."}:
                return None
            if not relative.startswith("../"):
                selected.append(relative + colons + name)
        return selected if self.paths else None
