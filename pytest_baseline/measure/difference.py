"""The working tree beside an earlier revision, read lazily."""

from __future__ import annotations

from functools import cache

from ..model.change import Diff, Kind
from ..model.errors import GateError
from ..store.tree import CODE, LITTER, Tree, is_gate_file
from ..vcs.interface import Repository

LONGEST_SOURCE = 10_000_000  # its syntax tree takes hundreds of times as much memory


def difference(repository: Repository, tree: Tree, revision: str | None) -> Diff:
    """Without a revision nothing has changed. Litter and declared outputs, which `tree` lacks, are left out."""
    root = repository.root
    changed: dict[str, Kind] = {}
    for path, kind in (repository.changed(revision) if revision else {}).items():
        if is_gate_file(path) or LITTER.search(path):
            continue
        if path in tree.files or (kind == "deleted" and not (root / path).exists()):
            changed[path] = kind
        elif kind == "deleted" and _is_test_path(path):
            changed[path] = "modified"  # a test that source control now ignores still runs
    for path in changed:
        if path.endswith(".py") and (root / path).is_file() and (root / path).stat().st_size > LONGEST_SOURCE:
            limit = f"the limit of {LONGEST_SOURCE // 1_000_000} MB for a changed Python file"
            raise GateError(f"{path} is over {limit}; split it, or have source control ignore it if it is generated")
    code = [path for path, kind in changed.items() if kind != "added" and path.endswith(CODE)]
    fetched = repository.read(revision, code) if revision and code else {}

    @cache
    def new(path: str) -> bytes | None:
        try:
            return (root / path).read_bytes() if (root / path).is_file() else None  # a device may never end
        except OSError:
            return None

    @cache
    def old(path: str) -> bytes | None:
        if revision is None or path not in changed:
            return new(path)
        if path in fetched or changed[path] == "added":
            return fetched.get(path)
        return repository.read(revision, [path]).get(path)

    return Diff(list(tree.files), changed, old, new)


def _is_test_path(path: str) -> bool:
    from ..analysis.sides import is_test_path

    return is_test_path(path)
