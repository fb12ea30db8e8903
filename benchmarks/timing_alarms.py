"""How often the timing rule cries wolf under CPU load, and how often it catches a 10 s suite made twice as slow.

The baseline is recorded first. Then copies of the project are judged at once, beside a process that keeps a core
busy in random bursts. In the quiet runs a comment is added, since a tree with no change at all never gets an alarm.
"""

import copy
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import generated
from suites import Suite, row

# With fewer copies at once, the load may not slow the runs of a comment enough to make them suspects.
TRIALS = (
    ("a comment added", "EFFORT = 1  # as ever", 40, 8, "no alarm", (0,)),
    ("twice the work", "EFFORT = 2", 20, 4, "19 alarms", (19, 20)),
)
BURSTS = """\
import random, time
while True:
    end = time.monotonic() + random.uniform(1, 15)
    while time.monotonic() < end:
        pass
    time.sleep(random.uniform(1, 15))
"""


def sums_a_second():
    started = time.process_time()
    sum(range(20_000_000))
    return 20_000_000 / (time.process_time() - started)


def judged(suite, number, old, new):
    """Whether there is an alarm, and whether the run took long enough to be a suspect."""
    clone = copy.copy(suite)
    clone.root = suite.root.with_name(f"{suite.name}-{number}")
    shutil.copytree(suite.root, clone.root, ignore=shutil.ignore_patterns("__pycache__", ".baseline"))
    try:
        source = clone.root / "app/work.py"
        source.write_text(source.read_text().replace(old, new))
        signal = clone.gate("check")
    finally:
        shutil.rmtree(clone.root)
    assert signal["status"] == "PASS", signal["summary"]
    noted = any("slower" in note or "took" in note for note in signal["notes"])
    return any(row["metric"] == "duration" for row in signal["violations"]), noted


def alarms(rounds):
    suite = Suite.generated("timed", generated.timed(10, sums_a_second())).record()
    with subprocess.Popen([sys.executable, "-c", BURSTS]) as load:
        try:
            for change, new, runs, at_once, target, wanted in TRIALS:
                with ThreadPoolExecutor(at_once) as pool:
                    results = list(pool.map(lambda n, new=new: judged(suite, n, "EFFORT = 1", new), range(runs)))
                count, cleared = map(sum, zip(*results, strict=True))
                figures = f"{count} alarms in {runs} runs; {cleared} suspicions were cleared"
                row(f"timing, {change}", "10 s, under load", figures, target, count in wanted)
        finally:
            load.kill()
