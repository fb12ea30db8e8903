"""Kills the gate at random moments of `update`, `install` and `restore`, and then before each step that they take.

Usage: python benchmarks/faults.py [KILLS [SEED [COMMAND...]]]
"""

import itertools
import random
import signal
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from harness import Project
from killing import COMMANDS, Scene


def checked(scene, moment, tally):
    tally["kills"] += 1
    try:
        left = scene.whole()
        tally["old" if left == scene.old else "new" if left == scene.new else "part way"] += 1
        scene.check()
    except AssertionError as error:
        tally["faults"] += 1
        print(f"{scene.name}, {moment}: {error}", flush=True)


def main(kills="200", seed="1", *names):
    chance, faults, names = random.Random(int(seed)), 0, names or COMMANDS
    with tempfile.TemporaryDirectory() as folder:
        recorded = Project.sample(Path(folder, "recorded"))
        recorded.init()
        for name in names:
            scene, timed, stepped = Scene(recorded.copy(Path(folder, name)), name), Counter(), Counter()
            while timed["kills"] < int(kills) // len(names):
                seconds = chance.uniform(0, scene.seconds)
                number = chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
                if scene.kill_after(seconds, number):
                    checked(scene, f"{number.name} after {seconds:.3f} s", timed)
            for step in itertools.takewhile(scene.kill_at, itertools.count(1)):
                checked(scene, f"step {step}", stepped)
            print(f"{name}: at random {dict(timed)}; before each step {dict(stepped)}", flush=True)
            faults += timed["faults"] + stepped["faults"]
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
