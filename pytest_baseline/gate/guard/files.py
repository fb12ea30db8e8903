"""The programs that write, move and remove files."""

from __future__ import annotations

import os

from .arguments import Arguments
from .stakes import Stakes

_LOCK_FILES = (".lock", ".lockb", "-lock.json", "-lock.yaml")  # removed beside `node_modules`, to be made anew
_WRITERS = {"tee": "", "sponge": "", "touch": "-d -t -r", "truncate": "-s --size -r", "rmdir": ""}
_SCRIPTED = {"sed": "-e -f --expression --file", "gsed": "-e -f", "perl": "-e -E", "ruby": "-e", "yq": ""}
_OUTPUTS = {**dict.fromkeys(("curl", "sort", "pytest-baseline"), "-o --output"), "wget": "-O --output-document"}


def check(program: str, words: list[str], stakes: Stakes, stdin: str) -> None:
    given = Arguments(words)
    match program:
        case "rm" | "unlink" | "shred" | "rimraf" | "trash":
            whole = given.has("-r -R --recursive") or program in ("rimraf", "trash")
            for name in filter(None, given.operands):
                (stakes.wipe if whole and not name.endswith(_LOCK_FILES) else stakes.remove)(name)
        case "mv" | "cp" | "ln" | "install" | "rsync":
            transfer(program, words, stakes)
        case "chmod" | "chown":
            for name in given.operands:
                (stakes.change_all if given.has("-R") else stakes.change)(name)
        case "patch":
            patch(words, stakes, stdin)
        case "apply_patch" | "applypatch":
            stakes.patch("\n".join([*words, stdin]))
        case _:
            for name in _written(program, words):
                stakes.change(name)


def transfer(program: str, words: list[str], stakes: Stakes) -> None:
    valued = "--exclude --include -e" if program == "rsync" else "-t --target-directory -m"
    given = Arguments(words, valued)
    names = given.operands + ([given.value("-t --target-directory")] if given.value("-t --target-directory") else [])
    if len(names) < 2 or (program == "rsync" and given.has("-n --dry-run")):
        return
    *sources, target = names
    if any(option.startswith("--delete") for option in given.options):
        stakes.wipe(target)
    into = (os.path.isdir(stakes.path(target)) or target.endswith("/")) and not given.has("-T")
    for source in sources:
        name = os.path.basename(source if program == "rsync" else source.rstrip("/"))
        landing = os.path.join(target, name) if into else target
        stakes.change(landing)
        if program == "mv":
            stakes.change_all(source)
            stakes.moved.add(stakes.path(landing))
        if os.path.isdir(stakes.path(landing)) and os.path.isdir(origin := stakes.path(source)):
            for entry in os.listdir(origin):
                stakes.change_all(os.path.join(landing, entry))


def patch(words: list[str], stakes: Stakes, stdin: str) -> None:
    from .programs import content

    given = Arguments(words, "-p -i --input -d")
    if given.has("--dry-run"):
        return
    for name in given.operands[:1]:
        stakes.change(name)
    source = given.value("-i --input") or "".join(given.operands[1:2])
    stakes.patch(content(source, stakes) if source else stdin)


def _written(program: str, words: list[str]) -> list[str]:
    if program in _WRITERS:
        return Arguments(words, _WRITERS[program]).operands
    if program in _OUTPUTS:
        return [name] if (name := Arguments(words, _OUTPUTS[program]).value(_OUTPUTS[program])) else []
    if program in _SCRIPTED:
        given = Arguments(words, _SCRIPTED[program])
        names = [name for name in given.operands if name]  # BSD's sed takes `-i ''`
        return names[not given.has(_SCRIPTED[program]) :] if given.has("-i --in-place --inplace") else []
    if program in ("awk", "gawk"):
        return Arguments(words, "-i -F -v").operands[1:] if "inplace" in words else []
    if program == "xmlstarlet":
        return words[-1:] if "-L" in words or "--inplace" in words else []
    return [word[3:] for word in words if word.startswith("of=")] if program == "dd" else []
