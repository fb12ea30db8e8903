"""What others have put on the default branch in Git. A push moves the same refs, and only their logs tell it apart."""

from __future__ import annotations

from pathlib import Path

from .git_command import git_at
from .program import Program, checked

_DEFAULT_BRANCHES = tuple(f"refs/remotes/*/{name}" for name in ("HEAD", "main", "master"))


def past_fetched(root: Path, revision: str, limit: str) -> str:
    """`revision`, or else the newest fetched commit that it lacks and that `limit` holds."""
    git = git_at(root)
    rows = git.lines("for-each-ref", "--format=%(refname) %(symref)", *_DEFAULT_BRANCHES)
    for ref in dict.fromkeys(row.split()[-1] for row in rows):
        fetched = _last_fetched(git, ref)
        for base in git.lines("merge-base", fetched, checked(limit), allow=(1,)) if fetched else ():
            if git.attempt("merge-base", "--is-ancestor", base, checked(revision)).returncode:
                revision = base
    return revision


def _last_fetched(git: Program, ref: str) -> str | None:
    entries = [line.partition(" ") for line in git.lines("log", "--walk-reflogs", "--format=%H %gs", ref, "--")]
    if not entries:  # a clone writes no log
        return ref
    return next((commit for commit, _, how in entries if how != "update by push"), None)
