"""Git, with its worktrees, submodules and nested repositories."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..hookspecs import hookimpl
from ..model.change import Kind
from .git_command import checkout_content, git_at, tracked_changes
from .git_reference import Branches
from .interface import Reference
from .paths import on_disk, under
from .program import checked
from .roots import system_at

SUBMODULE = "160000"


class Index(NamedTuple):
    tracked: set[str]
    untracked: set[str]
    hidden: list[str]  # marked assume-unchanged or skip-worktree
    inner: set[str]  # the folders of submodules and nested repositories


class Tree(NamedTuple):
    blobs: dict[str, str]
    submodules: dict[str, str]


class Git:
    name = "Git"

    def __init__(self, root: Path) -> None:
        self.root = root
        self._git = git_at(root)
        self._trees: dict[str, Tree] = {}
        self._changes: dict[str, Mapping[str, Kind]] = {}
        self._references: dict[str | None, Reference] = {}
        asked = ("--git-dir", "--git-common-dir", "--is-shallow-repository", "--verify", "--quiet", "HEAD")
        own, common, shallow, *head = self._git.lines("rev-parse", *asked, allow=(1,))
        self._own, self._common = (root / own).resolve(), (root / common).resolve()
        self._shallow = shallow == "true"
        self._head = head[0] if head else None

    def files(self) -> Sequence[str]:
        inner = (f"{folder}/{path}" for folder, repository in self._inner.items() for path in repository.files())
        return sorted({*self._index.tracked, *self._index.untracked, *inner})

    def ignored(self) -> Sequence[str]:
        options = ("--porcelain", "-z", "--ignored=matching", "-unormal", "--no-renames", "--ignore-submodules=all")
        own = [entry[3:].rstrip("/") for entry in self._git.fields("status", *options) if entry.startswith("!!")]
        inner = [f"{folder}/{path}" for folder, repository in self._inner.items() for path in repository.ignored()]
        return sorted(own + inner)

    def revision(self) -> str | None:
        return self._head

    def reference(self, target: str | None = None) -> Reference | None:
        if self._head is None:
            return None
        if target not in self._references:
            merging = self._own / "MERGE_HEAD"
            heads = [self._head, *(merging.read_text().split() if merging.exists() else ())]
            branches = Branches(self._git, heads, self._shallow)
            self._references[target] = branches.default_reference() if target is None else branches.reference_to(target)
        return self._references[target]

    def changed(self, revision: str) -> Mapping[str, Kind]:
        if revision not in self._changes:
            changes = self._own_changes(checked(revision)) | self._inner_changes(revision)
            self._changes[revision] = dict(sorted(changes.items()))
        return self._changes[revision]

    def read(self, revision: str, paths: Sequence[str]) -> Mapping[str, bytes]:
        blobs = self._tree(revision).blobs
        content = checkout_content(self._git, {path: blobs[path] for path in paths if path in blobs})
        for folder in self._tree(revision).submodules:
            inside = [path[len(folder) + 1 :] for path in paths if under(path, folder)]
            if inside and (commit := self._pinned(revision, folder)):
                content |= {f"{folder}/{path}": data for path, data in self._inner[folder].read(commit, inside).items()}
        return content

    def listing(self, revision: str, folder: str) -> Sequence[str]:
        paths = list(self._tree(revision).blobs)
        for submodule in self._tree(revision).submodules:
            if commit := self._pinned(revision, submodule):
                paths += (f"{submodule}/{path}" for path in self._inner[submodule].listing(commit, ""))
        return sorted(path for path in paths if under(path, folder))

    def history(self, path: str, limit: int) -> Sequence[str]:
        return self._git.lines("rev-list", f"--max-count={limit}", self._head, "--", path) if self._head else []

    def state_paths(self) -> Sequence[Path]:
        # Git writes a ref by renaming a lock file, which touches the ref's folder.
        paths = [Path(folder) for folder, _, _ in os.walk(self._common / "refs")]
        paths += (self._own / name for name in ("HEAD", "MERGE_HEAD", "index", "reftable", "config.worktree"))
        paths += (self._common / name for name in ("packed-refs", "reftable", "shallow", "config", "info/exclude"))
        home = Path(os.path.expanduser("~"))
        settings = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config", "git")
        paths += (home / ".gitconfig", settings / "config", settings / "ignore")
        paths += (self.root / path for path in self._git.lines("config", "--path", "core.excludesFile", allow=(1,)))
        paths += (self.root / path for path in self.files() if path.rpartition("/")[2] == ".gitignore")
        paths += (path for repository in self._inner.values() for path in repository.state_paths())
        return list(dict.fromkeys(paths))

    @cached_property
    def _index(self) -> Index:
        index = Index(set(), set(), [], set())
        for entry in self._git.fields("ls-files", "-z", "-v", "--stage", "--cached", "--others", "--exclude-standard"):
            if entry[0] == "?":
                (index.inner if entry.endswith("/") else index.untracked).add(entry[2:].rstrip("/"))
                continue
            path = entry.partition("\t")[2]
            (index.inner if entry.startswith(SUBMODULE, 2) else index.tracked).add(path)
            # A file that a sparse checkout leaves out is not a deleted one.
            if entry[0] == "h" or (entry[0] in "Ss" and os.path.lexists(self.root / path)):
                index.hidden.append(path)
        return index

    @cached_property
    def _inner(self) -> Mapping[str, Git]:
        """Submodules that are checked out, and nested repositories. Our own other worktrees are no part of this one."""
        found = {path: Git(self.root / path) for path in self._index.inner if system_at(str(self.root / path)) == "Git"}
        return {folder: repository for folder, repository in found.items() if repository._common != self._common}

    def _tree(self, revision: str) -> Tree:
        if revision not in self._trees:
            tree = Tree({}, {})
            for entry in self._git.fields("ls-tree", "-r", "-z", checked(revision)):
                details, _, path = entry.partition("\t")
                mode, _, name = details.split()
                (tree.submodules if mode == SUBMODULE else tree.blobs)[path] = name
            self._trees[revision] = tree
        return self._trees[revision]

    def _pinned(self, revision: str, folder: str) -> str | None:
        """The commit of the submodule at `folder` at `revision`, if it is here to be read."""
        commit = self._tree(revision).submodules.get(folder)
        if not commit or folder not in self._inner:
            return None
        inner = self._inner[folder]
        return commit if commit == inner._head or not inner._git.attempt("cat-file", "-e", commit).returncode else None

    def _own_changes(self, revision: str) -> dict[str, Kind]:
        changes = tracked_changes(self._git, self._own / "index", revision, self._index.hidden)
        # After `git rm --cached`, a file is both deleted and untracked.
        dropped = [path for path in self._index.untracked if path in changes]
        changes |= dict.fromkeys(self._index.untracked, "added")
        for path, old in self.read(revision, dropped).items() if dropped else ():
            if old == on_disk(self.root / path):
                del changes[path]
            else:
                changes[path] = "modified"
        return changes

    def _inner_changes(self, revision: str) -> dict[str, Kind]:
        changes: dict[str, Kind] = {}
        for folder, repository in self._inner.items():
            commit = self._pinned(revision, folder)
            inner: Mapping[str, Kind]
            inner = repository.changed(commit) if commit else dict.fromkeys(repository.files(), "added")
            changes |= {f"{folder}/{path}": kind for path, kind in inner.items()}
        return changes


@hookimpl
def baseline_repository(root: Path) -> Git | None:
    return Git(root) if system_at(str(root)) == Git.name else None
