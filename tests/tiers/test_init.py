"""What `init` asks, and what it will not record."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from harness import BASELINE, PROTOCOL

from pytest_baseline.store import protocol_file

SKIPPED_INSIDE = '<testcase classname="a" name="case 0 > inner"><skipped/></testcase>'


def junit(*messages):
    """A case for each message; "" passes."""
    cases = (
        f'<testcase classname="a" name="case {n}">{message and f"<failure>{message}</failure>"}</testcase>'
        for n, message in enumerate(messages)
    )
    return f"<testsuite>{''.join(cases)}</testsuite>"


@pytest.fixture
def opaque(bare):
    """A package whose runner and bundler are not known ones."""
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    scripts = {"test": "mkdir -p out && cp a.xml b.xml out", "build": "mkdir -p dist && cp a.test.js dist"}
    bare.write("package.json", json.dumps({"scripts": scripts}))
    for name, content in {"a.test.js": "//", "a.xml": junit(""), "b.xml": junit("", "")}.items():
        bare.write(name, content)
    return bare


def test_a_dry_run_gives_the_proposal_and_the_questions_and_writes_nothing(opaque):
    before = sorted(os.listdir(opaque.root))
    signal = opaque.gate("init", "--dry-run")
    proposal = signal["proposal"]
    assert (signal["exit_code"], proposal["tiers"]["node"]["test"]) == (0, "npm run test")
    assert [question["key"] for question in proposal["questions"]] == ["test_report", "artifacts"]
    assert protocol_file.parse(proposal["protocol"].encode()).tiers["node"].build == "npm run build"
    assert sorted(os.listdir(opaque.root)) == before


def test_a_terminal_is_asked_again_after_a_bad_answer(opaque):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    os.write(ours, b"out/a.xml, out/b.xml\n/srv/site\ndist/\n")
    command = [sys.executable, "-m", "pytest_baseline", "init"]
    done = subprocess.run(command, cwd=opaque.root, env=opaque.env, stdin=theirs, stdout=theirs, timeout=60)
    os.close(theirs)
    shown = os.read(ours, 4096).decode()
    os.close(ours)
    assert done.returncode == 0 and "leads out of the project" in shown
    tier = protocol_file.parse(opaque.read(PROTOCOL).encode()).tiers["node"]
    assert (tier.test_report, tier.artifacts) == (("out/a.xml", "out/b.xml"), ("dist",))


def test_without_a_terminal_the_questions_are_notes(opaque):
    signal = opaque.gate("init")
    assert signal["updated"] and any("Which folder" in note for note in signal["notes"])


@pytest.mark.parametrize(
    ("report", "recorded"),
    [
        (junit("1 is not 2"), True),
        (junit("1 is not 2", "3 is not 4", "no total", ""), True),
        (junit("no font", "no font", "no font", "", "", ""), True),
        (junit("connection refused", "connection refused", "connection refused", ""), False),
        ('<testsuite><testcase name="a.test.js"><failure>no module pg</failure></testcase></testsuite>', False),
        (junit("refused").replace("case 0", "&quot;before all&quot; hook for x"), False),
        (junit("refused").replace("</testsuite>", 2 * SKIPPED_INSIDE + "</testsuite>"), False),
    ],
    ids=["one", "several causes", "half", "one cause", "file", "mocha", "vitest"],
)
def test_failures_are_recorded_unless_they_are_wholesale(bare, report, recorded):
    bare.write("sample", report)
    bare.write("a.test.js", "")
    bare.protocol('[tiers.web]\ntest = "cp sample out/junit.xml; exit 1"\ntest_report = "out/junit.xml"')
    assert bare.gate("init")["exit_code"] == (0 if recorded else 4)
    assert (bare.root / BASELINE).exists() == recorded


def test_a_failing_linter_without_a_report_is_refused_with_the_way_out(bare):
    bare.protocol('[tiers.style]\nlint = "echo line too long; exit 1"')
    signal = bare.gate("init")
    assert signal["exit_code"] == 4 and "line too long" in signal["summary"] and "lint_report" in signal["summary"]


def test_a_failing_command_without_a_report_is_recorded_with_a_caution(bare):
    bare.protocol('[tiers.docs]\ntest = "exit 1"')
    assert "catches nothing until it passes" in bare.init()["notes"][0]


def test_a_missing_toolchain_is_the_stated_cause(bare):
    bare.write("package.json", json.dumps({"scripts": {"build": "vite build"}, "dependencies": {"vite": "*"}}))
    signal = bare.gate("init")
    assert signal["exit_code"] == 4 and "not installed" in signal["summary"]
