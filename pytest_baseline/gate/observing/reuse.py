"""Lets `check` skip a tier whose inputs are as they were when it last ran."""

from __future__ import annotations

import os
from hashlib import blake2b

from ...measure.inputs import inputs
from ...measure.surroundings import inherit, surroundings
from ...model.measured import Measured
from ...model.names import BASELINE, PROTOCOL
from ...model.protocol import Tier
from ...store import local, plain, seal, tree
from .measuring import Measuring


def recall(measuring: Measuring, tier: Tier) -> Measured | None:
    kept = local.load(str(measuring.workspace.root), f"{tier.name}-run")
    if not kept or seal.outside_change(kept["surroundings"]) or kept["key"] != _key(measuring, tier):
        return None
    if measured := plain.recalled(Measured, kept["measured"]):
        inherit(measuring.workspace, kept["surroundings"])
    return measured


def keep(measuring: Measuring, tier: Tier) -> None:
    measured, workspace = measuring.measured[tier.name], measuring.workspace
    if (
        measured.run.problems
        or measured.run.narrowed
        or measured.run.affected
        or (key := _key(measuring, tier)) is None
    ):
        return
    # The tiers that need this one use what its build left.
    workspace.paths.update(
        str(path) for each in tier.artifacts for path in tree.matches(workspace.root / tier.cwd, each)
    )
    state = {
        "key": key,
        "surroundings": surroundings(workspace, [tier], measuring.tree),
        "measured": plain.dump(measured),
    }
    local.save(str(workspace.root), f"{tier.name}-run", state)


def _key(measuring: Measuring, tier: Tier) -> str | None:
    """None for a tier that depends on everything: the whole verdict is kept for that."""
    workspace, files = measuring.workspace, measuring.tree.files
    paths = inputs(workspace.root, workspace.files, measuring.protocol, tier)
    if tier.manual or len(paths) == len(files):
        return None
    hasher = blake2b(f"{measuring.past().revision}".encode(), digest_size=16)
    for path in sorted((paths | {BASELINE, PROTOCOL}) & files.keys()):
        hasher.update(os.fsencode(path) + files[path].digest)
    return hasher.hexdigest()
