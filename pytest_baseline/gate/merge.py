"""`merge`: join the two sides of a conflicted baseline. It runs no tests."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ..model.baseline import Baseline
from ..model.errors import GateError
from ..model.names import BASELINE
from ..store import baseline_file, committed, conflict, local
from ..store.conflict import Versions
from ..store.xml.grafting import serialize_joined
from ..vcs.git_command import git_at
from ..vcs.roots import system_at
from . import signals
from .merging.joining import joined
from .project import Project
from .signals import Signal

_DEFAULT_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_KEEP_ONE = 'keep the target branch\'s file, then run `pytest-baseline update --reason "..."`'


def merge(start: str) -> Signal:
    """Resolves the file in the working tree."""
    project = Project.at(start)
    content = project.baseline_text
    base, ours, theirs = (_from_git(project, f":{stage}") for stage in (1, 2, 3))
    # Without markers, the file was resolved by hand, unless a merge driver gave up and left our side there.
    if ours and theirs and content and (content == ours or b"\n<<<<<<<" in content):
        versions: Versions | None = Versions(base, ours, theirs)
    else:
        versions = conflict.split(BASELINE, content or b"")
    if versions is None:
        return signals.blank(f"{BASELINE} has no conflict", baseline_id=project.baseline.id, exit_code=0)
    merged, signal = _resolved(project, versions)
    with baseline_file.unchanged_since(project.root, content) as unchanged:
        if not unchanged:
            raise GateError(f"{BASELINE} changed during the merge; try again")
        local.write(str(project.root / BASELINE), merged, durable=True, root=str(project.root))
    action = f"Mark {BASELINE} as resolved, as with `git add`, then run `pytest-baseline eval`."
    return signal | {"next_actions": [action]}


def merge_files(start: str, base: str, ours: str, theirs: str) -> Signal:
    """As a merge driver: the result replaces `ours`."""
    contents = []
    for name in (base, ours, theirs):
        if (content := committed.read(Path(start), name, baseline_file.LIMIT)) is None:
            raise GateError(f"there is no file {name}; name the common ancestor, our side and their side")
        contents.append(content)
    merged, signal = _resolved(Project.at(start), Versions(*contents))
    local.write(str(Path(start, ours)), merged, durable=True)
    return signal


def _resolved(project: Project, versions: Versions) -> tuple[bytes, Signal]:
    ours, theirs = baseline_file.parse(versions.ours), baseline_file.parse(versions.theirs)
    if ours.lineage != theirs.lineage:
        raise GateError(f"the two baselines were started apart, so they have nothing in common; {_KEEP_ONE}")
    if ours.imported is not None or theirs.imported is not None:
        raise GateError(f"a baseline from opencode-auto-qcgates has no test names to join; {_KEEP_ONE}")
    base = _readable(versions.base)
    base = base if base and base.lineage == ours.lineage else None
    published = next(filter(None, (_readable(_from_git(project, name)) for name in _DEFAULT_BRANCHES)), None)

    def precedence(side: Baseline, other: Baseline) -> tuple[bool, str]:
        """Numbers that the default branch has given out never change; otherwise the earlier side comes first."""
        entries = set(side.changelog) - set(other.changelog)
        return not (published and entries.intersection(published.changelog)), side.updated

    sides = [(ours, versions.ours), (theirs, versions.theirs)]
    if precedence(theirs, ours) < precedence(ours, theirs):
        sides.reverse()
    (first, first_text), (second, second_text) = sides
    baseline = joined(base, first, second)
    notes = [f"{entry.id}: {entry.reason}" for entry in baseline.entries_since(first)]
    if base is None:
        notes.append("the common ancestor is unknown, so the stricter value was kept wherever the sides differ")
    signal = signals.blank(
        f"joined {ours.id} and {theirs.id} as {baseline.id}",
        baseline_id=baseline.id,
        updated=True,
        notes=notes,
        exit_code=0,
    )
    return serialize_joined(baseline, versions.base if base else None, first_text, second_text), signal


def _from_git(project: Project, revision: str) -> bytes | None:
    if system_at(str(project.root)) != "Git":
        return None
    done = git_at(project.root).attempt("cat-file", "--filters", f"{revision}:{BASELINE}")
    return None if done.returncode else done.stdout


def _readable(content: bytes | None) -> Baseline | None:
    with suppress(GateError):
        return baseline_file.parse(content) if content else None
    return None
