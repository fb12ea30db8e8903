"""A disk that is full or read-only gives a one-line error, or the true verdict."""

import sys

import pytest
from harness import BASELINE
from killing import COMMANDS, Scene

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it mounts a tmpfs")
_LIMITED = (
    "import resource, sys; size = int(sys.argv.pop(1)); resource.setrlimit(resource.RLIMIT_FSIZE, (size, size));"
    "from pytest_baseline.cli import main; sys.exit(main())"
)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_disk_that_fills_up(gated, disk, name):
    scene, codes = Scene(gated.copy(disk.path / "project"), name), []
    for pages in (0, 2, 6):
        scene.reset()
        disk.leave(pages)
        signal = scene.project.gate(*scene.command)
        disk.free()
        codes.append(signal["exit_code"])
        assert signal["updated"] == (scene.whole()[BASELINE] != scene.old[BASELINE])
        scene.check()
    assert codes[0] == 4


@pytest.mark.parametrize("size", [0, 300, 3000])
def test_files_that_are_cut_off_never_yield_proceed(gated, size):
    gated.gate("check")
    gated.break_the_cap()
    done = gated.run(sys.executable, "-c", _LIMITED, str(size), "check")
    assert done.returncode in (1, 4) and "Traceback" not in done.stderr, done.stderr
    assert gated.gate("check")["decision"] == "STOP"


@pytest.mark.parametrize("used", [False, True])
def test_a_read_only_tree(gated, disk, used):
    project = gated.copy(disk.path / "project")
    if used:
        project.gate("check")
    project.break_the_cap()
    disk.remount("ro")
    for command in (("check",), ("eval",), *COMMANDS.values()):
        signal = project.gate(*command)
        assert signal["exit_code"] == 4 and "Read-only file system; make " in signal["summary"], command
    assert "Read-only" in project.cli("hook", "stop", "--host", "claude", input="{}").stdout
    disk.remount("rw")
    assert project.gate("check")["decision"] == "STOP"
