"""Runs a command under a cap on memory and CPU time, and measures it. Linux only: macOS does not enforce the first."""

import os
import subprocess
import tempfile
from typing import NamedTuple

MB = 1_000_000


class Capped(NamedTuple):
    code: int
    output: str
    seconds: float  # of CPU
    peak: int  # the bytes of the largest process


def capped(project, *command, memory, seconds, stdin=os.devnull):
    """Both caps are for each process."""
    # The shell stays, since a process that it became would inherit this one's peak of memory.
    caps = f'ulimit -v {memory // 1024} && ulimit -t {seconds} && "$@"; exit $?'
    with open(project.root / stdin) as given, tempfile.TemporaryFile("w+") as said:
        streams = {"stdin": given, "stdout": said, "stderr": said}
        with subprocess.Popen(["sh", "-c", caps, "sh", *command], cwd=project.root, env=project.env, **streams) as run:
            _, status, used = os.wait4(run.pid, 0)
        said.seek(0)
        return Capped(
            os.waitstatus_to_exitcode(status), said.read(), used.ru_utime + used.ru_stime, used.ru_maxrss * 1024
        )


def fill(path, head, item, tail, *, count=None, size=None):
    """Repeats `item`, with a new number of eight digits for each @, so many times or up to that size."""
    length = len(item.replace("@", "0" * 8))
    count = count or (size - len(head) - len(tail)) // length
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        file.write(head)
        for first in range(10**7, 10**7 + count, step := max(MB // length, 1)):
            numbers = range(first, min(first + step, 10**7 + count))
            file.write("".join(item.replace("@", str(n)) for n in numbers) if "@" in item else item * len(numbers))
        file.write(tail)
