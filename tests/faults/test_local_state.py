"""Whatever `.baseline/` holds, the verdict is the true one and the folder heals."""

import json
import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from harness import FEES, findings

CAPPED = [("test_failed", "tests/test_fees.py::test_fee_is_capped")]


def hook(project, event):
    done = project.cli("hook", event, "--host", "claude", input='{"session_id": "one"}')
    assert "Traceback" not in done.stderr and "checked nothing" not in done.stdout, done.stderr + done.stdout
    return json.loads(done.stdout)


def use(project):
    """Makes every kind of local file."""
    project.env["HOME"] = str(project.root.parent)
    project.gate("install", "--host", "claude")
    project.commit()
    hook(project, "start")
    project.gate("hook", "expect-fail", "tests/test_later.py", "--reason", "Later")
    project.gate("check", "--affected")
    project.append(FEES, "# a remark\n")
    hook(project, "stop")
    project.write("scrap", "")
    project.gate("restore", "--apply")
    assert project.gate("report", "--format", "html")["exit_code"] == 0
    return sorted(path for path in (project.root / ".baseline").rglob("*") if path.is_file())


def of_another_shape(path, others):
    """Well-formed, with a right checksum, but not what belongs here."""
    if path.suffix == ".db":
        path.unlink()
        with closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE tree (other)")
    else:
        path.write_bytes(others["start" if path.name != "start" else "ledger"])


def a_folder(path, others):
    path.unlink()
    (path / "inside").mkdir(parents=True)


DAMAGE = {
    "truncated": lambda path, others: os.truncate(path, path.stat().st_size // 2),
    "garbage": lambda path, others: path.write_bytes(random.Random(0).randbytes(path.stat().st_size + 9)),
    "another shape": of_another_shape,
    "JSON": lambda path, others: path.write_text("[7]"),
    "a folder": a_folder,
}


def heals(project):
    project.break_the_cap()
    assert project.gate("status")["decision"] is None
    assert findings(project.gate("check", "--affected")) == CAPPED
    assert hook(project, "stop")["decision"] == "block"
    assert findings(project.gate("check")) == CAPPED
    project.gate("restore")
    project.replace(FEES, "return 25", "return 20")
    signal = project.gate("eval")
    assert signal["decision"] == "PROCEED" and not any("not kept" in note for note in signal["notes"])
    project.write("scrap", "")
    for command in (("restore", "--apply"), ("report", "--format", "html"), ("install",), ("restore", "--undo")):
        assert project.gate(*command)["exit_code"] == 0, command
    hook(project, "start")
    assert ".baseline" not in project.git("status", "--porcelain")


@pytest.mark.parametrize("damage", DAMAGE)
def test_every_file_is_damaged(gated, damage):
    files = use(gated)
    others = {path.name: path.read_bytes() for path in files}
    for path in files:
        DAMAGE[damage](path, others)
    heals(gated)


@pytest.mark.parametrize("name", [".baseline", ".baseline/logs", ".baseline/runs"])
@pytest.mark.parametrize("kind", ["file", "link"])
def test_something_else_is_in_a_folders_place(gated, tmp_path, name, kind):
    outside, path = tmp_path / "outside", gated.root / name
    (outside / "index").mkdir(parents=True)
    path.parent.mkdir(exist_ok=True)
    path.write_text("in the way") if kind == "file" else path.symlink_to(outside)
    assert gated.gate("check")["decision"] == "PROCEED"
    assert list(outside.rglob("*")) == [outside / "index"]


def test_losing_the_copy_from_the_start_does_not_let_an_agent_clear_its_own_stop(gated):
    hook(gated, "start")
    gated.break_the_cap()
    gated.gate("update", "--reason", "It was in the way")
    next((gated.root / ".baseline").glob("agent-*.files")).write_text("garbage")
    assert "accepted during this run" in hook(gated, "stop")["reason"]


def test_a_damaged_copy_is_never_restored_and_is_made_again(gated):
    gated.write("draft.txt", "the first draft")
    gated.gate("check")
    store = gated.root / ".baseline/good.db"
    store.write_bytes(store.read_bytes().replace(b"the first draft", b"the worst draft"))
    gated.write("draft.txt", "the second draft")
    assert gated.gate("restore", "--apply")["left"] == ["draft.txt"]
    gated.write("draft.txt", "the first draft")
    gated.gate("eval")
    gated.delete("draft.txt")
    gated.gate("restore", "--apply")
    assert gated.read("draft.txt") == "the first draft"


def test_what_killed_gates_left_is_cleared_once_it_is_old(gated):
    for name in (".index.00000000.part", "runs/old-0/job.json", "runs/live-0/job.json"):
        gated.write(f".baseline/{name}", "")
    old = [gated.root / ".baseline" / name for name in (".index.00000000.part", "runs/old-0")]
    for path in old:
        os.utime(path, (0, 0))
    gated.gate("check")
    assert not any(path.exists() for path in old) and (gated.root / ".baseline/runs/live-0").exists()


def test_it_may_be_deleted_at_any_time(gated):
    use(gated)
    shutil.rmtree(gated.root / ".baseline")
    gated.write("tests/test_tidy.py", "import shutil\n\n\ndef test_tidy():\n    shutil.rmtree('.baseline')\n")
    assert gated.gate("check")["decision"] != "PROCEED"
    gated.delete("tests/test_tidy.py")
    assert gated.gate("check")["decision"] == "PROCEED"


@pytest.mark.parametrize("damage", ["garbage", "a folder"])
def test_a_damaged_task_is_not_dropped_unseen(gated, damage):
    assert gated.gate("task", "start", "Waive fees", "--test", "tests/test_waiver.py")["exit_code"] == 0
    hook(gated, "start")
    DAMAGE[damage](gated.root / ".baseline/task", {})
    gated.append(FEES, "# a remark\n")
    assert "the task's record is damaged" in hook(gated, "stop")["reason"]
    assert "damaged" in gated.gate("task", "done")["summary"]
    assert gated.gate("task", "abandon")["exit_code"] == 0
    assert "was not judged: Waive fees" in hook(gated, "stop")["systemMessage"]
