"""The baseline's figures through its history in source control."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..measure.tiers import environment_of
from ..model.baseline import Baseline, ChangelogEntry, number_of
from ..model.errors import GateError
from ..model.names import BASELINE
from ..model.protocol import Tier
from ..store import baseline_file
from .project import Project
from .signalling.figures import of_marks

MOST_REVISIONS = 30


def history(project: Project, environments: Mapping[str, str]) -> list[dict[str, Any]]:
    """Oldest first. A baseline that only a changelog still tells of has no tiers."""
    points: dict[str, dict[str, Any]] = {}
    told: dict[str, ChangelogEntry] = {}
    for baseline in _baselines(project):
        told |= {entry.id: entry for entry in baseline.changelog if entry.id not in told}
        points.setdefault(baseline.id, {"date": baseline.updated, "tiers": _tiers(baseline, environments)})
    rows = []
    for name in sorted({*points, *told}, key=lambda name: (number_of(name), name)):
        words = told[name]._asdict() if name in told else {"changes": "", "reason": "", "automatic": False}
        rows.append({"id": name, "tiers": {}, **points.get(name, {}), **words})
    return rows


def _baselines(project: Project) -> Iterator[Baseline]:
    """Newest first, from the working tree's on. One that was started afresh has no part in its predecessor's past."""
    yield (present := project.baseline)
    for revision in project.repository.history(BASELINE, MOST_REVISIONS):
        # A revision may have deleted the file, or committed it broken.
        with suppress(GateError, KeyError):
            baseline = baseline_file.parse(
                _without_inventories(project.repository.read(revision, [BASELINE])[BASELINE])
            )
            if baseline.lineage in (present.lineage, "") and baseline.number <= present.number:
                yield baseline


def _without_inventories(content: bytes) -> bytes:
    """The lists of tests are nearly all of a large baseline, and no figure needs them."""
    first, *others = content.split(b"<Inventory>")
    return first + b"".join(part.partition(b"</Inventory>")[2] for part in others)


def _tiers(baseline: Baseline, environments: Mapping[str, str]) -> dict[str, Any]:
    marks = dict(baseline.imported or {})
    here = environment_of(Tier("", pytest=()))
    for name in baseline.tiers:
        if nearest := baseline.nearest(name, environments.get(name) or here):
            marks[name] = nearest[1]
    return {name: of_marks(recorded) for name, recorded in marks.items()}
