"""Branches followed through sys.monitoring equal those of coverage.py's tracer, on generated control flow."""

import json
import random
import sys

import pytest

pytestmark = pytest.mark.skipif(not (3, 12) <= sys.version_info < (3, 14), reason="other versions use coverage.py")

HELPERS = """\
import contextlib


class Oops(Exception):
    pass


def risky(n):
    if n % 3 == 0:
        raise Oops


async def stream(n):
    for each in range(n % 3):
        yield each
    risky(n + 1)
"""
TESTS = """\
import asyncio
import contextlib

from generated import flow


def test_all():
    for name, function in vars(flow).items():
        for n in range(len(name) % 3, 9, 2) if name.startswith("f_") else ():
            with contextlib.suppress(flow.Oops):
                asyncio.run(function(n))
"""
COMPOUND = (
    ("if n % {k}:",),
    ("if n > {k}:", "elif n == 0:", "else:"),
    ("for _ in range(n % {k}):",),
    ("for _ in range(n % {k}):", "else:"),
    ("async for _ in stream(n + {k}):",),
    ("while (n := n - 2) > {k}:",),
    ("try:", "except Oops:"),
    ("try:", "except KeyError:", "else:"),
    ("with contextlib.suppress(Oops):",),
)


def block(chance, depth, looping):
    for _ in range(chance.randint(1, 2)):
        if depth and chance.random() < 0.7:
            for head in chance.choice(COMPOUND):
                yield head.format(k=chance.randint(2, 4))
                loop = looping or head.startswith(("for", "async", "while"))
                yield from (f"    {line}" for line in block(chance, depth - 1, loop))
        else:
            yield chance.choice(["n + 1", "risky(n)", "risky(n + 1)"])
    if chance.random() < 0.2:
        yield chance.choice(["return n", "raise Oops", *["break", "continue"] * looping])


@pytest.mark.parametrize("seed", range(3))
def test_branches_equal_those_of_the_c_tracer(project, seed):
    chance = random.Random(seed)
    bodies = ["\n    ".join(block(chance, 3, False)) for _ in range(30)]
    functions = [f"async def f_{'x' * index}(n):\n    {body}\n" for index, body in enumerate(bodies)]
    project.write("generated/__init__.py", "")
    project.write("generated/flow.py", "\n\n".join([HELPERS, *functions]))
    project.write("tests/test_flow.py", TESTS)
    project.write(".coveragerc", "[run]\nbranch = true\nsource = generated\n")
    project.protocol('[tiers.unit]\npytest = ["tests/test_flow.py"]')

    ours = project.gate("init")["tiers"]["unit"]["coverage"]

    assert project.run(sys.executable, "-m", "coverage", "run", "-m", "pytest", "tests/test_flow.py").returncode == 0
    theirs = json.loads(project.run(sys.executable, "-m", "coverage", "json", "-q", "-o", "-").stdout)["totals"]
    assert (ours["lines_covered"], ours["branches_covered"]) == (theirs["covered_lines"], theirs["covered_branches"])
    assert 0 < ours["branches_covered"] < ours["branches_valid"] == theirs["num_branches"]
