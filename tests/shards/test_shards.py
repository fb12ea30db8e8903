"""Jobs that each save a snapshot, and the step that judges them."""

import json
import shutil
import sys

import pytest
from harness import BASELINE, CONFTEST, FEE_TESTS, FEES, PROTOCOL, findings, metrics


def save(project, *shards):
    """Returns the files, which lie outside the project."""
    files = [str(project.root.parent / "snapshots" / f"{shard.replace('/', '-')}.json") for shard in shards]
    for shard, file in zip(shards, files, strict=True):
        signal = project.gate("eval", "--shard", shard, "--save", file)
        assert (signal["exit_code"], signal["decision"]) == (0, None), signal["summary"]
    return files


def outcome(signal):
    figures = {name: (tier["tests"], tier["coverage"], tier["lint"]) for name, tier in signal["tiers"].items()}
    return signal["decision"], findings(signal), figures


def test_shards_give_the_verdict_and_the_figures_of_one_run(project):
    project.append("pyproject.toml", "\n[tool.coverage.run]\nbranch = true\n")
    project.write("tests/test_broken.py", "import absent\n")
    project.write("tests/test_optional.py", "import pytest\n\npytest.importorskip('absent')\n")
    project.init()
    project.break_the_cap()
    project.replace(FEE_TESTS, "== 20", "== 25")
    project.replace("library/shelf.py", "* {title}", "- {title}")
    project.replace(FEE_TESTS, "def test_unknown_kind", "def unknown_kind")
    whole = project.gate("eval")
    assert metrics(whole) >= {"test_failed", "expectation_changed", "test_missing"}
    assert outcome(project.gate("eval", "--from", *save(project, "3/3", "1/3", "2/3"))) == outcome(whole)


@pytest.fixture(scope="module")
def halves(_recorded, tmp_path_factory):
    return save(_recorded.copy(tmp_path_factory.mktemp("job") / "project"), "1/2", "2/2", "1/3")


def fault(signal):
    assert (signal["decision"], findings(signal)) == ("STOP", [("run_incomplete", "shards")])
    return signal["violations"][0]["message"]


def test_another_checkout_judges_a_downloaded_folder(gated, halves):
    for index, file in enumerate(halves[:2]):
        gated.write(f"snapshots/job-{index}/snapshot.json", (gated.root / file).read_bytes())
    gated.write(FEES, gated.read(FEES).replace("\n", "\r\n"))
    signal = gated.gate("eval", "--ref", "main", "--from", "snapshots")
    assert (signal["decision"], signal["tiers"]["unit"]["tests"]["passed"]) == ("PROCEED", 31)


@pytest.mark.parametrize(
    ("given", "message"),
    [([0], "shard 2 of 2 is missing"), ([0, 0, 1], "shard 1 of 2 is given twice"), ([1, 2], "in different ways")],
)
def test_every_shard_is_needed_once(gated, halves, given, message):
    files = [halves[index] for index in given]
    assert message in fault(gated.gate("eval", "--from", *files))
    before = gated.read(BASELINE)
    assert gated.gate("update", "--from", *files, "--reason", "Why not")["exit_code"] == 4
    assert gated.read(BASELINE) == before


@pytest.mark.parametrize("name", [FEES, "library/periods.json"])
def test_a_shard_of_another_commit_is_refused(gated, halves, name):
    gated.append(name, "\n")
    gated.commit()
    assert "another commit" in fault(gated.gate("eval", "--from", halves[0], *save(gated, "2/2")))


def test_an_empty_folder_is_no_pass(gated):
    (gated.root / "snapshots").mkdir()
    assert "no snapshot" in fault(gated.gate("eval", "--from", "snapshots"))


def test_shards_that_collected_different_tests_are_refused(gated):
    gated.append(FEE_TESTS, "\n\nif __import__('os').getenv('EXTRA'):\n    def test_extra():\n        assert 1\n")
    first = save(gated, "1/2")
    gated.env["EXTRA"] = "1"
    assert "different tests" in fault(gated.gate("eval", "--from", *first, *save(gated, "2/2")))


def test_a_crash_in_one_shard_stops_the_whole(gated):
    gated.write("tests/test_exit.py", "import os\n\n\ndef test_exit():\n    os._exit(0)\n")
    assert "run_incomplete" in metrics(gated.gate("eval", "--from", *save(gated, "1/2", "2/2")))


@pytest.mark.parametrize("content", ["", "[]", '{"snapshot": 1}', '{"snapshot": 99}', None])
def test_a_damaged_snapshot_is_named(gated, content):
    if content is not None:
        gated.write("job.json", content)
    signal = gated.gate("eval", "--from", "job.json")
    assert signal["exit_code"] == 4 and "job.json" in signal["summary"]


@pytest.mark.parametrize("flags", ["--shard 1/2", "--shard 0/2 --save a", "--shard 3/2 --save a", "--save a --from b"])
def test_bad_usage(gated, flags):
    assert gated.gate("eval", *flags.split())["status"] == "ERROR"


def test_a_shard_may_be_empty(project):
    project.delete(FEE_TESTS)
    project.init()
    signal = project.gate("eval", "--from", *save(project, "1/3", "2/3", "3/3"))
    assert outcome(signal) == outcome(project.gate("eval"))


def test_a_command_that_fails_in_any_shard_fails(project):
    project.write("prepare.py", "import os\n\nraise SystemExit(int(os.getenv('FAIL', 0)))\n")
    project.protocol('[tiers.data]\ntest = "python prepare.py"\n[tiers.unit]\npytest = ["tests"]\nneeds = ["data"]')
    project.init()
    first = save(project, "1/2")
    project.env["FAIL"] = "1"
    assert project.gate("eval", "--from", *first, *save(project, "2/2"))["decision"] == "STOP"


def test_a_run_may_rewrite_a_committed_file(gated):
    gated.write("stamp.txt", "never")
    gated.write("tests/test_stamp.py", "def test_stamp():\n    assert open('stamp.txt', 'w').write('now')\n")
    gated.commit()
    files = save(gated, "1/1")
    gated.git("checkout", "stamp.txt")
    assert gated.gate("eval", "--from", *files)["decision"] == "PROCEED"


def test_update_records_a_tier_that_only_ci_can_run(gated):
    tier = '[tiers.device]\npytest = ["tests/test_shelf.py"]\nwhen = "ci"\nrequires = "python device.py"\n\n'
    gated.replace(PROTOCOL, "[tiers.unit]", tier + "[tiers.unit]")
    gated.write("device.py", "import os\n\nos.environ['CI']\n")
    gated.commit()
    job = gated.copy(gated.root.with_name("job"))
    job.env["CI"] = "true"
    file = str(gated.root.with_name("device.json"))
    assert job.gate("eval", "--tier", "device", "--save", file)["exit_code"] == 0
    assert gated.gate("update", "--from", file, "--reason", "From CI")["updated"]
    job.write(BASELINE, gated.read(BASELINE))
    tiers = job.gate("eval")["tiers"]
    assert {name: tier["baseline"]["tests"]["passed"] for name, tier in tiers.items()} == {"device": 2, "unit": 31}


def test_a_snapshot_holds_no_secret_and_loses_no_failure(gated):
    secrets = {"FIRST_TOKEN": "first-made-up-value", "SECOND_TOKEN": "second-made-up-value"}
    gated.replace(PROTOCOL, "[tiers.unit]", '[tiers.unit]\nenv = { SHOP_PASSWORD = "$WORD" }')
    gated.write(
        "tests/test_login.py",
        "import os\n\nimport pytest\n\n\n"
        f"@pytest.mark.parametrize('token', [os.environ[name] for name in {list(secrets)}])\n"
        "def test_login(token):\n    assert token.startswith('second'), os.environ['SHOP_PASSWORD']\n",
    )
    gated.env |= secrets | {"WORD": "third-made-up-value"}
    gated.commit()
    gated.append("tests/test_login.py", "    assert token\n")
    file = gated.root.with_name("whole.json")
    gated.gate("eval", "--save", str(file))
    assert "made-up" not in file.read_text()
    signal = gated.gate("eval", "--from", str(file))
    assert (signal["decision"], signal["tiers"]["unit"]["tests"]["failed"]) == ("STOP", 1)
    gated.gate("update", "--from", str(file), "--reason", "Known")
    assert gated.gate("eval")["decision"] == "PROCEED"


def with_workers(project, *arguments):
    project.use_plugins()
    project.protocol(f"[tiers.unit]\npytest = {json.dumps(['tests', '-p', 'no:randomly', *arguments])}")


def test_shards_may_have_workers(gated):
    alone = outcome(gated.gate("eval"))[2]
    with_workers(gated, "-n", "2")
    assert outcome(gated.gate("eval", "--from", *save(gated, "1/2", "2/2")))[2] == alone


@pytest.mark.parametrize("elsewhere", [False, True], ids=["popen", "another checkout"])
def test_remote_workers_give_the_figures_of_one_process(gated, tmp_path, elsewhere):
    gated.break_the_cap()
    alone = gated.gate("eval")
    remote = f"popen//python={sys.executable}" + f"//chdir={tmp_path / 'remote'}" * elsewhere
    shutil.copytree(gated.root, tmp_path / "remote")
    gated.use_plugins()
    signal = gated.gate_in_pytest("--baseline-eval", "-p", "no:randomly", "--dist=load", f"--tx=2*{remote}")
    assert outcome(signal) == outcome(alone)


def test_a_remote_worker_with_other_code_is_a_wrong_checkout(gated, tmp_path):
    remote = gated.copy(tmp_path / "remote")
    gated.break_the_cap()
    gated.use_plugins()
    signal = gated.gate_in_pytest("--baseline-eval", "--dist=load", f"--tx=popen//chdir={remote.root}")
    assert findings(signal) == [("wrong_checkout", FEES)]


HIDE_THE_REMOTE = """

def pytest_unconfigure(config):  # pragma: no cover
    if config.pluginmanager.has_plugin("dsession"):
        config.rootpath.with_name("remote").rename(config.rootpath.with_name("remote-gone"))
"""


def test_a_workers_checkout_need_not_be_visible_to_the_gate(project, tmp_path):
    project.write("rounding.py", "def cents(amount):\n    return round(amount, 2)\n")
    project.write(
        "tests/test_cents.py", "from rounding import cents\n\n\ndef test_cents():\n    assert cents(1) == 1\n"
    )
    project.append("pyproject.toml", '\n[tool.coverage.run]\nsource = ["library", "rounding", "tests"]\n')
    project.append(CONFTEST, HIDE_THE_REMOTE)
    alone = project.init()
    remote = project.copy(tmp_path / "remote")
    project.use_plugins()
    signal = project.gate_in_pytest("--baseline-eval", "--dist=load", f"--tx=popen//chdir={remote.root}")
    assert (tmp_path / "remote-gone").exists()
    assert outcome(signal) == outcome(alone)
