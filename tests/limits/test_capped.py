"""Past each limit, the whole command refuses with little memory and time. benchmarks/memory.py reads at the limits."""

import json
import os
import sys

import pytest
from harness import BASELINE, PROTOCOL, findings
from limits.capped import MB, capped, fill

from pytest_baseline.analysis import syntax
from pytest_baseline.analysis.lexing import has_more_tokens

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")

GATE = "from pytest_baseline.cli import main\nraise SystemExit(main())"
SMALL_ROOM = f"from pytest_baseline.formats import room\nroom.MOST_BYTES = 20_000_000\n{GATE}"
EVAL, FROM = ("eval",), ("eval", "--from", "out/saved.json")
CLAUDE, CODEX = ("install", "--host", "claude"), ("install", "--host", "codex")
CTRF = '{"results": {"tests": ['


def gate(project, *args, program=GATE):
    project.env["MALLOC_ARENA_MAX"] = "1"  # else glibc sets 64 MB aside for each thread
    done = capped(project, sys.executable, "-c", program, *args, "--json", memory=400 * MB, seconds=20)
    assert done.code in (1, 4, 10) and "Traceback" not in done.output, done
    return json.loads(done.output)


def report(project, key, *parts, program=GATE, size=None, **amount):
    """What the gate says of a report, which a command moves into place."""
    fill(project.root / "made", *parts, **amount)
    if size:
        os.truncate(project.root / "made", size)
    project.write(".gitignore", "made\nout/\n")
    project.protocol(f'[tiers.app]\ntest = "mv made out/report"\n{key} = "out/report"')
    signal = gate(project, "init", program=program)
    assert not signal["updated"]
    return signal["summary"]


@pytest.mark.parametrize(
    ("name", "limit", "command"),
    [
        (PROTOCOL, 1, EVAL),
        ("testing-accepted/a.toml", 1, EVAL),
        ("task.toml", 1, ("task", "start", "--from", "task.toml")),
        (BASELINE, 200, EVAL),
        ("out/saved.json", 200, FROM),
        (".claude/settings.json", 100, CLAUDE),
        ("data.py", 10, EVAL),
    ],
)
def test_one_byte_too_many(gated, name, limit, command):
    gated.write(name, "")
    os.truncate(gated.root / name, limit * MB + 1)
    assert f"{os.path.basename(name)} is over the limit of {limit} MB" in gate(gated, *command)["summary"]


@pytest.mark.parametrize(
    ("name", "item", "count", "command", "said"),
    [
        (BASELINE, "<a/>", 16_000_001, EVAL, "limit of 16,000,000 tags and attributes"),
        ("out/saved.json", "{},", 5_000_001, FROM, "more than 10,000,000 commas"),
        (".claude/settings.json", "{},", 500_001, CLAUDE, "more than 1,000,000 commas"),
        (".codex/config.toml", "[k@.a.a]\n", 125_001, CODEX, "limit of 2 MB"),
        ("data.py", "a\n", 500_001, EVAL, "limit of 1,000,000 tokens"),
    ],
    ids=["baseline", "snapshot", "json settings", "toml settings", "python"],
)
def test_a_file_that_is_too_dense(gated, name, item, count, command, said):
    if command == CODEX:
        pytest.importorskip("mcp")  # only its server is entered in that file
    fill(gated.root / name, "", item, "", count=count)
    signal = gate(gated, *command)
    assert signal["exit_code"] == 4 and said in signal["summary"]


@pytest.mark.parametrize(
    ("head", "item", "count", "size", "said"),
    [
        ("<testsuite>", " ", 1, 1000 * MB + 1, "larger than 1000 MB"),
        (CTRF, " ", 1, 200 * MB + 1, "larger than 200 MB"),
        (CTRF, "{},", 5_000_000, None, "more than 10,000,000 commas"),
        ("1..1\nok 1 - ", "a", 20 * MB, None, "a line of more than 20 MB"),
    ],
    ids=["size", "json size", "json values", "line"],
)
def test_a_report_past_a_limit(project, head, item, count, size, said):
    assert said in report(project, "test_report", head, item, "", count=count, size=size)


@pytest.mark.parametrize(
    ("key", "head", "item", "count"),
    [
        ("test_report", "<testsuite>", "<a/>b", 5_000_000),
        ("test_report", "<testsuite>", f'<testcase name="@{"a" * 500}"/>', 150_000),
        ("coverage_report", "", "SF:@.js\nDA:1,1\nend_of_record\n", 300_000),
        ("coverage_report", "mode: set\n", "@.go:1.1,20.1 1 1\n", 300_000),
    ],
    ids=["open xml", "junit", "lcov", "go"],
)
def test_a_streamed_report_that_outgrows_its_room(project, key, head, item, count):
    assert "needs more than 20 MB of memory" in report(project, key, head, item, "", count=count, program=SMALL_ROOM)


def test_a_hooks_input(gated):
    gated.write("out/payload", "")
    os.truncate(gated.root / "out/payload", 2000 * MB)
    hook = (sys.executable, "-c", GATE, "hook", "stop", "--host", "claude")
    done = capped(gated, *hook, stdin="out/payload", memory=400 * MB, seconds=20)
    assert done.code == 0 and "over the limit of 50 MB" in done.output


def test_a_baseline_that_does_not_fit_is_not_called_damaged(gated):
    gated.replace(BASELINE, "<Metadata>", "<a/>" * 5_000_000 + "<Metadata>")
    assert "ran out of memory" in gate(gated, "eval")["summary"]


def test_source_that_does_not_fit_is_not_passed_over(gated):
    gated.write("tools/data.py", "a\n" * 499_000)
    signal = gate(gated, "eval")
    assert "ran out of memory" in signal["summary"], findings(signal)


def test_source_that_overflows_the_parser_is_unreadable():
    assert syntax.parse(b"-" * 20_000 + b"1") is None


@pytest.mark.parametrize(
    ("source", "dense"),
    [
        (b'a = """' + b"word, 'b' " * 99 + b'"""', False),
        (b"a = b'" + b"\\', " * 99 + b"'", False),
        (b"# " + b"word " * 99 + b"\n" * 99, False),
        (b"# it's\n" + b"a," * 99, True),
        (b'f"{' + b"a," * 99 + b'}"', True),
    ],
)
def test_only_code_counts_as_tokens(source, dense):
    assert has_more_tokens(source, 50) == dense
