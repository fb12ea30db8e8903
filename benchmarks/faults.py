"""Kills the gate at random moments of `update`, `install` and `restore`, and before each step of the last two.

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


def at_random(scene, steps, kills, chance):
    """Half of them at any time, and half within milliseconds of a step, where the writing is."""
    tally = Counter()
    while tally["kills"] < kills:
        number = chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
        if tally["kills"] % 2:
            step, delay = chance.randint(1, steps), chance.uniform(0, 0.003)
            killed, moment = scene.kill_at(step, number, delay), f"{delay:.4f} s after step {step}"
        else:
            delay = chance.uniform(0, scene.seconds)
            killed, moment = scene.kill_after(delay, number), f"after {delay:.3f} s"
        if killed:
            checked(scene, f"{number.name} {moment}", tally)
    return tally


def main(kills="200", seed="1", *names):
    chance, faults, names = random.Random(int(seed)), 0, names or COMMANDS
    with tempfile.TemporaryDirectory() as folder:
        recorded = Project.sample(Path(folder, "recorded"))
        recorded.init()
        for name in names:
            scene, stepped = Scene(recorded.copy(Path(folder, name)), name), Counter()
            if name == "update":  # most of its many steps only clear the replay's scratch trees
                steps = next(step for step in itertools.count(100, 50) if not scene.kill_at(step))
            else:
                for steps in itertools.takewhile(scene.kill_at, itertools.count(1)):
                    checked(scene, f"step {steps}", stepped)
                print(f"{name}, before each step: {dict(stepped)}", flush=True)
            timed = at_random(scene, steps, int(kills) // len(names), chance)
            print(f"{name}, at random: {dict(timed)}", flush=True)
            faults += stepped["faults"] + timed["faults"]
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
