"""`check` and `status`: a verdict holds for exactly what it was reached on."""

import os
import shutil

import pytest
from harness import BASELINE, FEE_TESTS, FEES, findings, metrics

CAP = ("test_failed", f"{FEE_TESTS}::test_fee_is_capped")


def test_content_decides_and_not_age(gated):
    assert gated.gate("status")["decision"] is None
    assert [gated.gate("check")["cached"] for _ in range(2)] == [False, True]
    gated.write(FEES, gated.read(FEES))
    gated.write("out/ignored.txt", "")
    assert gated.gate("check")["cached"]
    for name in ("library/periods.json", "notes/new.txt"):
        path = gated.root / name
        content = path.read_bytes() if path.exists() else None
        gated.write(name, "{}")
        status = gated.gate("status")
        assert (status["decision"], status["last_decision"], status["exit_code"]) == (None, "PROCEED", 4)
        gated.write(name, content) if content else gated.delete(name)
    assert gated.gate("status")["decision"] == "PROCEED"


def test_an_edit_that_keeps_size_and_time_is_run(gated):
    before = (gated.root / FEES).stat()
    gated.gate("check")
    assert list((gated.root / "library/__pycache__").glob("fees.*"))
    gated.break_the_cap()
    os.utime(gated.root / FEES, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert findings(gated.gate("check")) == [CAP]


@pytest.mark.parametrize("name", [FEES, "library/periods.json"])
def test_an_edit_during_the_run_is_never_reused(gated, name):
    gated.write(
        "tests/test_zz.py", f"def test_edit():\n    with open({name!r}, 'a') as file:\n        file.write('\\n')\n"
    )
    signal = gated.gate("check")
    assert signal["complete"] == (name != FEES)
    assert "during the run" in gated.gate("status")["summary"]


def test_only_variables_that_matter_end_a_verdict(gated):
    gated.write("tests/test_mode.py", "import os\n\ndef test_mode():\n    assert not os.getenv('LOAN_' + 'MODE')\n")
    gated.gate("check")
    gated.env["UNRELATED"] = "1"
    assert gated.gate("check")["cached"]
    gated.env["PYTEST_ADDOPTS"] = "-q"
    assert "PYTEST_ADDOPTS" in gated.gate("status")["summary"]
    del gated.env["PYTEST_ADDOPTS"]
    gated.env["LOAN_MODE"] = "strict"
    assert gated.gate("check")["decision"] == "STOP"


def test_installing_a_package_ends_a_verdict(gated, tmp_path):
    packages = tmp_path / "site-packages"
    packages.mkdir()
    gated.env["PYTHONPATH"] = str(packages)
    gated.gate("check")
    (packages / "extra-1.0.dist-info").mkdir()
    assert "site-packages has changed" in gated.gate("status")["summary"]


def test_a_narrowed_or_damaged_verdict_is_not_reused(gated):
    gated.gate_in_pytest("--baseline-eval", "-k", "grace")
    signal = gated.gate("check")
    assert (signal["decision"], signal["cached"]) == ("PROCEED", False)
    gated.write(".baseline/verdict", b"rubbish")
    assert not gated.gate("check")["cached"]


def test_another_checkout_is_stop_once_it_differs(gated, tmp_path):
    shutil.copytree(gated.root / "library", tmp_path / "other/library")
    (tmp_path / "other/early.py").write_text(
        "import pathlib, sys\nsys.path.insert(0, str(pathlib.Path(__file__).parent))\nimport library\n"
    )
    gated.env |= {"PYTHONPATH": str(tmp_path / "other"), "PYTEST_PLUGINS": "early"}
    assert gated.gate("check")["decision"] == "PROCEED"
    gated.break_the_cap()
    assert "wrong_checkout" in metrics(gated.gate("check"))


def test_only_eval_outside_ci_records_gains(gated):
    gated.append(
        FEE_TESTS, '\n\n@pytest.mark.parametrize("n", range(9))\ndef test_more(n):\n    assert late_fee(-n) == 0\n'
    )
    recorded = gated.read(BASELINE)
    gated.gate("check")
    gated.env["CI"] = "true"
    gated.gate("eval")
    assert gated.read(BASELINE) == recorded
    del gated.env["CI"]
    signal = gated.gate("eval")
    assert (signal["updated"], signal["baseline_id"]) == (True, "BL-002")
    assert signal["next_actions"] == [f"Commit {BASELINE}."]
    assert gated.gate("check")["cached"]


def test_a_commit_during_the_run_ends_the_verdict(gated):
    commit = "git -c user.name=dev -c user.email=dev@example.com commit --allow-empty -m More"
    gated.protocol(f"[tiers.unit]\npytest = ['tests']\nteardown = '{commit} && sleep 0.1'")
    gated.gate("check")
    assert "reference revision has moved" in gated.gate("status")["summary"]
