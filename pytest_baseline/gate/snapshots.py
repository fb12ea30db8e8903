"""`eval --save` and `--from`: jobs measure, and one step judges what they saved."""

from __future__ import annotations

import os
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from ..measure.joining import join
from ..measure.tiers import environment_of
from ..model.errors import GateError
from ..model.measured import Saved
from ..model.names import PROTOCOL
from ..model.protocol import Tier
from ..store import snapshot_file, tree
from . import signals
from .binding.scanning import scan
from .observing.measuring import Measuring
from .observing.observation import observe
from .project import Project
from .request import Request
from .signalling import figures
from .signalling.masking import masked, secret_values
from .signals import Signal


def save(start: str, request: Request, path: str) -> Signal:
    """It gives no decision, and exits 0 whatever the tests did, so that every job's snapshot reaches the judge."""
    project = Project.at(start)
    content = _content(project, scan(project))  # first, since a build may rewrite a committed file
    observation = observe(project, project.baseline, request)
    situation = observation.situation
    if edited := situation.snapshot.edited_meanwhile:
        raise GateError(f"{edited[0]} changed while the tests ran, so no snapshot was saved; run it again")
    hidden = secret_values(project.protocol)
    tiers = {name: masked(measured, hidden) for name, measured in observation.measured.items()}
    snapshot_file.save(Path(start, path), Saved(content, situation.change.reference, request.shard, tiers))
    what = "shard {} of {}".format(*request.shard) if request.shard else "the snapshot"
    return signals.blank(
        f"saved {what} to {path}",
        exit_code=0,
        baseline_id=situation.baseline.id,
        tiers={view.name: figures.of_tier(view) | {"baseline": None} for view in situation.tiers},
        next_actions=["Judge it with `pytest-baseline eval --from FILE...`."],
    )


def adopt(project: Project, measuring: Measuring, due: Sequence[Tier], *, all_due: bool) -> None:
    """Takes every tier that the snapshots have; with `all_due`, one that they lack is a problem."""
    paths = [Path(project.start, name) for name in measuring.request.snapshots]
    files = [file for path in paths for file in (sorted(path.rglob("*.json")) if path.is_dir() else [path])]
    jobs = [snapshot_file.load(file) for file in files]
    content = _content(project, measuring.tree)
    for tier in measuring.protocol.tiers.values():
        if any(tier.name in job.tiers for job in jobs) or (tier in due and (all_due or not jobs)):
            measured = join(tier, jobs, content, measuring.past().revision)
            # An update needs no replay, and is made where the tier may be unable to run.
            measuring.adopt(tier, measured, may_run=all_due or measured.run.environment == environment_of(tier))


def _content(project: Project, scanned: tree.Tree) -> str:
    """The same on every machine that has the same commit: line endings and stray downloads make no difference."""
    revision = project.repository.revision()
    changed = project.repository.changed(revision) if revision else dict.fromkeys(scanned.files, "added")
    hasher = blake2b(digest_size=16)
    for path in scanned.files:
        counts = path.endswith(tree.CODE) or (changed.get(path) != "added" and not tree.is_gate_file(path))
        if (counts or path == PROTOCOL) and (project.root / path).is_file():
            content = (project.root / path).read_bytes().replace(b"\r\n", b"\n")
            hasher.update(os.fsencode(path) + blake2b(content).digest())
    return hasher.hexdigest()
