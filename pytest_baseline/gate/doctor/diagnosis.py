"""`doctor`'s checks of the interpreter, the plugin, the gate's files and each tier's tools. They run no tier."""

from __future__ import annotations

import os
import platform
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Literal, NamedTuple

from ...measure.workspace import Workspace
from ...model.errors import GateError
from ...model.names import BASELINE, PROTOCOL
from ...model.protocol import Tier
from ..interpreter import own_interpreter
from ..project import Project, strays

_COMMANDS = ("runner", "requires", "setup", "build", "test", "lint", "teardown")
# After one of these, only the shell knows which program comes next, or where it will look.
_SHELL_WORDS = "cd . source export set if for while case exec exit command eval umask trap unset ulimit :"


class Check(NamedTuple):
    """A `warn` is a choice or a leftover; a `fail` keeps the gate from working."""

    name: str
    state: Literal["ok", "warn", "fail"]
    detail: str


def attempted(name: str, examine: Callable[[], str]) -> Check:
    try:
        return Check(name, "ok", examine())
    except (GateError, OSError) as error:
        return Check(name, "fail", str(error))


def diagnose(start: str) -> Iterator[Check]:
    project = Project.at(start)
    yield _interpreter(project.root)
    yield attempted("plugin", _plugin)
    yield (
        listing := attempted("source control", lambda: f"{len(project.repository.files()):,} files in {project.root}")
    )
    yield (protocol := attempted(PROTOCOL, lambda: f"tiers: {', '.join(project.protocol.tiers)}"))
    yield attempted(BASELINE, lambda: project.baseline.id)
    for path in strays(project.repository.files()) if listing.state == "ok" else ():
        yield Check(path, "warn", "is not at the root, and is ignored")
    if protocol.state == "ok":
        yield from (_tools(project, tier) for tier in project.protocol.tiers.values())


def _interpreter(root: Path) -> Check:
    running, own = f"Python {platform.python_version()}, {sys.executable}", own_interpreter(str(root))
    if own and os.path.dirname(own) != os.path.dirname(sys.executable):
        return Check("interpreter", "warn", f"{running}, but hooks use {own}; run the gate with that one")
    return Check("interpreter", "ok", running)


def _plugin() -> str:
    if not metadata.entry_points(group="pytest11", name="baseline"):
        raise GateError("pytest does not know the plugin; install pytest-baseline in this environment")
    try:
        return ", ".join(f"{name} {metadata.version(name)}" for name in ("pytest-baseline", "pytest", "coverage"))
    except metadata.PackageNotFoundError as error:
        raise GateError(f"{error.name} is missing; install pytest-baseline with its dependencies") from None


def _tools(project: Project, tier: Tier) -> Check:
    name, folder = f"tier {tier.name}", project.root / tier.cwd
    if not folder.is_dir():
        return Check(name, "fail", f"{tier.cwd} is no folder; correct cwd in {PROTOCOL}")
    path = Workspace(project.root, lambda: project.repository).environment(tier).get("PATH", os.defpath)
    path = os.pathsep.join(str(folder / entry) for entry in path.split(os.pathsep))
    programs = dict.fromkeys(filter(None, (_program(getattr(tier, key)) for key in _COMMANDS)))
    found = [p for p in programs if shutil.which(p, path=path) or (folder / p).exists()]
    if missing := [program for program in programs if program not in found]:
        # A tier that runs elsewhere, or a program that an earlier step makes, need not be here now.
        made_later = (tier.setup or tier.build or tier.needs) and all("/" in program for program in missing)
        state: Literal["warn", "fail"] = "warn" if tier.when != "always" or made_later else "fail"
        return Check(name, state, f"cannot find {', '.join(missing)}; install it, or correct {PROTOCOL}")
    return Check(name, "ok", f"found {', '.join(found)}" if found else "needs no other program")


def _program(command: str) -> str:
    """The first program of a shell command; "" where that takes a shell to tell."""
    try:
        word = next((word for word in shlex.split(command) if not re.match(r"(?!PATH=)\w+=", word)), "")
    except ValueError:
        return ""
    return word if re.fullmatch(r"[\w./+ -]+", word) and word not in _SHELL_WORDS.split() else ""
