"""The reference revision in Git: where the checked-out work left the default branch."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from ..model.errors import GateError
from .interface import Reference
from .program import Program, checked

LOCAL = "refs/heads/"
ORIGIN = "refs/remotes/origin/"


class Ref(NamedTuple):
    commit: str
    points_to: str
    upstream: str
    checked_out: bool


class Branches:
    """`heads` is HEAD, followed by the other parents of a merge that is not committed yet."""

    def __init__(self, git: Program, heads: Sequence[str], shallow: bool) -> None:
        self._git, self._heads, self._shallow = git, heads, shallow
        layout = "--format=%(refname)%00%(objectname)%00%(symref)%00%(upstream)%00%(HEAD)"
        rows = (line.split("\0") for line in git.lines("for-each-ref", layout, "refs/heads", "refs/remotes"))
        self._refs = {name: Ref(commit, to, upstream, mark == "*") for name, commit, to, upstream, mark in rows}
        self._current = next((name for name, ref in self._refs.items() if ref.checked_out), None)
        self._default = self._default_name()

    def default_reference(self) -> Reference:
        if self._current == LOCAL + self._default:
            return Reference(self._base(self._commits(self._refs[self._current].upstream)) or self._heads[0], True)
        base = self._base(self._default_tips())
        # With no known start, no loss can be put down to another branch, just as on the default branch.
        return Reference(base, self._on_default()) if base else Reference(self._heads[0], True)

    def reference_to(self, target: str) -> Reference:
        found = self._git.lines("rev-parse", "--verify", "--quiet", checked(target) + "^{commit}", allow=(1,))
        if not found:
            raise GateError(f"The revision {target} is not in this clone. Run: {self._fetch_command(target)}")
        if base := self._base([checked(found[0])]):
            return Reference(base, self._on_default())
        if self._shallow:
            raise GateError(f"This shallow clone has no merge base with {target}. Run: {self._fetch_command(target)}")
        raise GateError(f"HEAD and {target} share no history. Name the branch that this work started from.")

    def _default_name(self) -> str:
        if (head := self._refs.get(ORIGIN + "HEAD")) and head.points_to:
            return head.points_to.removeprefix(ORIGIN)
        return "main" if self._commits(LOCAL + "main", ORIGIN + "main") else "master"

    def _default_tips(self) -> list[str]:
        local = self._refs.get(LOCAL + self._default)
        return self._commits(ORIGIN + self._default, local.upstream if local else "", LOCAL + self._default)

    def _on_default(self) -> bool:
        if self._current:
            return self._current == LOCAL + self._default
        return self._heads[0] in self._default_tips()

    def _commits(self, *names: str) -> list[str]:
        return list(dict.fromkeys(self._refs[name].commit for name in names if name in self._refs))

    def _base(self, tips: Sequence[str]) -> str | None:
        """The newest merge base with any tip: a branch may start from a local default branch or from the remote's."""
        if self._heads[0] in tips and len(self._heads) == 1:
            return self._heads[0]
        bases = [base for tip in tips for base in self._git.lines("merge-base", tip, *self._heads, allow=(1,))]
        if len(set(bases)) > 1:
            newest = self._git.lines("merge-base", "--independent", *bases)
            bases = [base for base in bases if base in newest]
        return bases[0] if bases else None

    def _fetch_command(self, target: str) -> str:
        remotes = self._git.lines("remote")
        remote = "origin" if "origin" in remotes or not remotes else remotes[0]
        name = re.split(r"[~^]|@\{", target)[0].removeprefix("refs/remotes/")
        prefix, _, branch = name.partition("/")
        if branch and prefix in (*remotes, remote):
            # A single-branch clone makes no tracking ref unless the refspec spells it out.
            wanted = [prefix, f"+{LOCAL}{branch}:refs/remotes/{name}"]
        elif name in ("", "HEAD", "FETCH_HEAD") or self._commits(LOCAL + name):
            wanted = [remote]
        elif re.fullmatch(r"[0-9a-f]{7,64}", name):
            wanted = [remote, name] if len(name) >= 40 else [remote]
        else:
            wanted = [remote, f"{name}:{name}"]
        return shlex.join(["git", "fetch", *(["--unshallow"] if self._shallow else []), *wanted])
