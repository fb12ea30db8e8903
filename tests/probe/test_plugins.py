"""What a project and its plugins do outside the tests."""

import pytest
from harness import CONFTEST, FEE_TESTS, FEES, findings

CAPPED = f"{FEE_TESTS}::test_fee_is_capped"


def test_asking_git_for_a_version_on_import_does_not_affect_every_test(project):
    describe = "subprocess.run(['git', 'describe', '--always'], capture_output=True)"
    project.append(CONFTEST, f"\nimport subprocess\n{describe}\n")
    project.write("tests/test_git.py", f"import subprocess\n\ndef test_git():\n    assert {describe}\n")
    project.init()
    project.gate("check", "--affected")
    project.break_the_cap()
    signal = project.gate("check", "--affected")
    assert findings(signal) == [("test_failed", CAPPED)]
    affected = signal["tiers"]["unit"]["affected"]
    assert not affected["everything"]
    assert "tests/test_git.py::test_git" in affected["tests"]


def test_no_plugin_loads_the_project_into_the_judge(gated, tmp_path):
    """pytest-django imports the settings and every model this early."""
    hook = "def pytest_load_initial_conftests():\n    import library.fees\n"
    (tmp_path / "early.py").write_text(hook)
    gated.env |= {"PYTHONPATH": str(tmp_path), "PYTEST_PLUGINS": "pytest_baseline.plugin,early"}
    gated.append(FEES, "\nimport os\nos._exit(0)\n")
    assert gated.gate_in_pytest("--baseline-eval")["decision"] == "STOP"


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        (
            CONFTEST,
            "def pytest_configure():\n    raise ValueError('no licence\\nSee the manual.')\n",
            "ValueError: no licence",
        ),
        ("pytest.ini", "[pytest]\naddopts = --cov=library\n", "unrecognized arguments: --cov=library"),
        ("pytest.ini", "[pytest]\nrequired_plugins = pytest-absent\n", "pytest-absent"),
        ("pytest.ini", "[pytest]\naddopts = -p absent\n", "No module named 'absent'"),
        ("pytest.ini", "[pytest]\nminversion = 99\n", "minversion"),
    ],
)
def test_a_pytest_that_cannot_start_is_quoted(project, path, text, cause):
    project.write(path, text)
    signal = project.gate("init")
    assert signal["exit_code"] == 4
    assert cause in signal["summary"]


def test_a_plugin_that_fails_a_green_run_is_quoted(gated):
    """As syrupy does for a snapshot that no test uses."""
    gated.append(CONFTEST, "\ndef pytest_sessionfinish(session):\n    session.exitstatus = 1\n")
    gated.append(CONFTEST, "\ndef pytest_terminal_summary():\n    print('1 snapshot unused.')\n")
    stop = gated.gate("eval")["violations"][0]
    assert stop["metric"] == "run_incomplete" and stop["message"].endswith(": 1 snapshot unused.")
