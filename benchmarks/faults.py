"""Kills the gate at random moments of `update`, `install` and `restore`, and before each step of their writing.

Usage: python benchmarks/faults.py [KILLS [SEED [COMMAND...]]]
"""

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
    tally["inside a write"] += scene.was_writing()
    try:
        left = scene.whole()
        tally["old" if left == scene.old else "new" if left == scene.new else "part way"] += 1
        scene.check()
    except AssertionError as error:
        tally["faults"] += 1
        print(f"{scene.name}, {moment}: {error!r}", flush=True)


def at_random(scene, kills, chance):
    """One in five at any time, and the others within a millisecond of a step."""
    tally = Counter()
    while tally["kills"] < kills:
        number = chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
        if tally["kills"] % 5:
            step, delay = chance.randint(1, len(scene.steps)), chance.uniform(0, 0.001)
            killed, moment = scene.kill_at(step, number, delay), f"{delay:.4f} s after step {step}"
        else:
            delay = chance.uniform(0, scene.seconds)
            killed, moment = scene.kill_after(delay, number), f"after {delay:.3f} s"
        if killed:
            checked(scene, f"{number.name} {moment}", tally)
    return tally


def main(kills="200", seed="1", *names):
    chance, failed, names = random.Random(int(seed)), False, names or COMMANDS
    with tempfile.TemporaryDirectory() as folder:
        recorded = Project.sample(Path(folder, "recorded"))
        recorded.init()
        for name in names:
            scene, stepped = Scene(recorded.copy(Path(folder, name)), name), Counter()
            for step in filter(scene.kill_at, range(1, len(scene.steps) + 1)):
                checked(scene, f"step {step}", stepped)
            print(f"{name}, before each step: {dict(stepped)}", flush=True)
            timed = at_random(scene, int(kills) // len(names), chance)
            print(f"{name}, at random: {dict(timed)}", flush=True)
            both = stepped + timed
            if missed := [kind for kind in ("old", "inside a write", "new") if not both[kind]]:
                print(f"{name}: the trial shows too little, since no kill counts as {' or '.join(missed)}")
            failed |= bool(both["faults"] or missed)
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
