"""Processes that start before they are needed give the verdict that fresh ones would."""

import json
import signal
import subprocess
import sys
import time
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest
from harness import FEES, PROTOCOL, findings

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no standby process")

CAP_FAILS = [("test_failed", "tests/test_fees.py::test_fee_is_capped")]


def hear_ctrl_c():
    """A background job starts with SIGINT ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def started(project, *arguments, python=sys.executable):
    command = [python, "-P", "-m", "pytest_baseline", *arguments]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(
        command, cwd=project.root, env=project.env, text=True, preexec_fn=hear_ctrl_c, **pipes
    ) as gate:
        try:
            yield gate
        finally:
            gate.kill()


def asked_later(project, meanwhile, **options):
    with started(project, "--warm", **options) as gate:
        time.sleep(1.5)
        meanwhile()
        return json.loads(gate.communicate(json.dumps(["eval", "--json"]), timeout=120)[0])


def test_a_warm_gate_sees_an_edit_made_while_it_waited(gated):
    assert findings(asked_later(gated, gated.break_the_cap)) == CAP_FAILS


def test_a_new_file_that_shadows_a_loaded_library_takes_effect(gated):
    signal = asked_later(gated, lambda: gated.write("iniconfig.py", "raise SystemExit(3)\n"))
    assert findings(signal)[0] == ("run_incomplete", "pytest")


def test_project_code_that_loads_as_python_starts_is_loaded_again(gated):
    gated.write("start/sitecustomize.py", "CAP = 20\n")
    gated.replace(FEES, "return 20", "return __import__('sitecustomize').CAP")
    gated.env["PYTHONPATH"] = "start"
    assert findings(asked_later(gated, lambda: gated.write("start/sitecustomize.py", "CAP = 2500\n"))) == CAP_FAILS


def test_a_package_installed_meanwhile_is_found(gated, tmp_path):
    venv.create(tmp_path / "env")
    site = next((tmp_path / "env").glob("lib/*/site-packages"))
    (site / "outer.pth").write_text(f"import site; site.addsitedir({str(Path(pytest.__file__).parents[1])!r})\n")
    (tmp_path / "rates").mkdir()
    (tmp_path / "rates" / "rates.py").write_text("CAP = 20\n")
    gated.replace(FEES, "return 20", "return __import__('rates').CAP")

    def install():
        (site / "rates.pth").write_text(f"{tmp_path / 'rates'}\n")

    assert asked_later(gated, install, python=tmp_path / "env/bin/python")["decision"] == "PROCEED"


def test_a_warm_gate_that_is_never_asked_ends(gated):
    with started(gated, "--warm") as gate:
        assert gate.communicate("", timeout=60)[0] == ""


def test_watching_gives_a_verdict_after_each_edit_and_outlives_a_broken_protocol(gated):
    with started(gated, "check", "--affected", "--watch", "--json") as gate:

        def verdict():
            answer = json.loads(gate.stdout.readline())
            time.sleep(1)
            return answer

        assert verdict()["decision"] == "PROCEED"
        gated.break_the_cap()
        assert findings(verdict()) == CAP_FAILS
        gated.replace(PROTOCOL, "[tiers.", "[tier.")
        assert verdict()["status"] == "ERROR"
        gated.git("checkout", ".")
        while verdict()["decision"] != "PROCEED":  # the two files come back one after the other
            pass
        gate.send_signal(signal.SIGINT)
        assert "stopped watching" in gate.communicate(timeout=60)[0]


def test_watching_sees_data_that_is_saved_during_a_run_and_rests_when_tests_write_it(gated):
    saves = "import pathlib, uuid\n\ndef test_z():\n    pathlib.Path('library/periods.json').write_text('{}')\n"
    gated.write("tests/test_z.py", saves + "    pathlib.Path(uuid.uuid4().hex).touch()\n")
    with started(gated, "check", "--watch", "--json") as gate:
        assert [json.loads(gate.stdout.readline())["status"] for _ in range(2)] == ["PASS", "FAIL"]
        time.sleep(3)
        gate.send_signal(signal.SIGINT)
        assert "stopped watching" in json.loads(gate.stdout.readline())["summary"]


def test_ctrl_c_under_pdb_breaks_into_the_test_and_leaves_the_gate_running(gated):
    gated.write(
        "tests/test_a.py", "import time\n\ndef test_a():\n    print('asleep', flush=True)\n    time.sleep(60)\n"
    )
    command = [sys.executable, "-m", "pytest", "--baseline-eval", "--pdb", "-s"]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=gated.root, env=gated.env, text=True, preexec_fn=hear_ctrl_c, **pipes) as gate:
        assert any("asleep" in line for line in gate.stdout)
        gate.send_signal(signal.SIGINT)
        output = gate.communicate("p 6 * 7 * 1000\nc\n", timeout=120)[0]
    assert (gate.returncode, "42000" in output, "1 new failure" in output) == (1, True, True)
