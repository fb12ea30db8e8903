"""The working tree beside an earlier revision, read lazily."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from ..model.change import Diff, Kind
from ..model.errors import GateError
from ..store.listing import LITTER
from ..store.tree import CODE, Tree, is_gate_file
from ..vcs.interface import Repository

LONGEST_SOURCE = 10_000_000
MOST_TOKENS = 1_000_000  # each can take more than a kilobyte while the file is analysed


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
        if path.endswith(".py") and (root / path).is_file() and (limit := _limit_passed(root / path)):
            fix = "split it, or have source control ignore it if it is generated"
            raise GateError(f"{path} is over the limit of {limit} for a changed Python file; {fix}")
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


def _limit_passed(file: Path) -> str:
    if (size := file.stat().st_size) <= MOST_TOKENS:
        return ""
    if size > LONGEST_SOURCE:
        return f"{LONGEST_SOURCE // 1_000_000} MB"
    from ..analysis.lexing import has_more_tokens

    return f"{MOST_TOKENS:,} tokens" if has_more_tokens(file.read_bytes(), MOST_TOKENS) else ""


def _is_test_path(path: str) -> bool:
    from ..analysis.sides import is_test_path

    return is_test_path(path)
