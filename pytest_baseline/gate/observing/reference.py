"""The reference revision. Once an agent's run has begun, its own commits and pushes do not move it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...model.errors import GateError
from ...store import runs
from ...vcs.interface import Reference, Repository

if TYPE_CHECKING:
    from ...store.runs import Start


def reference_of(repository: Repository, target: str | None) -> Reference | None:
    return repository.reference(target) if target else since(repository, runs.start(str(repository.root)))


def since(repository: Repository, start: Start | None) -> Reference | None:
    usual, head = repository.reference(), repository.revision()
    if not (usual and head and start and (began := start["revision"])):
        return usual
    if not (start["on_default_branch"] or usual.on_default_branch) or began == usual.revision:
        return usual
    try:
        # The merge base survives an amended commit. Subversion is asked by the number after its `@`.
        base = repository.reference(began.rpartition("@")[2])
    except GateError:  # the history was replaced
        return usual
    # From another branch, a start carries over only with its work, by a merge.
    if base is None or not (start["on_default_branch"] or base.revision == began):
        return usual
    revision = base.revision
    if repository.name == "Git" and revision != head:
        from ...vcs.git_fetched import past_fetched

        revision = past_fetched(repository.root, revision, head if usual.on_default_branch else usual.revision)
    return usual._replace(revision=revision)
