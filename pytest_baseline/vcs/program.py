"""Run a source-control program, and turn its refusals into errors that users can act on."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..model.errors import GateError


@dataclass(frozen=True)
class Program:
    """`env` is laid over the process's environment; None removes a variable."""

    command: tuple[str, ...]
    root: Path
    env: Mapping[str, str | None] = field(default_factory=dict)

    def attempt(self, *args: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        env = {name: value for name, value in {**os.environ, **self.env}.items() if value is not None}
        try:
            return subprocess.run([*self.command, *args], cwd=self.root, env=env, input=stdin, capture_output=True)
        except OSError as error:
            name = self.command[0]
            raise GateError(
                f"{self.root} needs `{name}`, which cannot be started ({error.strerror}). Install it or add it to PATH."
            ) from None

    def output(self, *args: str, stdin: bytes = b"", allow: tuple[int, ...] = ()) -> bytes:
        """What the program prints. `allow` names the exit codes besides 0 that are answers."""
        done = self.attempt(*args, stdin=stdin)
        if done.returncode and done.returncode not in allow:
            # The program's own words hold the fix, as with Git's `safe.directory`.
            said = " ".join(done.stderr.decode(errors="replace").split())[:600] or f"exit code {done.returncode}"
            raise GateError(f"`{self.command[0]} {args[0]}` failed in {self.root}: {said}")
        return done.stdout

    def lines(self, *args: str, allow: tuple[int, ...] = ()) -> list[str]:
        return [os.fsdecode(line) for line in self.output(*args, allow=allow).splitlines()]

    def fields(self, *args: str, allow: tuple[int, ...] = ()) -> list[str]:
        """The items of NUL-terminated output."""
        return os.fsdecode(self.output(*args, allow=allow)).split("\0")[:-1]


def checked(revision: str) -> str:
    """`revision`, once it is clear that no program can read it as an option."""
    if not revision or revision.startswith("-") or not revision.isprintable():
        raise GateError(f"{revision!r} is not a revision. Name a branch, a tag or a commit.")
    return revision
