"""Compares reading a large JUnit file with junitparser: CPU time as a ratio, and peak memory.

Usage: python benchmarks/junit.py [MEGABYTES [ROUNDS]]   (needs junitparser; Linux)
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

OURS = """
from pytest_baseline.formats import read_tests
counts = read_tests([path], base=path.parent, succeeded=False).counts
total, failed = counts.total, counts.failed
"""
# The least that a gate needs of each case: its identity, outcome and time. None of it is kept.
THEIRS = """
from junitparser import Failure, JUnitXml
total = failed = 0
for suite in JUnitXml.fromfile(str(path)):
    for case in suite:
        case.classname, case.name, case.time
        total += 1
        failed += any(isinstance(result, Failure) for result in case.result)
"""
MEASURE = """
import resource, sys
from pathlib import Path
path = Path(sys.argv[1])
{}
usage = resource.getrusage(resource.RUSAGE_SELF)
print(total, failed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
"""
# name: suite's name, cases in a suite, share that fails, lines of output in each case
SHAPES = {
    "pytest, bare cases": ("pytest", sys.maxsize, 0.0, 0),
    "small suites, 5% failing": ("com.shop.CartTest", 50, 0.05, 0),
    "captured output, 5% failing": ("com.shop.CartTest", 50, 0.05, 15),
}


def write(path, size, suite, suite_size, failing, output_lines):
    chance = random.Random(0)
    failure = '<failure message="expected 3 to be 4">' + "  at Cart.total(Cart.java:12)\n" * 20 + "</failure>"
    output = "<system-out>" + "INFO priced the cart &amp; saved it\n" * output_lines + "</system-out>"
    with path.open("w") as file:
        written, number = file.write(f'<testsuites><testsuite name="{suite}">'), 0
        while written < size:
            number += 1
            body = (failure if chance.random() < failing else "") + (output if output_lines else "")
            case = f'<testcase classname="tests.test_cart_{number // 50}" name="test_total_{number}"'
            case += f' time="{chance.random():.3f}"' + (f">{body}</testcase>\n" if body else "/>\n")
            written += file.write(case if number % suite_size else f'{case}</testsuite><testsuite name="{suite}">')
        file.write("</testsuite></testsuites>")


def measure(code, path):
    output = subprocess.check_output([sys.executable, "-c", MEASURE.format(code), path], text=True)
    total, failed, cpu, memory = output.split()
    return float(cpu), float(memory), (int(total), int(failed))


def main(megabytes=100, rounds=3):
    print("| Shape | Cases | CPU s | junitparser CPU s | Ratio | Peak MB | junitparser peak MB |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "junit.xml")
        for name, shape in SHAPES.items():
            write(path, megabytes * 1_000_000, *shape)
            runs = [(measure(OURS, path), measure(THEIRS, path)) for _ in range(rounds)]
            (cpu, memory, counts), (their_cpu, their_memory, their_counts) = map(min, zip(*runs, strict=True))
            assert counts == their_counts, (counts, their_counts)
            times = f"{cpu:.1f} | {their_cpu:.1f} | {cpu / their_cpu:.2f}"
            print(f"| {name} | {counts[0]:,} | {times} | {memory:.0f} | {their_memory:.0f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
