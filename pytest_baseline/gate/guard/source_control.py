"""The commands of source control that discard work."""

from __future__ import annotations

import os

from . import files
from .arguments import Arguments
from .position import UNKNOWN, Visit
from .stakes import Concern, Stakes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .shell import Shell

_VALUED = {
    "clean": "-e --exclude",
    "checkout": "-b -B --orphan",
    "switch": "-c -C",
    "restore": "-s --source",
    "push": "-o --push-option",
    "stash": "-m --message",
}


def git(words: list[str], shell: Shell, stdin: str) -> str:
    before = Arguments(words, "-C -c --git-dir --work-tree", leading=True)
    action, *rest = before.operands or [""]
    given, stakes = Arguments(rest, _VALUED.get(action, "")), shell.stakes
    if given.has("-h --help --dry-run") or (action in ("clean", "push", "rm", "mv") and given.has("-n")):
        return UNKNOWN
    if action == "push" and _rewrites(given):
        raise Concern("overwrite or delete a remote branch (git push)")
    with Visit(stakes, before.value("-C --work-tree")):
        if action == "submodule" and "foreach" in rest:
            shell.read(" ".join(Arguments(rest[rest.index("foreach") + 1 :], leading=True).operands))
        elif stakes.is_here():
            if loss := _loss(action, given, stakes):
                raise Concern(f"{loss} (git {action})")
            _files(action, given, stakes, stdin)
        return stakes.root if given.has("--show-toplevel") and stakes.is_here() else UNKNOWN


def other(program: str, words: list[str], stakes: Stakes) -> None:
    given = Arguments(words, "-r --rev --cwd")
    action = "".join(given.operands[:1])
    forced = action in ("update", "up", "checkout", "co") and given.has("-C --clean")
    if (
        (forced or action in ("revert", "purge", "clean"))
        and stakes.is_here()
        and not given.has("-n --dry-run --print")
    ):
        raise Concern(f"discard uncommitted work ({program} {action})")


def _rewrites(given: Arguments) -> bool:
    forced = given.has("-f --force --force-with-lease --mirror -d --delete --prune")
    return forced or any(name.startswith(("+", ":")) for name in given.operands)


def _loss(action: str, given: Arguments, stakes: Stakes) -> str:
    names, forced = given.operands, given.has("-f --force")
    match action:
        case "reset":
            discards = given.has("--hard")
        case "clean":
            discards = forced and not names
        case "checkout":
            # One name is a branch, unless a file has it.
            paths = given.after_dashes or names[1:] or [n for n in names if "*" in n or os.path.lexists(stakes.path(n))]
            discards = forced or (bool(paths) and not given.has("-b -B --orphan --ours --theirs"))
        case "restore":
            discards = given.has("-W --worktree") or not given.has("-S --staged --ours --theirs")
        case "switch":
            discards = forced or given.has("--discard-changes")
        case "checkout-index":
            discards = forced
        case "worktree":
            discards = forced and names[:1] == ["remove"]
        case "read-tree":
            discards = given.has("--reset") and given.has("-u")
        case "apply":
            discards = given.has("-R --reverse") and not names and not given.has("--check --cached")
        case "stash":
            return "drop stashed work" * (names[:1] in (["drop"], ["clear"]))
        case "branch":
            return "delete a branch that may not be merged" * (given.has("-D") or (forced and given.has("-d --delete")))
        case "reflog" | "gc":
            return "drop the means to recover lost work" * ("expire" in names or given.value("--prune") == "now")
        case _:
            discards = False
    return "discard uncommitted work" * discards


def _files(action: str, given: Arguments, stakes: Stakes, stdin: str) -> None:
    from .programs import content

    if action == "mv":
        files.transfer("mv", given.operands, stakes)
    elif action == "apply" and not given.has("--check --stat --cached"):
        stakes.patch("\n".join([stdin, *(content(name, stakes) for name in given.operands)]))
    for name in given.operands:
        if action == "clean" and given.has("-f --force"):
            (stakes.change_all if given.has("-X") else stakes.wipe)(name)
        elif action == "rm" and given.has("-f --force") and not given.has("--cached"):
            (stakes.wipe if given.has("-r") else stakes.remove)(name)
        elif action == "rm" or (action in ("checkout", "restore") and given.has("--ours --theirs")):
            stakes.change_all(name)  # Git refuses to remove a changed file, and a conflict has to be resolved
