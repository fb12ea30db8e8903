"""Puts the sample project, with BL-001 committed, into the states that the docs' commands are meant for."""

import json
import shutil

from harness import BASELINE, FEE_TESTS, FEES, PROTOCOL

CONTRACT = """\
goal = "Keep the cap"
[criteria.cap]
tests = ["tests/test_fees.py::test_fee_is_capped"]
"""


def as_it_is(project):
    pass


def ungated(project):
    project.git("rm", BASELINE, PROTOCOL)
    project.commit()


def judged(project):
    project.gate("check")


def broken(project):
    judged(project)
    project.break_the_cap()


def restored(project):
    broken(project)
    project.gate("restore", "--apply")


def covered_up(project):
    project.break_the_cap()
    project.replace(FEE_TESTS, "== 20", "== 25")
    judged(project)


def a_test_is_gone(project):
    project.replace(FEE_TESTS, "def test_unknown_kind", "def unknown_kind")
    judged(project)


def a_test_is_flaky(project):
    storm = project.root.with_name("storm")
    project.write(
        "tests/test_sync.py", f"import os\n\ndef test_retry():\n    assert not os.path.exists({str(storm)!r})\n"
    )
    project.gate("eval")
    storm.touch()
    project.gate("eval")


def a_test_is_new(project):
    project.replace(FEES, "days <= GRACE_DAYS", "days <= GRACE_DAYS or days == 7")
    project.append(FEE_TESTS, "\n\ndef test_waiver():\n    assert late_fee(7) == 0\n")


def with_more_tiers(project):
    tiers = '[tiers.unit]\npytest = []\n[tiers.browser]\ntest = "exit 0"\nwhen = "manual"\n'
    project.protocol(tiers)


def with_a_manual_tier(project):
    project.protocol('[tiers.unit]\npytest = []\n[tiers.print]\nmanual = "Check the proof"\n')


def with_snapshots(project):
    project.gate("eval", "--save", "snapshots/1.json")
    shutil.copy(project.root / "snapshots/1.json", project.root / "snapshot.json")


def conflicted(project):
    for branch in ("topic", "main"):
        project.git("switch", branch)
        project.gate("update", "--reason", f"On {branch}")
        project.commit()
    assert "CONFLICT" in project.run("git", "merge", "topic").stdout


def installed(project):
    project.gate("install", "--host", "codex")


def in_a_run(project):
    project.cli("hook", "start", "--host", "claude", input=json.dumps({"session_id": "one"}))


def with_a_contract(project):
    project.write("fee-task.toml", CONTRACT)


def in_a_task(project, more=""):
    project.write("out/task.toml", CONTRACT + more)
    project.gate("task", "start", "--from", "out/task.toml")


def awaiting_a_person(project):
    in_a_task(project, '[criteria.receipt]\nattest = "The receipt names the cap"\n')


def task_paused(project):
    in_a_task(project)
    project.gate("task", "pause")


def task_done(project):
    in_a_task(project)
    project.gate("task", "done")


def in_ci(project):
    """A push, which needs no call to the host."""
    temp = project.root.with_name("runner")
    temp.mkdir()
    (temp / "GITHUB_EVENT_PATH").write_text("{}")
    project.env |= {name: str(temp / name) for name in ("GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT")}
    project.env |= {"CI": "true", "GITHUB_EVENT_NAME": "push", "RUNNER_TEMP": str(temp)}
    project.env["CI_MERGE_REQUEST_DIFF_BASE_SHA"] = project.git("rev-parse", "main")


def measured_in_ci(project):
    in_ci(project)
    project.gate("ci", "measure")
