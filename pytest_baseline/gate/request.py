"""What an interface asks of the gate."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple


class Request(NamedTuple):
    ref: str | None = None
    approved: bool = False
    prove: bool = False
    affected: bool = False
    reuse: bool = False  # skip the tiers whose inputs are unchanged
    updating: bool = False
    shard: tuple[int, int] | None = None  # which, of how many
    snapshots: tuple[str, ...] = ()  # judge these files, and run no tier
    tiers: tuple[str, ...] = ()
    pytest_args: tuple[str, ...] = ()  # typed on the command line, without the paths
    pytest_paths: tuple[str, ...] = ()  # absolute, with any `::name`
    show_pytest: bool = False
    progress: Callable[[str, int, int], None] | None = None
