"""Ends a process with its descendants, by POSIX's process groups."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def end_family(pid: int, mark: str, polite: signal.Signals, grace: Callable[[], object]) -> None:
    """`mark` is an entry of the environment that the descendants have inherited."""
    if sys.platform == "win32":
        raise NotImplementedError("Windows has no process groups")
    groups = _groups_under(pid)
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark.encode() in (process / "environ").read_bytes():
                groups.add(os.getpgid(int(process.name)))

    def send(number: signal.Signals) -> None:
        for group in groups:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, number)

    try:
        send(polite)
        grace()
    finally:
        send(signal.SIGKILL)


def _groups_under(pid: int) -> set[int]:
    """The process groups of a process and its descendants, some of which may have started their own."""
    rows: list[tuple[int, ...]] = []
    with suppress(OSError):  # slim containers have no `ps`, and then the one group has to do
        table = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,pgid="], capture_output=True, check=False).stdout
        rows = [tuple(map(int, line.split())) for line in table.splitlines()]
    family, groups = {pid}, {pid}
    while found := [row for row in rows if row[0] not in family and (row[1] in family or row[2] in groups)]:
        family.update(row[0] for row in found)
        groups.update(row[2] for row in found)
    return groups
