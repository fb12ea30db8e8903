"""Which tiers run, in what order, and with what around them."""

import glob
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import BASELINE, Project, findings, metrics


def traced(name, *keys):
    return "\n".join([f"[tiers.{name}]", f'test = "echo {name} >> ran.trace"', *keys, ""])


def trace(project):
    words = project.read("ran.trace").split()
    project.delete("ran.trace")
    return words


def test_needs_when_and_tier(bare):
    bare.protocol(
        traced("browser", 'needs = ["api"]', 'when = "ci"') + traced("api") + traced("soak", 'when = "manual"')
    )
    signal = bare.init()
    assert trace(bare) == ["api"] and any('when = "ci"' in note for note in signal["notes"])
    assert bare.gate("update", "--tier", "browser", "--reason", "Record the slow tier")["baseline_id"] == "BL-002"
    assert trace(bare) == ["api", "browser"]
    assert metrics(bare.gate("eval", "--tier", "soak")) == {"partial_run"}
    assert trace(bare) == ["soak"]
    bare.gate("update", "--reason", "Keep it")
    assert trace(bare) == ["api"] and '<Tier name="browser">' in bare.read(BASELINE)
    assert bare.gate("check")["decision"] == "PROCEED"
    bare.env["CI"] = "true"
    assert bare.gate("check")["decision"] == "PROCEED"
    assert trace(bare)[-2:] == ["api", "browser"]
    assert "browser, soak" in bare.gate("eval", "--tier", "web")["summary"].replace("soak, browser", "browser, soak")


def test_a_tier_does_not_run_on_a_failed_build_that_it_needs(bare):
    bare.protocol('[tiers.lib]\nbuild = "test ! -e broken"\n' + traced("app", 'needs = "lib"'))
    bare.init()
    trace(bare)
    bare.write("broken", "")
    assert findings(bare.gate("eval")) == [("build_failed", "build"), ("not_measured", "needs")]
    assert not (bare.root / "ran.trace").exists()


def test_an_unmet_requirement_is_no_verdict_and_is_not_cached(bare):
    bare.protocol(traced("db", 'requires = "test -e up.trace"'))
    assert bare.gate("init")["exit_code"] == 4 and not (bare.root / BASELINE).exists()
    bare.write("up.trace", "")
    bare.init()
    bare.delete("up.trace")
    bare.write("notes.txt", "an edit")
    signal = bare.gate("check")
    assert (signal["exit_code"], signal["decision"]) == (4, None) and "db cannot run here" in signal["summary"]
    bare.write("up.trace", "")
    assert bare.gate("check")["decision"] == "PROCEED"


@pytest.mark.parametrize(("setup", "test"), [("exit 1", "true"), ("true", "sleep 60")], ids=["set-up", "timeout"])
def test_teardown_runs_after_a_broken_run(bare, setup, test):
    bare.protocol(f'[tiers.db]\nsetup = "{setup}"\ntest = "{test}"\nteardown = "echo down > ran.trace"\ntimeout = 1')
    signal = bare.gate("init")
    assert (signal["updated"], metrics(signal), trace(bare)) == (False, {"run_incomplete"}, ["down"])


def test_teardown_runs_when_the_gate_is_told_to_stop(bare):
    bare.protocol('[tiers.db]\ntest = "touch up.trace; sleep 60"\nteardown = "echo down > ran.trace"')
    with subprocess.Popen([sys.executable, "-m", "pytest_baseline", "init"], cwd=bare.root, env=bare.env) as gate:
        while not (bare.root / "up.trace").exists() and gate.poll() is None:
            time.sleep(0.05)
        gate.terminate()
    assert gate.returncode and trace(bare) == ["down"] and not (bare.root / BASELINE).exists()


def test_worktrees_have_their_own_run_ids_and_take_turns(bare, tmp_path):
    steps = [f'{key} = "echo $DB >> ../shared.trace; sleep 0.3"' for key in ("setup", "test", "teardown")]
    bare.protocol("\n".join(["[tiers.db]", "exclusive = true", 'env = { DB = "shop_${BASELINE_RUN_ID}" }', *steps]))
    bare.init()
    (tmp_path / "shared.trace").unlink()
    bare.git("worktree", "add", "../second")
    second = Project(tmp_path / "second")
    second.env = bare.env
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda tree: tree.gate("eval")["decision"], (bare, second))) == ["PROCEED"] * 2
    names = (tmp_path / "shared.trace").read_text().split()
    assert names == [names[0]] * 3 + [names[-1]] * 3 and names[0] != names[-1]


def test_a_manual_tier_is_attested_until_its_files_change(bare):
    bare.write("print/cover.txt", "blue\n")
    bare.protocol('[tiers.print]\nmanual = "Check the proof"\ninputs = ["print"]')
    bare.init()
    assert findings(bare.gate("check")) == [("manual", "manual check")]
    assert bare.gate("accept", "--reason", "Looks fine")["exit_code"] == 4
    assert bare.gate("attest", "print", "--reason", "No name")["exit_code"] == 4
    assert bare.gate("attest", "print", "--by", "reviewer", "--reason", "It matches", cwd="print")["exit_code"] == 0
    bare.write("elsewhere.txt", "")
    bare.write("print/cover.txt", "blue\r\n")
    assert bare.gate("check")["decision"] == "PROCEED"
    assert bare.gate("update", "--reason", "Keeps the attestation")["decision"] == "PROCEED"
    bare.write("print/cover.txt", "red\n")
    assert bare.gate("check")["decision"] == "REVIEW"
    assert bare.gate("update", "--reason", "Attests nothing")["decision"] == "REVIEW"


POSTGRES = """[tiers.db]
pytest = []
env = { PGHOST = "${DATABASES}/${BASELINE_RUN_ID}", PGUSER = "app", PGDATABASE = "postgres" }
requires = "pg_ctl --version"
setup = '''cd / && $AS_USER initdb -N -U app -A trust "$PGHOST" &&
  $AS_USER pg_ctl start -w -D "$PGHOST" -l "$PGHOST/log" -o "-k $PGHOST -c listen_addresses=" '''
teardown = 'cd / && $AS_USER pg_ctl stop -m immediate -D "$PGHOST" && rm -r "$PGHOST"'
"""
QUERY = """import subprocess, pytest
@pytest.fixture
def total():
    return int(subprocess.check_output(["psql", "-Atf", "total.sql"]))
def test_total(total):
    assert total == 6
"""


@pytest.fixture
def databases(bare):
    """A folder for servers that listen only on a socket in it. Its path is short, as a socket's must be."""
    path = os.pathsep.join([bare.env["PATH"], *glob.glob("/usr/lib/postgresql/*/bin")])
    if not shutil.which("initdb", path=path):
        pytest.skip("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory() as folder:
        bare.env |= {"PATH": path, "DATABASES": folder}
        if os.geteuid() == 0:  # the server runs only as an ordinary user
            shutil.chown(folder, "nobody")
            bare.env["AS_USER"] = "runuser -u nobody --"
        yield folder


def test_a_real_postgresql(bare, databases):
    bare.write("test_total.py", QUERY)
    bare.write("total.sql", "select sum(n) from generate_series(1, 3) n")
    bare.protocol(f'[tiers.db]\npytest = []\nenv = {{ PGHOST = "{databases}" }}')
    refused = bare.gate("init")
    assert refused["exit_code"] == 4 and "fail in set-up" in refused["summary"]
    bare.protocol(POSTGRES)
    assert bare.init()["tiers"]["db"]["tests"]["passed"] == 1
    bare.replace("total.sql", "sum", "max")
    assert ("test_failed", "test_total.py::test_total") in findings(bare.gate("eval"))
    assert os.listdir(databases) == []
