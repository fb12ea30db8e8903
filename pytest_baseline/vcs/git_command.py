"""Git as the gate runs it: on one working tree, and leaving no trace there."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..model.change import Kind
from ..model.names import GIT_HOOK_VARIABLES
from .program import Program

KINDS: Mapping[str, Kind] = {"A": "added", "D": "deleted"}


def git_at(root: Path) -> Program:
    env = {
        **dict.fromkeys(GIT_HOOK_VARIABLES),
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_LITERAL_PATHSPECS": "1",
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_CEILING_DIRECTORIES": str(root.parent),
    }
    return Program(("git",), root, env)


def tracked_changes(git: Program, index: Path, revision: str, hidden: Sequence[str]) -> dict[str, Kind]:
    """How tracked files differ from `revision`, those among them that Git was told not to look at included."""
    # `git diff` rewrites the index even with optional locks off, so it gets a copy.
    with tempfile.TemporaryDirectory() as folder:
        copy = os.path.join(folder, "index")
        with suppress(FileNotFoundError):
            shutil.copy2(index, copy)  # Git needs the index's time to spot edits made in the same tick.
        settings = ("core.splitIndex=false", "diff.autoRefreshIndex=true", f"core.hooksPath={os.devnull}")
        command = ("git", *(part for setting in settings for part in ("-c", setting)))
        git = replace(git, command=command, env={**git.env, "GIT_INDEX_FILE": copy})
        for flag in ("--no-assume-unchanged", "--no-skip-worktree") if hidden else ():
            git.output("update-index", flag, "-z", "--stdin", stdin=os.fsencode("\0".join(hidden) + "\0"))
        found = git.fields("diff", "--name-status", "-z", "--no-renames", "--ignore-submodules=all", revision, "--")
    return {path: KINDS.get(status, "modified") for status, path in zip(found[::2], found[1::2], strict=True)}


def checkout_content(git: Program, blobs: Mapping[str, str]) -> dict[str, bytes]:
    """Each path's blob, with the line endings and filters of a checkout applied."""
    if not blobs:
        return {}
    # The size that Git prints is that before filters, so a random header marks where each file starts.
    header = os.urandom(16).hex()
    # A path serves only to look up attributes here, and cannot hold a line break.
    request = "".join(f"{blob} {path}".replace("\n", "?") + "\n" for path, blob in blobs.items())
    output = git.output("cat-file", "--filters", f"--batch={header}", stdin=os.fsencode(request))
    parts = output.split(f"{header}\n".encode())[1:]
    return {path: part[:-1] for path, part in zip(blobs, parts, strict=True)}
