"""Every way in which pytest can report a test, with and without the plugins that projects use."""

import os
import re
import signal as signals
import subprocess
import sys
import time

import pytest
from harness import BASELINE, CONFTEST, FEE_TESTS, FEES, findings

CAP = f"{FEE_TESTS}::test_fee_is_capped"
KINDS = '''\
"""
>>> 1 + 1
3
"""
import unittest
import pytest

@pytest.fixture
def no_setup():
    raise OSError("down")

@pytest.fixture
def no_teardown():
    yield
    raise OSError("stuck")

def test_setup(no_setup): pass
def test_teardown(no_teardown): pass

@pytest.mark.xfail
def test_xfail(): assert False

@pytest.mark.xfail
def test_xpass(): pass

@pytest.mark.xfail(strict=True)
def test_strict(): pass

def test_skip(): pytest.skip("later")

class TestSizes(unittest.TestCase):
    def test_each(self):
        for size in range(3):
            with self.subTest(size=size):
                assert size not in BAD

BAD = [1]
'''


def use(project, *plugins):
    for plugin in plugins:
        pytest.importorskip(plugin)
        project.env["PYTEST_PLUGINS"] += f",{plugin}"


def test_counts_equal_pytests_and_failures_are_known_by_identity(project):
    project.append("pyproject.toml", 'addopts = "--doctest-modules"\n')
    project.write("tests/test_kinds.py", KINDS)
    project.write("tests/test_broken.py", "import absent\n")
    summary = project.pytest("--continue-on-collection-errors").stdout.splitlines()[-1]
    theirs = {word: int(count) for count, word in re.findall(r"(\d+) (\w+)", summary)}
    [tier] = project.init()["tiers"].values()
    assert [tier["tests"][kind] for kind in ("passed", "failed", "skipped", "errors")] == [
        theirs["passed"] + theirs["xpassed"],
        theirs["failed"],
        theirs["skipped"] + theirs["xfailed"],
        theirs["errors"],
    ]
    signal = project.gate("eval")
    assert (signal["decision"], signal["status"], signal["updated"]) == ("PROCEED", "PASS", False)


@pytest.mark.skipif(pytest.version_tuple < (9,), reason="pytest 8 has no subtests of its own")
def test_a_known_subtest_does_not_cover_for_another(project):
    project.write("tests/test_kinds.py", KINDS)
    project.init()
    project.replace("tests/test_kinds.py", "BAD = [1]", "BAD = [2]")
    assert ("test_failed", "tests/test_kinds.py::TestSizes::test_each (subtest size=2)") in findings(
        project.gate("eval")
    )


def test_workers_and_random_order_change_nothing(gated):
    pytest.importorskip("xdist")
    pytest.importorskip("pytest_randomly")
    gated.use_plugins()
    recorded = gated.read(BASELINE)
    signal = gated.gate_in_pytest("--baseline-eval", "-n", "2", "-p", "no:cacheprovider")
    [tier] = signal["tiers"].values()
    assert (signal["decision"], gated.read(BASELINE)) == ("PROCEED", recorded)
    assert (tier["tests"], tier["coverage"]) == (tier["baseline"]["tests"], tier["baseline"]["coverage"])


def test_a_crashed_worker_is_stop(gated):
    use(gated, "xdist.plugin")
    gated.replace(FEES, "return 20", "__import__('os')._exit(0)")
    signal = gated.gate_in_pytest("--baseline-eval", "-n", "1", "--max-worker-restart=0")
    assert (signal["decision"], signal["complete"]) == ("STOP", False)


def test_a_pass_on_the_projects_rerun_counts_once_and_is_noted(gated):
    use(gated, "pytest_rerunfailures")
    gated.write(
        "tests/test_retry.py",
        "import pytest\ntries = []\n\n@pytest.mark.flaky(reruns=2)\ndef test_retry():\n"
        "    tries.append(1)\n    assert len(tries) > 1\n",
    )
    signal = gated.gate("check")
    [tier] = signal["tiers"].values()
    assert (signal["decision"], tier["tests"]["total"]) == ("PROCEED", tier["baseline"]["tests"]["total"] + 1)
    assert any("flaky" in note and "test_retry" in note for note in signal["notes"])


@pytest.mark.parametrize(
    "args", [["-k", "grace"], ["-kgrace"], [FEE_TESTS], [CAP], ["--deselect", CAP], ["--ignore", FEE_TESTS], ["--lf"]]
)
def test_a_narrowed_run_is_one_finding(gated, args):
    signal = gated.gate_in_pytest("--baseline-eval", *args)
    assert (findings(signal), signal["updated"]) == ([("partial_run", "command line")], False)


def test_collecting_only_is_no_pass(gated):
    assert gated.gate_in_pytest("--baseline-eval", "--collect-only")["exit_code"] != 0


def test_stopping_at_a_failure_names_it_and_misses_nothing(gated):
    gated.break_the_cap()
    signal = gated.gate_in_pytest("--baseline-eval", "-x")
    assert findings(signal) == [("test_failed", CAP), ("partial_run", "command line")]


def test_pdb_gets_the_keyboard(gated):
    gated.break_the_cap()
    done = gated.pytest("--baseline-eval", "--pdb", input="p 6 * 7 * 1000\nc\n")
    assert "42000" in done.stdout
    assert (done.returncode, "1 new failure" in done.stdout) == (1, True)


def test_pytest_main_returns_the_decision_each_time(gated):
    script = "import pytest; print('codes', [int(pytest.main(['--baseline-eval', *a])) for a in ([], ['-k', 'grace'])])"
    assert "codes [0, 10]" in gated.run(sys.executable, "-c", script).stdout


def test_a_hook_that_resets_the_exit_status_hides_nothing(gated):
    gated.break_the_cap()
    gated.append(CONFTEST, "\ndef pytest_sessionfinish(session):\n    session.exitstatus = 0\n")
    assert findings(gated.gate_in_pytest("--baseline-eval")) == [("test_failed", CAP)]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    "command", ["pytest_baseline update --reason why", "pytest --baseline-update --baseline-reason why"]
)
def test_ctrl_c_stops_the_tests_and_writes_nothing(gated, tmp_path, command):
    pid = tmp_path / "pid"
    gated.write(
        "tests/test_slow.py",
        f"import os, pathlib, time\n\ndef test_slow():\n    pathlib.Path({str(pid)!r}).write_text(str(os.getpid()))\n"
        "    time.sleep(120)\n",
    )
    gated.commit()
    gate = subprocess.Popen(
        [sys.executable, "-m", *command.split()],
        cwd=gated.root,
        env=gated.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signals.signal(signals.SIGINT, signals.SIG_DFL),
    )
    while gate.poll() is None and not (pid.exists() and pid.read_text()):
        time.sleep(0.02)
    gate.send_signal(signals.SIGINT)
    assert "interrupted" in gate.communicate(timeout=60)[1]
    assert (gate.returncode, gated.git("status", "--porcelain")) == (4, "")
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)


def test_a_file_that_the_tests_leave_open_is_written_as_under_bare_pytest(gated):
    gated.write("library/log.py", "LOG = open('../log.txt', 'w')\n\ndef log(text):\n    LOG.write(text)\n")
    gated.write("tests/test_log.py", "from library.log import log\n\ndef test_log():\n    log('kept')\n")
    gated.gate("eval")
    assert gated.read("../log.txt") == "kept"
