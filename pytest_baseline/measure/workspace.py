"""Where one run of the gate does its work."""

from __future__ import annotations

import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..model.inventory import digest
from ..model.protocol import Tier
from ..store import local
from ..store.leftovers import RUNS, sweep
from ..vcs.interface import Repository
from .process import inherited

RUN_ID = "BASELINE_RUN_ID"

Progress = Callable[[str, int, int], None]  # what is running, and how many of how many tests are done


def no_progress(activity: str, done: int, total: int) -> None:
    pass


@dataclass
class Workspace:
    """A context manager; the run's folders are removed on exit."""

    root: Path
    repository: Callable[[], Repository]  # not needed, and so not opened, before the tests start
    files: Sequence[str] = ()
    progress: Progress = no_progress
    show_pytest: bool = False
    run_id: str = field(default_factory=lambda: os.urandom(4).hex())
    # Learnt from the runs: what they depended on outside the tree, and the tiers that run in a container.
    variables: set[str] = field(default_factory=set)
    paths: set[str] = field(default_factory=set)
    contained: set[str] = field(default_factory=set)
    oldest: float = field(default_factory=time.time)  # when the oldest result that this run uses was measured
    when_unedited: list[Callable[[], None]] = field(default_factory=list)  # keep results, unless the tree changed
    idle: threading.Event = field(default_factory=threading.Event)  # set once the judge first waits for a child
    _folders: list[Path] = field(default_factory=list)

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, *error: object) -> None:
        for folder in self._folders:
            shutil.rmtree(folder, ignore_errors=True)
        sweep(str(self.root))

    def local(self, tier: Tier) -> Path:
        """The `.baseline/` that the tier's processes can see: a container may mount only the tier's folder."""
        return Path(local.folder(str(self.root / tier.cwd if tier.runner else self.root)))

    def folder(self, tier: Tier) -> Path:
        """A new folder for the probe's files."""
        folder = Path(local.subfolder(str(self.local(tier).parent), RUNS), f"{self.run_id}-{len(self._folders)}")
        self._folders.append(folder)
        folder.mkdir(parents=True)
        return folder

    def scratch(self, tier: Tier) -> Path:
        """A new folder outside the tree, if the tier's runner can see one."""
        import tempfile

        if tier.name in self.contained:
            return self.folder(tier)
        self._folders.append(Path(tempfile.mkdtemp(prefix="baseline-")).resolve())
        return self._folders[-1]

    def log(self, tier: Tier, step: str) -> Path:
        return Path(local.place(str(self.root), "logs", f"{tier.name}-{step}.log"))

    def environment(self, tier: Tier) -> Mapping[str, str]:
        env = inherited()
        if tier.runner:
            env.pop("VIRTUAL_ENV", None)  # Poetry would prefer it to the package's own environment
        elif sys.prefix != sys.base_prefix and (scripts := os.path.dirname(sys.executable)) not in env.get("PATH", ""):
            # `python` and `ruff` in a tier's commands mean the gate's own, activated or not.
            env["PATH"] = os.pathsep.join([scripts, env.get("PATH", os.defpath)])
        return {**env, **self.tier_variables(tier)}

    def tier_variables(self, tier: Tier) -> dict[str, str]:
        from string import Template

        known = {**os.environ, RUN_ID: self.run_id}
        own = {name: Template(value).safe_substitute(known) for name, value in tier.env.items()}
        return {**own, RUN_ID: self.run_id}


def machine(*conditions: object) -> str:
    import platform

    return digest(platform.node(), platform.machine(), str(os.cpu_count()), *map(str, conditions))
