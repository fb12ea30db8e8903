"""A task: what was agreed, and what the work on it changed."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .change import Kind
from .inventory import digest

CONTRACT_NAME = "contract"  # attesting this, which is no criterion's name, agrees to a loosened contract


class Criterion(NamedTuple):
    """It has one kind of evidence: `tests`, a `command`, or what a person is to `attest`."""

    name: str
    text: str = ""
    tests: tuple[str, ...] = ()
    fails_before: bool = False  # one of the tests must fail on the code as it was at the start
    command: str = ""
    timeout: float | None = None
    attest: str = ""

    @property
    def kind(self) -> str:
        return "tests" if self.tests else "command" if self.command else "attest"

    @property
    def demands(self) -> list[str]:
        return list(self.tests) or [self.command or self.attest]

    @property
    def key(self) -> str:
        """Evidence counts only for the criterion as it was worded then."""
        return digest(repr(self))


class Contract(NamedTuple):
    """Paths are gitignore-style patterns from the root. With none `allowed`, all are."""

    goal: str
    criteria: tuple[Criterion, ...]
    allowed: tuple[str, ...] = ()
    protected: tuple[str, ...] = ()
    max_files: int | None = None
    max_lines: int | None = None


class Evidence(NamedTuple):
    """`stale` and `open` say that nothing is known for this tree."""

    state: Literal["met", "unmet", "stale", "open"]
    detail: str
    log: str = ""


class ChangedFile(NamedTuple):
    path: str
    kind: Kind
    added: int  # lines
    removed: int
