"""Runs a tier's build, and sizes what it made."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from pathlib import Path

from ...model.figures import Build, Size
from ...model.protocol import Tier
from ...model.snapshot import Problem
from ...store.tree import matches
from ..workspace import Workspace
from . import commands

_DEBUG_SUFFIXES = (".pdb", ".dsym", ".map")


def measure_build(workspace: Workspace, tier: Tier) -> tuple[Build | None, list[Problem]]:
    step = commands.run(workspace, tier, "build")
    if step.failed:
        return None, [step.problem("build_failed")]
    if not tier.artifacts:
        return Build(step.exit.seconds, None, None, {}), []

    found = {pattern: matches(workspace.root / tier.cwd, pattern) for pattern in tier.artifacts}
    outputs = {pattern: [file for path in paths for file in _shipped(path)] for pattern, paths in found.items()}
    if empty := [pattern for pattern, files in outputs.items() if not files]:
        return None, [step.problem("not_measured", f"the build left no file in {empty[0]}", "artifacts")]
    files = {file for group in outputs.values() for file in group}
    folders = [path if path.is_dir() else path.parent for paths in found.values() for path in paths]

    critical, problems = {}, []
    for pattern in tier.critical:
        # A bare name is looked for at any depth, since bundlers put their output in `assets/`.
        globs = [pattern] if "/" in pattern else [pattern, f"**/{pattern}"]
        candidates = (
            {path for folder in folders for path in matches(folder, glob) if path.is_file()} for glob in globs
        )
        if chosen := next(filter(None, (paths & files or paths for paths in candidates)), None):
            critical[pattern] = Size(sum(path.stat().st_size for path in chosen), sum(map(_gzipped, chosen)))
        else:
            problems.append(Problem("not_measured", pattern, "the build made no such critical file"))
    return Build(step.exit.seconds, len(files), sum(file.stat().st_size for file in files), critical), problems


def _shipped(path: Path) -> Iterator[Path]:
    if path.suffix.lower() in _DEBUG_SUFFIXES:
        return
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in path.iterdir():
            if not (child.is_symlink() and child.is_dir()):
                yield from _shipped(child)


def _gzipped(path: Path) -> int:
    compressor, size = zlib.compressobj(wbits=31), 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            size += len(compressor.compress(chunk))
    return size + len(compressor.flush())
