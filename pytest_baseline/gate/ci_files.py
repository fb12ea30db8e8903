"""The project's files that CI needs: what tells how to install it, its workflows, and a job's reports."""

from __future__ import annotations

import posixpath
import re
import shlex
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..model.protocol import Tier
from ..store import committed, local, protocol_file
from ..store.packaged import packaged
from .project import Project

LIMIT = 10_000_000
_FOR_TESTS = ("test", "tests", "testing", "dev")
_REQUIREMENTS = ("requirements.txt", *(f"requirements{joint}{name}.txt" for name in _FOR_TESTS for joint in "-_/"))
_LOCKS = {
    "package-lock.json": "npm ci",
    "pnpm-lock.yaml": "corepack enable && pnpm install --frozen-lockfile",
    "yarn.lock": "corepack enable && yarn install --frozen-lockfile",
}


def existing(start: str, name: str) -> bytes | None:
    return committed.read(Project.at(start).root, name, LIMIT)


def filled(template: str, **values: str) -> str:
    text = (packaged("templates") / "ci" / template).read_text(encoding="utf-8")
    return re.sub(r"<<(\w+)>>(?:(?<=<<install>>)\n)?", lambda field: values[field[1]], text)


def save(start: str, files: Mapping[str, str]) -> None:
    _write(Project.at(start).root, files)


def save_reports(start: str, files: Mapping[str, str]) -> None:
    _write(Path(local.subfolder(str(Project.at(start).root), "ci")), files)


def install_commands(start: str) -> list[str]:
    """A first guess, for people to correct."""
    project = Project.at(start)
    tiers = protocol_file.parse(project.protocol_text).tiers.values() if project.protocol_text else ()
    commands = [
        command if tier.cwd == "." else f"(cd {shlex.quote(posixpath.normpath(tier.cwd))} && {command})"
        for tier in tiers
        for command in _installing(project.root / tier.cwd, tier)
    ]
    return list(dict.fromkeys(commands))


def _installing(folder: Path, tier: Tier) -> Iterator[str]:
    manager = tier.runner.partition(" ")[0]
    if tier.pytest is None:
        yield from (command for lock, command in _LOCKS.items() if (folder / lock).exists())
    elif manager in ("uv", "poetry", "pdm"):
        yield f"pip install {manager} && {manager} {'sync' if manager == 'uv' else 'install'}"
    else:
        yield from (f"pip install -r {name}" for name in _REQUIREMENTS if (folder / name).exists())
        try:
            settings = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8-sig"))
        except (OSError, ValueError):
            settings = {}
        if "project" in settings or (folder / "setup.py").exists():
            extras = [
                name for name in _FOR_TESTS if name in settings.get("project", {}).get("optional-dependencies", ())
            ]
            yield f"pip install -e {shlex.quote(f'.[{extras[0]}]') if extras else '.'}"
        if groups := [name for name in _FOR_TESTS if name in settings.get("dependency-groups", ())]:
            yield f"python -m pip install --upgrade pip && pip install --group {groups[0]}"


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for parent in [committed.inside(folder, posixpath.dirname(name)) for name in files]:
        parent.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        local.write(str(folder / name), text.encode())
