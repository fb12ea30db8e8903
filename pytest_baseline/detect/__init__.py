"""Propose tiers from a project's manifests."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    from ..model.proposal import Proposal


def propose(root: Path, files: Sequence[str]) -> Proposal:
    """The tiers of every stack that `files`, which are relative to `root`, show."""
    # Imported here because every run loads this package for `python.source_of`.
    from ..hookspecs import hooks
    from . import cargo, dotnet, elixir, go, gradle, maven
    from .naming import combine
    from .node import tiers as node
    from .python import tiers as python

    stacks = hooks(python, node, go, cargo, dotnet, maven, gradle, elixir)
    present = [path for path in files if (root / path).is_file()]
    return combine(stacks.baseline_detect_tiers(root=root, files=present))
