"""The inner loop beside pytest-testmon: the first run, an unchanged tree, and edits to one function at a time."""

import ast
import json
import random
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager

from suites import BARE, GATE, best, row

EDITS = 15
FLOOR = "bare pytest on the same tests"
AFFECTED = [*GATE, "check", "--affected"]


def inner_loop(suite, rounds):
    suite.record()
    bare = first(suite, rounds)
    unchanged(suite, rounds)
    with tempfile.TemporaryDirectory() as folder:
        suite.save_learnt(folder)
        edited(suite, folder, bare)


def first(suite, rounds):
    forgetting = {"testmon": ".testmondata*", "gate": ".baseline"}
    commands = {"bare": BARE, "testmon": suite.testmon, "gate": AFFECTED}
    took = best(suite, rounds, commands, before=lambda name: name in forgetting and suite.forget(forgetting[name]))
    bare = took["bare"]
    share = (took["gate"] - bare) / (took["testmon"] - bare)
    figures = f"{took['gate'] / bare:.2f}x bare; testmon {took['testmon'] / bare:.2f}x; {share:.0%} of its added time"
    row("first `check --affected`", suite.name, figures, "50% of the added time", share <= 0.5)
    return bare


def unchanged(suite, rounds):
    # One after the other, since each tool's own files are a change for the other to look into.
    took = best(suite, rounds + 1, {"testmon": suite.testmon}, codes=(0, 5))
    took |= best(suite, rounds + 3, {"gate": AFFECTED})
    ratio, target = took["testmon"] / took["gate"], 10 if suite.name == "networkx" else 4
    row("`check`, unchanged", suite.name, f"{ratio:.0f}x faster than testmon", f"{target}x", ratio >= target)


def edited(suite, learnt, bare):
    """Each way of asking gets the same edits, chosen at random."""
    found = {(path, (each.name, each.col_offset)) for path in suite.sources() for each in functions(path.read_text())}
    chosen = random.Random(1).sample(sorted(found), EDITS)

    def each_edit(asker):
        suite.git("checkout", ".")
        suite.restore_learnt(learnt)
        with asker(suite) as ask:
            ask()
            for number, (path, name) in enumerate(chosen):
                time.sleep(1)  # testmon and Python's bytecode go by the second
                touch_up(path, name, number)
                started = time.perf_counter()
                signal = ask()
                yield time.perf_counter() - started, signal

    theirs, times = [seconds for seconds, _ in each_edit(testmon)], {FLOOR: []}
    for how, asker in {"cold": cold, "`--watch`": watching, "MCP": serving}.items():
        for seconds, signal in each_edit(asker):
            assert signal["decision"] and not signal["cached"], signal["summary"]
            times.setdefault(how, []).append(seconds)
            if asker is cold:
                ran = signal["tiers"]["unit"]["affected"]
                # With no test chosen, pytest still has to start.
                same = [*BARE, *(ran["tests"] or ["--collect-only", "--ignore-glob=*"])]
                times[FLOOR].append(bare if ran["everything"] else suite.seconds(same, codes=(0, 1, 5)))
    for how, ours in times.items():
        ratio = statistics.median(peer / own for peer, own in zip(theirs, ours, strict=True))
        figures = f"median {ratio:.1f}x faster than testmon; {sum(theirs) / sum(ours):.1f}x over all edits"
        row(f"one function edited, {how}", suite.name, figures, "2x", ratio >= 2)


@contextmanager
def testmon(suite):
    yield lambda: suite.run(suite.testmon, codes=(0, 1, 5))


@contextmanager
def cold(suite):
    yield lambda: suite.gate("check", "--affected")


@contextmanager
def watching(suite):
    with running(suite, [*AFFECTED, "--watch", "--json"]) as watch:
        yield lambda: json.loads(watch.stdout.readline())


@contextmanager
def serving(suite):
    with running(suite, [*GATE, "mcp"]) as server:

        def call(method, **params):
            print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), file=server.stdin)
            return json.loads(server.stdout.readline())["result"]

        call("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "speed", "version": "1"})
        print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=server.stdin)
        yield lambda: call("tools/call", name="check", arguments={"affected": True})["structuredContent"]


@contextmanager
def running(suite, command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, cwd=suite.root, env=suite.env, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


def touch_up(path, name, number):
    """Puts a harmless statement before the last one of a function."""
    source = path.read_text()
    function = next(each for each in functions(source) if (each.name, each.col_offset) == name)
    lines, last = source.splitlines(keepends=True), function.body[-1]
    lines.insert(last.lineno - 1, f"{' ' * last.col_offset}_edit = {number}\n")
    path.write_text("".join(lines))


def functions(source):
    """Those whose last statement is real code on lines of its own."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Return | ast.If | ast.For | ast.Assign):
            yield from [node] * (node.body[-1].lineno > node.lineno)
