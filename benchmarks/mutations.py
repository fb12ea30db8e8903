"""Soundness of `check --affected`: random edits to code, constants and data, each also judged by a full run.

Usage: python benchmarks/mutations.py [SUITE:EDITS...] [--seed N]

An edit is missed when the full run fails and `--affected` does not. Edits after which the tests hang are left out.
"""

import argparse
import ast
import random
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections import Counter

from suites import BARE, GATE, Suite

PATIENCE = 8  # times the bare suite
MEMORY = 3 << 30
RECORD_SECONDS = 45 * 60  # the gate's own lasts an hour
SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}


def mutated(node):
    """The text of a slightly different expression, or None."""
    match node:
        case ast.Constant(value=bool(value)):
            return repr(not value)
        case ast.Constant(value=int(value)):
            return repr(value + 1)
        case ast.Constant(value=str(value)) if "\n" not in value:
            return repr(value + "x")
        case ast.BinOp(op=op) if type(op) in SWAPS:
            return f"({ast.unparse(ast.BinOp(node.left, SWAPS[type(op)](), node.right))})"
        case ast.BoolOp(op=op):
            return f"({ast.unparse(ast.BoolOp(SWAPS[type(op)](), node.values))})"
        case ast.Compare(ops=[op]):
            return f"({ast.unparse(ast.Compare(node.left, [SWAPS[type(op)]()], node.comparators))})"
    return None


def candidates(suite):
    """By kind: the file, the bytes to replace, and their replacement."""
    found = {"code": [], "constant": [], "data": []}
    for path in suite.sources():
        source = path.read_bytes()
        module, starts = ast.parse(source), [0, *(match.end() for match in re.finditer(b"\n", source))]
        functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
        in_bodies = {node for function in functions for each in function.body for node in ast.walk(each)}
        parts = [getattr(node, name, None) for node in ast.walk(module) for name in ("annotation", "returns")]
        parts += [node for node in ast.walk(module) if isinstance(node, ast.JoinedStr)]
        parts += [node.value for node in ast.walk(module) if isinstance(node, ast.Expr) and mutated(node.value)]
        inert = {node for part in parts if part for node in ast.walk(part)}
        for node in ast.walk(module):
            if node not in inert and (text := mutated(node)):
                span = starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
                found["code" if node in in_bodies else "constant"].append((path, *span, text.encode()))
    for name in suite.git("ls-files", "tests", suite.source).splitlines():
        if not name.endswith((".py", ".pyi", ".typed")):
            size = (suite.root / name).stat().st_size
            found["data"] += [(suite.root / name, place, place, b"x") for place in (0, size // 2, size)]
    return {kind: edits for kind, edits in found.items() if edits}


def learn(suite, folder):
    """Saves what both tools know of the unedited suite, so that each edit is judged alone. Counts its cases."""
    suite.forget()
    suite.run([*GATE, "check", "--affected"])
    cases = ran(suite.run(suite.testmon).stdout)
    suite.save_learnt(folder)
    return cases


def ran(output):
    """How many cases pytest's last line counts."""
    last = output.strip().rpartition("\n")[2]
    return sum(int(count) for count in re.findall(r"(\d+) (?:passed|failed|skipped|xfailed|errors?)\b", last))


def trial(suite, cases, timeout):
    """Whether a full run fails, whether `--affected` does, and the share of the cases that each tool chose."""
    signal = suite.gate("check", "--affected")
    if any("timed out" in row["message"] for row in signal["violations"]):
        raise subprocess.TimeoutExpired(GATE, timeout)
    assert signal["decision"], signal["summary"]
    chosen, log = signal["tiers"]["unit"]["affected"], suite.root / ".baseline/logs/unit-test.log"
    assert "no longer counts" not in chosen["everything"], chosen
    share = 1 if chosen["everything"] else ran(log.read_text()) / cases if chosen["tests"] else 0
    ours = signal["decision"] == "STOP"
    listed = suite.run([*suite.testmon, "--collect-only"], codes=None, timeout=timeout)
    theirs = len(re.findall(r"(?m)^\S+\.py::", listed.stdout)) / cases if listed.returncode in (0, 5) else 1
    # Only a pass has to be put to the full run. A failure there must repeat, since a busy machine causes some.
    fails = ours or all(suite.run([*BARE, "-x"], codes=None, timeout=timeout).returncode for _ in range(2))
    return fails, ours, (share, theirs)


def run(name, count, chance):
    suite = Suite.real(name).record()
    timeout = round(PATIENCE * suite.seconds(BARE))
    suite.record(tier=f"timeout = {timeout}")
    edits, tally, shares = candidates(suite), Counter(), {"gate": [], "testmon": []}
    weights = [{"code": 7, "constant": 2, "data": 1}[kind] for kind in edits]
    with tempfile.TemporaryDirectory() as folder:
        stale_at = 0
        for _ in range(count):
            if time.time() > stale_at:
                stale_at, cases = time.time() + RECORD_SECONDS, learn(suite, folder)
            suite.restore_learnt(folder)
            kind = chance.choices(list(edits), weights)[0]
            path, start, end, text = chance.choice(edits[kind])
            source = path.read_bytes()
            path.write_bytes(source[:start] + text + source[end:])
            where = f"{path.relative_to(suite.root)}:{source.count(10, 0, start) + 1} {text.decode()[:60]}"
            try:
                fails, caught, chosen = trial(suite, cases, timeout)
            except subprocess.TimeoutExpired:
                tally["hung"] += 1
                continue
            finally:
                path.write_bytes(source)
                for stale in path.parent.glob(f"__pycache__/{path.stem}.*"):
                    stale.unlink()
            tally.update([kind, *["failing"] * fails])
            for tool, share in zip(shares, chosen, strict=True):
                shares[tool].append(min(share, 1))
            if fails and not caught:
                tally["missed"] += 1
                print(f"missed: {name} {kind} {where}", flush=True)
    ran_share = [f"{tool} {statistics.mean(each):.0%} ({statistics.median(each):.0%})" for tool, each in shares.items()]
    print(f"{name}: {dict(tally)}; mean (median) share of tests run: {', '.join(ran_share)}", flush=True)
    return tally["missed"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=["jinja2:250", "click:45", "more-itertools:15"])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    plan = [entry.split(":") for entry in options.suites]
    raise SystemExit(any([run(name, int(count), random.Random(options.seed)) for name, count in plan]))  # noqa: C419
