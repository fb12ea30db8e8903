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
        revision = _fetched_base(git, ref, checked(revision), checked(limit)) or revision
    return revision


def _fetched_base(git: Program, ref: str, revision: str, limit: str) -> str | None:
    def holds(commit: str, ancestor: str) -> bool:
        return not git.attempt("merge-base", "--is-ancestor", ancestor, commit).returncode

    log = git.lines("log", "--walk-reflogs", "--format=%H %gs", ref, "--")  # newest first; a clone writes none
    moves = [(line.partition(" ")[0], line.endswith(" update by push")) for line in log] or [(ref, False)]
    for index, (commit, pushed) in enumerate(moves):
        if pushed:
            continue
        base = next(iter(git.lines("merge-base", commit, limit, allow=(1,))), None)
        if base is None or holds(revision, base):
            return None
        # What is fetched but not merged yet may share no more with `limit` than our own earlier push.
        own = next((commit for commit, pushed in moves[index:] if pushed), None)
        if not (own and holds(own, base)):
            return base
    return None
