"""A package: its manifest, what is installed for it, and the commands in its scripts."""

from __future__ import annotations

import re
import shlex
import shutil
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..layout import upward
from ..reading import json_object, table, text

ASSIGNMENT = re.compile(r"\w+=")
# A command that moves to another folder, or starts scripts in the members of a workspace.
ELSEWHERE = re.compile(
    r"\b(turbo|nx|lerna|cd) |\b(npm|pnpm|yarn|bun)\b.* (-[rFCw]|-ws|(--)?workspaces?|--(recursive|filter|prefix|cwd))\b"
)
WORD = re.compile(r"""(?:[^\s'"]|'[^']*'|"[^"]*")+""")


class Call(NamedTuple):
    """One command of a script, split at its program. Words keep their quotes."""

    earlier: tuple[str, ...]  # the commands that the script runs first
    lead: tuple[str, ...]  # variables, wrappers and the program itself
    arguments: tuple[str, ...]


class Package:
    """`files` are the package's own, relative to it, without those of packages below it."""

    def __init__(self, root: Path, folder: str, files: Sequence[str]) -> None:
        self.folder, self.files = folder, files
        self.path = root / folder
        self._above = [root / above for above in upward(folder)]
        self.manifest = json_object(self.path / "package.json")
        self.scripts = {name: str(script) for name, script in table(self.manifest, "scripts").items()}
        self.dependencies = {*table(self.manifest, "dependencies"), *table(self.manifest, "devDependencies")}
        self.is_workspace = "workspaces" in self.manifest or "pnpm-workspace.yaml" in files
        # Yarn's Plug'n'Play installs no `node_modules`.
        self._is_pnp = self.has_above(".pnp.cjs")

    def has_above(self, *names: str) -> bool:
        return any((folder / name).exists() for folder in self._above for name in names)

    def has(self, dependency: str) -> bool:
        return dependency in self.dependencies if self._is_pnp else self.has_above(f"node_modules/{dependency}")

    def is_installed(self) -> bool:
        return not self.dependencies or any(map(self.has, self.dependencies))

    def settings(self, pattern: str) -> str:
        """The text of the package's files whose paths match."""
        return "\n".join(text(self.path / name) for name in self.files if re.fullmatch(pattern, name))

    def run(self, script: str) -> str:
        uses_bun = self.has_above("bun.lock", "bun.lockb") and shutil.which("bun")
        return f"{'yarn' if self._is_pnp else 'bun' if uses_bun else 'npm'} run {shlex.quote(script)}"

    def shell(self, words: Sequence[str]) -> str:
        """A script's command, as a plain shell runs it: that has no `node_modules/.bin` on its PATH."""
        start = next((at for at, word in enumerate(words) if not ASSIGNMENT.match(word)), 0)
        is_local = self.has(words[start]) if self._is_pnp else self.has_above(f"node_modules/.bin/{words[start]}")
        prefix = ["yarn run" if self._is_pnp else "npx --no-install"] if is_local else []
        return " ".join((*words[:start], *prefix, *words[start:]))

    def calls(self, scripts: Sequence[str], program: str) -> Iterator[Call]:
        """Where these scripts, or those that they run, start a program that the pattern matches."""
        for script in scripts:
            commands = self._commands(script, ())
            for index, command in enumerate(commands):
                if ELSEWHERE.search(command):
                    break
                words = tuple(word for word in WORD.findall(command) if word != "npx")
                at = next((at for at, word in enumerate(words) if re.fullmatch(program, word)), None)
                if at is not None and not any(re.search(r"[|;<>&`]|\$\(", re.sub("'.*'|\".*\"", "", w)) for w in words):
                    yield Call(tuple(commands[:index]), words[: at + 1], words[at + 1 :])

    def _commands(self, script: str, callers: Collection[str]) -> list[str]:
        if script not in self.scripts or script in callers:
            return []
        commands = self._commands("pre" + script, (*callers, script))
        for command in filter(None, map(str.strip, self.scripts[script].split("&&"))):
            other = re.fullmatch(r"(?:npm|pnpm|yarn|bun(?= run))(?: run)? ([\w:.-]+)", command)
            commands += (
                self._commands(other[1], (*callers, script)) if other and other[1] in self.scripts else [command]
            )
        return commands


def without(arguments: Sequence[str], flags: str, options: str) -> list[str]:
    """`arguments` less the flags, and the options with their values, that match these patterns."""
    kept = []
    words = iter(arguments)
    for word in words:
        name = word.partition("=")[0]
        if re.fullmatch(options, word):
            next(words, None)
        elif not re.fullmatch(f"{flags}|{options}", name):
            kept.append(word)
    return kept
