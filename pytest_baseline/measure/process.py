"""Child processes that end with all their descendants. What else differs by platform is in `system.py`."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from ..model.names import GIT_HOOK_VARIABLES
from .groups import end_family

WINDOWS = sys.platform == "win32"
GRACE_SECONDS = 2
TICK_SECONDS = 0.1
MOST_OUTPUT = 500_000_000  # bytes; a command that prints without end would fill the disk

# Outlives the gate by a moment, however the gate dies, and takes the child's process group along. A gate that dies
# without a last line also loses all that has its mark, which covers a child whose group it had not yet named.
_WATCHDOG = """
read -r group; read -r alive
[ -z "$group" ] || kill -s KILL -- "-$group"
[ -z "$alive" ] || exit
sleep 0.1
for file in $(grep -lsF "$0" /proc/[0-9]*/environ); do file=${file%/*}; kill -s KILL "${file##*/}"; done
"""
# Descendants inherit this variable, by which Linux still shows those that have left the family as daemons.
_MARK = "BASELINE_PROCESS_ID"


def inherited() -> dict[str, str]:
    """In a Git hook, a test that runs Git would otherwise write to the commit that is being made."""
    return {name: value for name, value in os.environ.items() if name not in GIT_HOOK_VARIABLES}


class Exit(NamedTuple):
    code: int
    seconds: float
    stopped: str = ""  # why the gate ended it

    def __str__(self) -> str:
        if self.stopped:
            return self.stopped
        return f"was killed by signal {-self.code}" if self.code < 0 else f"exited {self.code}"


class Process:
    """A string goes through the shell. Without a `log`, the child shares the gate's terminal."""

    def __init__(
        self,
        command: str | Sequence[str],
        cwd: Path,
        env: Mapping[str, str],
        log: Path | None,
        *,
        passing: Sequence[int] = (),
    ) -> None:
        self._started = self._ended = time.perf_counter()
        self._done = threading.Event()
        self._mark = os.urandom(8).hex()
        self._watchdog, self._log = None, log
        with open(log or os.devnull, "wb") as output, ExitStack() as undo:
            if not WINDOWS:
                self._watchdog = subprocess.Popen(
                    ["/bin/sh", "-c", _WATCHDOG, f"{_MARK}={self._mark}"],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
                undo.enter_context(self._watchdog)
            self._child = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                cwd=cwd,
                env=self.marked(env),
                stdin=subprocess.DEVNULL if log else None,
                stdout=output if log else None,
                stderr=subprocess.STDOUT if log else None,
                start_new_session=not WINDOWS,
                pass_fds=passing,
            )
            undo.pop_all()
        if self._watchdog and self._watchdog.stdin:
            self._watchdog.stdin.write(b"%d\n" % self._child.pid)
        threading.Thread(target=self._reap, daemon=True).start()

    def _reap(self) -> None:
        self._child.wait()
        self._ended = time.perf_counter()
        self._done.set()

    def begin(self, log: Path | None) -> None:
        """For a process that has been waiting for its job."""
        self._started, self._log = time.perf_counter(), log

    def marked(self, env: Mapping[str, str]) -> dict[str, str]:
        """Its own mark replaces that of a gate which this one runs under."""
        return {**env, _MARK: self._mark}

    def kill(self) -> None:
        """For a process that has nothing to clean up."""
        self._child.kill()
        self._done.wait()
        self.__exit__()

    def wait(self, timeout: float | None = None, tick: Callable[[], object] = lambda: None) -> Exit:
        stopped = ""
        while not self._done.wait(TICK_SECONDS):
            tick()
            if timeout is not None and (seconds := time.perf_counter() - self._started) > timeout:
                stopped = f"timed out after {seconds:.0f} s"
                self._end(signal.SIGTERM)
            elif self._printed() > MOST_OUTPUT:
                stopped = f"was ended for printing more than {MOST_OUTPUT // 1_000_000} MB"
                self._end(signal.SIGTERM)
        return Exit(self._child.returncode, self._ended - self._started, stopped)

    def debug(self, timeout: float | None, tick: Callable[[], object]) -> Exit:
        """Waits while Ctrl-C is the child's own: a debugger clears its line on it, or breaks into the test."""
        if WINDOWS or threading.current_thread() is not threading.main_thread():
            return self.wait(timeout, tick)
        usual = signal.signal(signal.SIGINT, lambda *_: self._child.send_signal(signal.SIGINT))
        try:
            return self.wait(timeout, tick)
        finally:
            signal.signal(signal.SIGINT, usual)

    def _printed(self) -> int:
        with suppress(OSError):
            return self._log.stat().st_size if self._log else 0
        return 0

    def __enter__(self) -> Process:
        return self

    def __exit__(self, *error: object) -> None:
        """Ends the process if it still runs, and whatever it left behind in its group."""
        if not self._done.is_set():
            self._end(signal.SIGINT)
        if self._watchdog and self._watchdog.returncode is None:
            self._watchdog.communicate(b"alive\n")

    def _end(self, polite: signal.Signals) -> None:
        if WINDOWS:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(self._child.pid)], capture_output=True, check=False)
        else:
            end_family(self._child.pid, f"{_MARK}={self._mark}", polite, lambda: self._done.wait(GRACE_SECONDS))
        self._done.wait()
