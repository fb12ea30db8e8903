"""Kills the gate part way through a command, and checks what it leaves. Linux only: it finds children in /proc."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from harness import BASELINE, FEE_TESTS, FEES, Project

COMMANDS = {
    "update": ("update", "--reason", "Moved on"),
    "install": ("install", "--host", "claude", "--host", "gemini"),
    "restore": ("restore", "--apply"),
    "undo": ("restore", "--undo"),
}
# Most of a run writes nothing, so a kill at a random time seldom meets a write. This one is timed from a step: a change
# to a file, from the moment that the gate takes its lock to write.
_AT_STEP = """
import os, sys, threading
from pytest_baseline.cli import main
wanted, number, delay = int(sys.argv.pop(1)), int(sys.argv.pop(1)), float(sys.argv.pop(1))
steps, lock = 0, os.path.realpath(".baseline/lock")
def step(event, arguments):
    global steps
    opens = event == "open" and not isinstance(arguments[0], int) and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if opens or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.symlink", "os.chmod"):
        path = str(arguments[0])
        if (steps or path == lock) and "__pycache__" not in path and not (event == "os.mkdir" and os.path.isdir(path)):
            steps += 1
            print("step", event, path, file=sys.stderr, flush=True)
            if steps == wanted and delay:
                threading.Timer(delay, os.kill, (os.getpid(), number)).start()
            elif steps == wanted:
                os.kill(os.getpid(), number)
sys.addaudithook(step)
sys.exit(main())
"""


class Scene:
    """A project that is ready for the command, with the files that it has before and after."""

    def __init__(self, gated, name):
        self.name, self.project, self.command = name, gated, COMMANDS[name]
        self._saved = gated.root.with_name(gated.root.name + "-saved")
        self._mark = gated.env["KILLED_GATE"] = os.urandom(8).hex()
        gated.env["HOME"] = str(gated.root.parent)
        _prepare(gated, name)
        shutil.copytree(gated.root, self._saved, symlinks=True)
        self.old, began = state(gated), time.monotonic()
        done = self._stepped(0, 0, 0)
        self.seconds, self.new = time.monotonic() - began, state(gated)
        self.steps = re.findall(r"(?m)^step (.*)", done.stderr)
        assert done.returncode == 0 and self.steps, done.stdout + done.stderr

    def reset(self):
        shutil.rmtree(self.project.root)
        shutil.copytree(self._saved, self.project.root, symlinks=True)

    def kill_after(self, seconds, number):
        """False if the command was quicker."""
        self.reset()
        command = (sys.executable, "-m", "pytest_baseline", *self.command)
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(command, cwd=self.project.root, env=self.project.env, **quiet) as gate:
            with suppress(subprocess.TimeoutExpired):
                gate.wait(seconds)
            gate.send_signal(number)
        return gate.returncode != 0

    def kill_at(self, step, number=9, delay=0):
        self.reset()
        return self._stepped(step, int(number), delay).returncode != 0

    def _stepped(self, *moment):
        return self.project.run(sys.executable, "-c", _AT_STEP, *map(str, moment), *self.command)

    def was_writing(self):
        """Whether the kill left a file that was still to be renamed into place."""
        return any(self.project.root.glob(".baseline/*.part"))

    def check(self):
        """What must hold after any fault."""
        project = self.project
        assert not survivors(self._mark), "a child was left running"
        left = self.whole()
        if left == self.old and _local(project.root) == _local(self._saved):
            return  # nothing was written, so a second try is the first one
        if self.name == "update":
            moved = left[BASELINE] != self.old[BASELINE]
            assert moved or left == self.old, "a record was changed for a baseline that was not written"
            assert moved or project.gate("status")["decision"] != "PROCEED"
            vouched = self.new.keys() <= left.keys()
            assert project.gate("check")["decision"] == ("PROCEED" if vouched else "REVIEW")
            signal = project.gate(*self.command)
            assert (signal["decision"], signal["baseline_id"]) == ("PROCEED", "BL-003" if moved else "BL-002")
            assert differing(state(project), self.new) <= {BASELINE}, "a second try did not complete it"
            return
        assert project.gate(*self.command)["exit_code"] == 0 or (self.name == "undo" and left == self.new)
        assert state(project) == self.new, "a second try did not complete it"
        if self.name != "undo":
            project.gate(*(("uninstall",) if self.name == "install" else COMMANDS["undo"]))
            assert not differing(state(project), self.old), differing(state(project), self.old)

    def whole(self):
        left = state(self.project)
        torn = differing(left, self.old) & differing(left, self.new)
        assert not torn, f"neither the old nor the new version: {torn}"
        return left


def differing(one, other):
    return {path for path, _ in one.items() ^ other.items()}


def state(project: Project):
    """The baseline's times differ from run to run."""
    files = project.files()
    files[BASELINE] = re.sub(rb"\d{4}-\d\d-\d\d[T\d:Z+]*|\d+\.\d+", b"", files[BASELINE][0])
    return files


def survivors(mark, patience=5):
    deadline = time.monotonic() + patience
    while (found := _marked(mark)) and time.monotonic() < deadline:
        time.sleep(0.02)
    for pid in found:
        with suppress(ProcessLookupError):
            os.kill(pid, 9)
    return found


def _local(root):
    return {path.relative_to(root): path.is_file() and path.read_bytes() for path in root.glob(".baseline/**/*")}


def _marked(mark):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"KILLED_GATE={mark}".encode() in (process / "environ").read_bytes():
                found.append(int(process.name))
    return found


def _prepare(project, name):
    if name == "install":
        project.write(".claude/settings.json", '{\n  "model": "mine"\n}\n')
        return
    # A test process that outlives the gate stays, so that it is seen.
    lingering = (
        "\n\ndef pytest_sessionstart():\n    import os, time\n\n    while os.getppid() == 1:\n        time.sleep(1)\n"
    )
    project.append("tests/conftest.py", lingering)
    project.write("notes/old.txt", "kept")
    project.write("testing-accepted/needless.toml", 'metric = "lint"\nreason = "Long gone"\ndate = 2020-01-01\n')
    project.commit()
    assert project.gate("check")["decision"] == "PROCEED"
    project.break_the_cap()
    project.replace(FEE_TESTS, "== 20", "== 25")
    if name != "update":
        project.delete("notes/old.txt")
        project.write("new/deep/work.py", "x = 1\n")
        os.symlink(FEES, project.root / "link")
    if name == "undo":
        project.gate("restore", "--apply")
