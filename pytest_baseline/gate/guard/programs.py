"""Hands a simple command to the rule for its program. Those that run other commands, or feed them, are here."""

from __future__ import annotations

import os

from . import files, own, source_control
from .arguments import Arguments
from .position import UNKNOWN, Visit
from .stakes import Stakes
from .wrappers import wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .shell import Shell

_SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
_FILTERS = ("sort", "uniq", "head", "tail", "grep", "tee", "tr")  # taken to pass on all that they get
_MOST_BYTES = 1_000_000


def follow(words: list[str], shell: Shell, stdin: str) -> str:
    """What the command would print."""
    while words and "=" in words[0] and words[0].partition("=")[0].isidentifier():  # after `env` or `sudo`
        own.pytest(words[0].partition("=")[2].split())
        words = words[1:]
    if not words:
        return ""
    stakes, (path, *rest) = shell.stakes, words
    program = os.path.basename(path).removesuffix(".exe")
    if path.endswith("pytest-baseline/run.sh"):
        program = "pytest-baseline"
    if inner := wrapped(program, rest):
        with Visit(stakes, inner[1]):
            return follow(inner[0], shell, stdin)
    if program in _SHELLS:
        return _shell(rest, shell, stdin)
    if program.rstrip("0123456789.") in ("python", "pypy", "py", "node"):
        from . import inline

        return inline.follow(program, rest, shell, stdin)
    match program:
        case "cd" | "pushd":
            stakes.enter([*Arguments(rest).operands, os.path.expanduser("~")][0])
            return ""
        case "popd":
            stakes.enter("-")
            return ""
        case "eval" | "trap":
            return shell.read(" ".join(rest if program == "eval" else rest[:1]))
        case "xargs":
            return _xargs(rest, shell, stdin)
        case "find":
            from .search import find

            return find(rest, shell)
        case "git":
            return source_control.git(rest, shell, stdin)
        case "hg" | "svn" | "fossil":
            source_control.other(program, rest, stakes)
    own.check(program, rest)
    files.check(program, rest, stakes, stdin)
    return _printed(program, rest, stakes, stdin)


def content(name: str, stakes: Stakes) -> str:
    """A file that feeds a command, such as a patch."""
    path = stakes.path(name)
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return UNKNOWN
    with open(path, "rb") as file:
        return file.read(_MOST_BYTES).decode(errors="replace").replace("\0", "\n")


def _shell(words: list[str], shell: Shell, stdin: str) -> str:
    given = Arguments(words, "-o -O", leading=True)
    if given.has("-n"):
        return ""
    if given.has("-c") and given.operands:
        shell.variables |= {str(number): word for number, word in enumerate(given.operands[1:])}
        shell.variables["@"] = " ".join(given.operands[2:])
        return shell.read(given.operands[0], stdin)
    return follow(given.operands, shell, stdin) if given.operands and not given.has("-s") else shell.read(stdin)


def _xargs(words: list[str], shell: Shell, stdin: str) -> str:
    given = Arguments(words, "-I -n -P -L -d -s -a --max-args --max-procs", leading=True)
    items, mark = stdin.splitlines() if given.has("-0 -I -d") else stdin.split(), given.value("-I")
    if UNKNOWN in stdin and given.operands[:1] == ["rm"]:
        shell.stakes.wipe(UNKNOWN)
    if not mark:
        return follow(given.operands + items, shell, "") if given.operands else stdin
    return "".join([follow([word.replace(mark, item) for word in given.operands], shell, "") for item in items])


def _printed(program: str, words: list[str], stakes: Stakes, stdin: str) -> str:
    given = Arguments(words)
    match program:
        case "echo":
            return " ".join(words[1:] if words[:1] in (["-e"], ["-n"]) else words) + "\n"
        case "printf":
            return "\n".join(words[1:] or words).replace("\\n", "\n") + "\n"
        case "cat":
            return "".join(content(name, stakes) for name in given.operands) if given.operands else stdin
        case "pwd":
            return stakes.folder
        case "mktemp":
            return "/tmp/tmp.XXXXXXXXXX"
        case "realpath" | "readlink":
            return "\n".join(map(stakes.path, given.operands))
        case "ls":
            return "\n".join(given.operands or ["."])
    return stdin if program in _FILTERS and not given.has("-l") else UNKNOWN
