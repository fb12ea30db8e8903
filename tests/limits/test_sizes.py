"""What is too large, or has no end, is refused before it is read."""

import json
import os
import sys

import pytest
from harness import BASELINE, FEE_TESTS, FEES, PROTOCOL, findings
from limits import samples

from pytest_baseline.agents.hooks import MOST_INPUT
from pytest_baseline.formats import report
from pytest_baseline.measure import logs, process
from pytest_baseline.model.errors import GateError

posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes and devices as files")
FILES = {
    PROTOCOL: ("eval",),
    BASELINE: ("eval",),
    "testing-accepted/a.toml": ("eval",),
    "out/saved.json": ("eval", "--from", "out/saved.json"),
    ".claude/settings.json": ("install", "--host", "claude"),
    ".agents/pytest-baseline/installed.json": ("uninstall",),
}


@pytest.mark.parametrize("name", FILES)
def test_a_huge_file_is_refused(gated, name):
    gated.write(name, "")
    os.truncate(gated.root / name, 501_000_000)
    signal = gated.gate(*FILES[name])
    assert signal["exit_code"] == 4 and f"{os.path.basename(name)} is over the limit" in signal["summary"]


@posix
@pytest.mark.parametrize("name", FILES)
def test_a_pipe_is_not_waited_for(gated, name):
    gated.write(name, "")
    gated.delete(name)
    os.mkfifo(gated.root / name)
    signal = gated.gate(*FILES[name])
    assert signal["exit_code"] == 4 and "is no regular file" in signal["summary"]


@posix
@pytest.mark.parametrize("make", ["mkfifo", "ln -s /dev/zero"])
def test_a_pipe_or_a_device_is_no_report(project, make):
    project.protocol(f'[tiers.app]\ntest = "{make} out/report"\ntest_report = "out/report"')
    signal = project.gate("init")
    assert not signal["updated"] and "did not write out/report" in signal["summary"]
    with pytest.raises(GateError, match="no regular file"):
        samples.tests(project.root / "out/report")


def test_xml_is_not_held_without_end(save, monkeypatch):
    monkeypatch.setattr(report, "MAX_DOCUMENT_BYTES", 200_000)
    assert samples.tests(save("<testsuite>" + "<testcase/>" * 30_000 + "</testsuite>"))[0].passed == 30_000
    with pytest.raises(GateError, match="without a whole <testcase>"):
        samples.tests(save("<testsuite>" + "<other/>" * 30_000 + "</testsuite>"))


def test_a_command_that_prints_without_end_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "MOST_OUTPUT", 1_000_000)
    command = [sys.executable, "-c", "import time\nwhile True: print('a' * 99_999); time.sleep(0.01)"]
    with process.Process(command, tmp_path, os.environ, tmp_path / "log") as running:
        assert running.wait(timeout=120).stopped == "was ended for printing more than 1 MB"


@pytest.mark.parametrize("piece", [1, 7, 16, 50])
def test_a_long_line_is_masked_piece_by_piece(save, monkeypatch, piece):
    monkeypatch.setattr(logs, "PIECE_BYTES", piece)
    log = save("".join(f"{'.' * gap}sesame-street{'.' * gap}sesame" for gap in range(1, 30)))
    logs.mask(log, {"A_TOKEN": "sesame", "B_TOKEN": "sesame-street"})
    assert log.read_text() == "".join(f"{'.' * gap}***" * 2 for gap in range(1, 30))


def test_a_huge_changed_python_file_is_refused(gated):
    gated.write("data.py", "#" * 10_000_001)
    signal = gated.gate("eval")
    assert signal["exit_code"] == 4 and "data.py is over the limit of 10 MB" in signal["summary"]


def test_an_edit_in_a_test_that_is_too_deep_to_read_is_no_pass(gated):
    branches = "".join(f"    elif n == {index}:\n        pass\n" for index in range(1, 600))
    gated.append(FEE_TESTS, f"\ndef test_deep(n=-1):\n    if n == 0:\n        pass\n{branches}    assert n < 0\n")
    gated.commit()
    gated.replace(FEE_TESTS, "    assert n < 0\n", "")
    assert findings(gated.gate("eval")) == [("test_weakened", f"{FEE_TESTS}::test_deep")]


def test_a_test_file_that_is_too_deep_to_replay_is_no_pass(gated):
    gated.append(FEE_TESTS, f"\nif {' + '.join('1' * 600)}:\n    pass\n")
    gated.commit()
    for name in (FEES, FEE_TESTS):
        gated.replace(name, "late_fee", "overdue_fee")
    [finding] = gated.gate("check", "--affected")["violations"]
    assert finding["metric"] == "not_measured" and "nested too deeply" in finding["message"]


def test_an_error_does_not_repeat_a_long_input(gated):
    gated.protocol(f"[tiers.unit]\n{'a' * 9000} = 1")
    summary = gated.gate("eval")["summary"]
    assert len(summary) <= 2000 and summary.startswith(f"{PROTOCOL}:5: unknown key") and "the keys are" in summary


def test_a_hook_says_that_its_input_was_too_large(gated):
    done = gated.cli("hook", "stop", "--host", "claude", input=" " * (MOST_INPUT + 1))
    assert done.returncode == 0 and "over the limit of 50 MB" in json.loads(done.stdout)["systemMessage"]


@pytest.mark.parametrize(
    "payload", ["[" * 99_999, '{"tool_name": "bash", "tool_input": "{ ls; }"}'], ids=["deep", "text"]
)
def test_a_hook_answers_odd_input(gated, payload):
    done = gated.cli("hook", "tool", "--host", "claude", input=payload)
    assert (done.returncode, done.stderr, json.loads(done.stdout)) == (0, "", {})
