"""Clears a command that has none of the words which the rules act on, without parsing it."""

from __future__ import annotations

_ALONE = """
    rm rmdir unlink shred rimraf trash mv cp ln rsync tee sponge truncate touch chmod chown dd patch apply_patch
    applypatch -delete --baseline-update xmlstarlet wget rmtree remove rename replace move copy copy2 copyfile copytree
    write write_text write_bytes open writeFile writeFileSync appendFile appendFileSync rmSync unlinkSync
"""
# Some programs do harm only with one of certain other words. A dash and a letter stand for that short option.
_TOGETHER = {
    "git": """reset clean checkout restore switch drop clear -f --force --force-with-lease --mirror --delete -d -D
        --prune + : read-tree checkout-index expire prune apply""",
    "hg svn fossil": "revert purge clean --clean -C",
    "sed gsed perl ruby yq awk gawk": "-i --in-place --inplace",
    "curl sort": "-o --output",
    "pytest-baseline pytest_baseline": """accept update attest --approved uninstall off trust abandon pause --apply
        --undo -o --output""",
}
_UNQUOTED = str.maketrans("", "", "'\"\\")
_COMMANDS = str.maketrans(dict.fromkeys("&|(\n", ";"))
_SEPARATORS = str.maketrans(dict.fromkeys(";&|()<>{}[]`$=,./", " ") | {"+": " + "})
_HARMLESS_OUTPUTS = (">/dev/null", "> /dev/null", ">&1", ">&2")


def is_plain(command: str) -> bool:
    for harmless in _HARMLESS_OUTPUTS:
        command = command.replace(harmless, " ")
    if ">" in command:
        return False
    command = command.translate(_UNQUOTED).replace(" :", " : ")
    if any(part.split()[:1] == ["install"] for part in command.translate(_COMMANDS).split(";")):  # not `pip install`
        return False
    words = set(command.translate(_SEPARATORS).split())
    words |= {f"-{letter}" for word in words if word[0] == "-" and word[:2] != "--" for letter in word[1:]}
    return words.isdisjoint(_ALONE.split()) and all(
        words.isdisjoint(programs.split()) or words.isdisjoint(others.split()) for programs, others in _TOGETHER.items()
    )
