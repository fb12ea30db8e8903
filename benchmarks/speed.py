"""Times the gate beside bare pytest, pytest-cov and pytest-testmon, and prints each ratio with its target.

Usage: python benchmarks/speed.py [JOB...] [--suites NAME...] [--rounds N]   (Linux; use a quiet machine)

Commands take turns, and wall time counts. The Python that runs this is the one that is measured.
"""

import argparse
import math
import sys
import time

import generated
from edits import inner_loop, touch_up
from suites import BARE, COV, GATE, IN_PYTEST, PYTHON, REAL, ROOT, WORK, XDIST, Suite, beside_bare, best, row
from timing_alarms import alarms

SHORT = "jinja2"  # a second or so on a fast machine
# Prints the judge's own CPU seconds, those of them that overlap the tests, and its peak kilobytes.
METERED = """\
import resource, sys, time
from pytest_baseline.cli import main
from pytest_baseline.measure.process import Process

def wait(*arguments, waiting=Process.wait):
    spent.append(-time.process_time())
    ended = waiting(*arguments)
    spent.append(time.process_time())
    return ended

spent, Process.wait = [], wait
main(sys.argv[1:])
print(time.process_time(), sum(spent), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def full(suite, rounds, *, branch=False, workers=()):
    """`eval` through both interfaces, beside bare pytest and `--cov`."""
    suite.record(branch=branch, pytest=workers)
    bare = {"bare": [*BARE, *workers]}
    ours = {"eval": [*GATE, "eval"], **bare, "--baseline-eval": [*IN_PYTEST, "--baseline-eval"]}
    peers = {**bare, "cov": [*COV, *workers]}
    if sys.version_info < (3, 12):  # both use the same tracer, so what differs is the work around it
        peers["report"] = [*COV[:-1], *workers]
    seconds, ratios = beside_bare(suite, rounds, ours)
    _, theirs = beside_bare(suite, math.ceil(rounds / 3), peers)
    for name, ratio in ratios.items():
        share = (ratio - 1) / (theirs["cov"] - 1)
        if branch or sys.version_info < (3, 12):
            target, holds = "50% of the added time", share <= 0.5
        elif suite.name == SHORT:
            target, holds = "1.1x, or 25% of the added time", ratio <= 1.1 or share <= 0.25
        else:
            target, holds = "1.1x", ratio <= 1.1
        job = f"`{name}`, {'branches' if branch else 'lines'}{', xdist' * bool(workers)}"
        figures = f"{ratio:.2f}x bare; --cov {theirs['cov']:.2f}x; {share:.0%} of its added time"
        figures += f"; --cov with its report {theirs['report']:.2f}x" if "report" in theirs else ""
        row(job, f"{suite.name} ({seconds:.1f} s)", figures, target, holds)


def files(rounds):
    suite = Suite.generated("files", generated.files(50_000)).record()
    time.sleep(2)  # git reads the files that are as young as its index
    took = best(suite, rounds + 5, {"git": ["git", "status", "--short"], "gate": [*GATE, "check"]})
    ratio = took["gate"] / took["git"]
    row("`check`, unchanged", "50,000 files", f"{ratio:.1f}x `git status`", "5x", ratio < 5)


def scale(rounds):
    for count in (1_000, 10_000, 100_000):
        suite = Suite.generated(f"tests-{count}", generated.tests(count)).record()
        suite.gate("check", "--affected")
        touch_up(suite.root / "app/part_0.py", ("step_0", 0), 0)
        metered(suite, count, "check", "--affected")
        (suite.root / "tests/test_new.py").write_text("def test_new():\n    assert len('new') == 3\n")
        metered(suite, count, "update", "--reason=A new test")


def metered(suite, count, *command):
    output = suite.run([PYTHON, "-c", METERED, *command]).stdout
    seconds, overlapping, kilobytes = map(float, output.split()[-3:])
    own, megabytes = seconds - overlapping, kilobytes / 1024
    figures = f"the judge takes {megabytes:.0f} MB and {own:.2f} s of CPU, and {overlapping:.2f} s beside the tests"
    row(f"`{command[0]}` after an edit", f"{count:,} tests", figures, "2 s, 300 MB", own < 2 and megabytes < 300)


def unused(rounds):
    """Two virtualenvs that differ in the gate alone, installed from its wheel."""
    suite, commands = Suite.generated("tests-10", generated.tests(10)), {}
    del suite.env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
    for name in ("with", "without"):
        python = WORK / name / "bin/python"
        suite.run([sys.executable, "-m", "venv", "--clear", WORK / name])
        suite.run([python, "-m", "pip", "install", ROOT])
        commands[name] = [python, "-m", "pytest", "-q"]
    suite.run([python, "-m", "pip", "uninstall", "--yes", "pytest-baseline"])
    took = best(suite, rounds * 20, commands)
    added = (took["with"] - took["without"]) * 1000
    row("installed, unused", "10 tests", f"{took['with'] / took['without']:.2f}x; {added:.1f} ms", "5 ms", added <= 5)


PER_SUITE = {
    "lines": full,
    "branches": lambda suite, rounds: full(suite, rounds, branch=True),
    "xdist": lambda suite, rounds: full(suite, rounds, workers=XDIST),
    "affected": inner_loop,
}
ONCE = {"files": files, "scale": scale, "unused": unused, "alarms": alarms}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"of {', '.join([*PER_SUITE, *ONCE])}; all by default")
    parser.add_argument("--suites", nargs="+", choices=list(REAL), default=list(REAL))
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print("| Job | Suite | Measured | Target | Holds |\n|---|---|---|---|---|")
    for job in options.jobs or [*PER_SUITE, *ONCE]:
        if job in ONCE:
            ONCE[job](options.rounds)
        for name in options.suites if job not in ONCE else ():
            PER_SUITE[job](Suite.real(name), options.rounds)
