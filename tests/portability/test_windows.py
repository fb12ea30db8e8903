"""The Windows branches, with stand-ins for what only Windows has. They show the logic, not that Windows agrees."""

import os
import sys
from types import SimpleNamespace

import pytest
from harness import FEE_TESTS, findings

from pytest_baseline.measure import system
from pytest_baseline.store import stamps

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there the other tests take these branches")

# Takes away what the gate must not need there.
AS_ON_WINDOWS = """
import os, signal, sys
from pytest_baseline.measure import process
process.WINDOWS = True
del os.killpg, os.getpgid, os.execv, os.posix_spawnp, signal.SIGKILL, signal.SIGHUP
from pytest_baseline.cli import main
sys.exit(main())
"""


@pytest.fixture
def windows(gated, tmp_path):
    taskkill = tmp_path / "bin/taskkill"
    taskkill.parent.mkdir()
    taskkill.write_text('#!/bin/sh\n[ "$1 $2 $3" = "/T /F /PID" ] && kill -9 "$4"\n')
    taskkill.chmod(0o755)
    gated.env["PATH"] += f"{os.pathsep}{taskkill.parent}"
    gated.cli = lambda *args: gated.run(sys.executable, "-c", AS_ON_WINDOWS, *args)
    return gated


def test_a_cover_up_is_caught_without_process_groups_or_a_standby(windows):
    windows.break_the_cap()
    windows.replace(FEE_TESTS, "== 20", "== 25")
    assert findings(windows.gate("check")) == [("expectation_changed", f"{FEE_TESTS}::test_fee_is_capped")]


def test_a_timeout_calls_taskkill(windows):
    windows.protocol('[tiers.unit]\npytest = []\n[tiers.slow]\ntest = "exec sleep 60"\ntimeout = 1')
    [finding] = windows.gate("eval")["violations"]
    assert (finding["metric"], finding["tier"]) == ("run_incomplete", "slow")
    assert "timed out" in finding["message"]


def test_a_fresh_interpreter_hands_back_its_exit_code(monkeypatch):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="win32", exit=sys.exit))
    with pytest.raises(SystemExit, match="10"):
        system.become([sys.executable, "-c", "raise SystemExit(10)"])


def test_a_scratch_tree_needs_no_symbolic_link(monkeypatch, tmp_path):
    junctions = []
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "_winapi", SimpleNamespace(CreateJunction=lambda *pair: junctions.append(pair)))
    (tmp_path / "large").write_text("data")
    system.link(tmp_path / "file", tmp_path / "large")
    system.link(tmp_path / "folder", tmp_path)
    assert (tmp_path / "file").read_text() == "data" and not (tmp_path / "file").is_symlink()
    assert junctions == [(str(tmp_path), str(tmp_path / "folder"))]


def test_a_stamp_settles_by_the_last_write_and_not_by_the_creation(monkeypatch, tmp_path):
    monkeypatch.setattr(stamps, "sys", SimpleNamespace(platform="win32"))
    written = tmp_path.stat().st_ctime_ns + 60 * 10**9
    os.utime(tmp_path, ns=(written, written))
    assert stamps.settled(stamps.stamp(str(tmp_path)), written) == stamps.UNTRUSTED
