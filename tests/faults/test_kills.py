"""A small, seeded part of benchmarks/faults.py."""

import random
import signal
import subprocess
import sys
import time

import pytest
from killing import COMMANDS, Scene, survivors

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="children are found in /proc")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_killed_command_leaves_whole_files_and_can_be_repeated(gated, name):
    scene, chance = Scene(gated, name), random.Random(name)
    scene.kill_after(chance.uniform(0.5, 1) * scene.seconds, chance.choice([signal.SIGKILL, signal.SIGTERM]))
    scene.check()
    for step in chance.sample(range(1, 12), 2):
        assert scene.kill_at(step)
        scene.check()


def test_a_restore_that_was_cut_off_is_undone(gated):
    scene = Scene(gated, "restore")
    assert any(scene.kill_at(step) and scene.whole() not in (scene.old, scene.new) for step in range(6, 30))
    gated.gate("restore", "--undo")
    assert scene.whole() == scene.old


def test_a_daemon_that_a_test_started_ends_with_a_killed_gate(gated, tmp_path):
    started, mark = tmp_path / "started", str(tmp_path)
    gated.env |= {"KILLED_GATE": mark, "BASELINE_PROCESS_ID": "of an outer gate"}
    gated.write(
        "tests/test_daemon.py",
        "import subprocess, time\n\n\ndef test_daemon():\n"
        "    subprocess.Popen(['sleep', '60'], start_new_session=True)\n"
        f"    open({str(started)!r}, 'w').close()\n    time.sleep(60)\n",
    )
    with subprocess.Popen([sys.executable, "-m", "pytest_baseline", "eval"], cwd=gated.root, env=gated.env) as gate:
        while not started.exists() and gate.poll() is None:
            time.sleep(0.02)
        gate.kill()
    assert started.exists() and not survivors(mark)
