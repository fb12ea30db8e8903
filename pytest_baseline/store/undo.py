"""What the latest restores replaced. Each is saved before it touches a file."""

from __future__ import annotations

from typing import NamedTuple

from ..model.errors import GateError
from ..model.wording import size
from . import local
from .versions import Version

NAME = "undo"
MOST_STEPS, MOST_BYTES = 5, 500_000_000


class Swap(NamedTuple):
    """None stands for no file."""

    before: Version | None
    after: Version | None


class Step(NamedTuple):
    swaps: dict[str, Swap]
    finished: bool

    @property
    def size(self) -> int:
        return sum(len(version.content) for swap in self.swaps.values() for version in swap if version)


def load(root: str) -> list[Step]:
    """Oldest first."""
    return [
        Step({path: Swap(*(each and Version(*each) for each in swap)) for path, swap in swaps.items()}, finished)
        for swaps, finished in local.load(root, NAME) or ()
    ]


def save(root: str, steps: list[Step]) -> None:
    """Drops the oldest steps to stay within the limits."""
    if steps and steps[-1].size > MOST_BYTES:
        raise GateError(f"the changed files are over the limit of {size(MOST_BYTES)}; move the large ones away first")
    steps = steps[-MOST_STEPS:]
    while sum(step.size for step in steps) > MOST_BYTES:
        del steps[0]
    rows = [
        ({path: [each and tuple(each) for each in swap] for path, swap in step.swaps.items()}, step.finished)
        for step in steps
    ]
    local.save(root, NAME, rows, precious=True)
