"""What keeping the last good tree and the ledger add to a gated run on a large tree, in CPU time.

Usage: python benchmarks/keeping.py [FILES [ROUNDS]]
"""

import resource
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from harness import FEES, Project

# Runs the gate, and prints the CPU time that its own thread spent in the two steps.
_TIMED = """
import sys, time
from pytest_baseline.cli import main
from pytest_baseline.gate import sealing
spent = []
def timed(step):
    def call(*arguments):
        began = time.thread_time()
        result = step(*arguments)
        spent.append(time.thread_time() - began)
        return result
    return call
sealing.keep, sealing.entered = timed(sealing.keep), timed(sealing.entered)
assert main() == 0 and len(spent) == 2
print(sum(spent))
"""


def cost(project, command):
    """Seconds in the two steps, and in the whole run with its children."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = project.run(sys.executable, "-c", _TIMED, command)
    assert done.returncode == 0, done.stdout + done.stderr
    return float(done.stdout.split()[-1]), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def edited(project):
    project.append(FEES, "# a remark\n")
    return cost(project, "eval")


def show(name, costs):
    own, whole = map(statistics.median, zip(*costs, strict=True))
    print(f"  {name}: {own * 1000:.0f} ms of {whole:.2f} s ({own / whole:.1%})", flush=True)


def main(files="50000", rounds="5"):
    with tempfile.TemporaryDirectory() as folder:
        project = Project.sample(Path(folder, "project"))
        for number in range(int(files)):
            project.write(f"data/{number // 100}/{number}.txt", f"row {number}\n" * 100)
        project.init()
        for history in ("Git", "no source control"):
            print(history)
            shutil.rmtree(project.root / ".baseline")
            show("first run", [cost(project, "eval")])
            show("unchanged", [cost(project, "eval") for _ in range(int(rounds))])
            show("one edit", [edited(project) for _ in range(int(rounds))])
            print(f"  stored: {(project.root / '.baseline/good.db').stat().st_size / 1e6:.1f} MB")
            shutil.rmtree(project.root / ".git", ignore_errors=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
