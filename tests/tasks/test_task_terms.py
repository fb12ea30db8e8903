"""`task done` on the sample project: what it lets through, and what it does not."""

import json

import pytest
from harness import FEE_TESTS, FEES, PROTOCOL, findings
from task_work import CONTRACT, WAIVER, add_waiver, changed, start, states


def test_a_task_is_proved_and_one_more_edit_makes_the_proof_stale(gated):
    start(
        gated, "--fixes", WAIVER, "--run", "grep -q waived library/fees.py", "--allow", "library/", "--allow", "tests/"
    )
    assert states(gated.gate("task", "status")) == {"fix-1": "open", "run-1": "open"}
    unmet = gated.gate("task", "done")
    assert (unmet["decision"], findings(unmet)) == (
        "STOP",
        [("criterion_unmet", "fix-1"), ("criterion_unmet", "run-1")],
    )
    assert not (gated.root / ".baseline/proof.md").exists()

    add_waiver(gated)
    assert states(gated.gate("task", "status")) == {"fix-1": "stale", "run-1": "stale"}
    done = gated.gate("task", "done")
    assert (done["decision"], done["task"]["state"], done["exit_code"]) == ("PROCEED", "done", 0)
    rows = {row["path"]: row for row in done["task"]["changes"]}
    assert (rows[FEES]["added"], rows[FEES]["removed"], rows[FEE_TESTS]["reaches"]) == (2, 0, [WAIVER])
    assert WAIVER in rows[FEES]["reaches"]
    assert f"{FEE_TESTS}::test_fee_is_capped" in rows[FEES]["reaches"]
    assert f"{FEE_TESTS}::test_loan_days" not in rows[FEES]["reaches"]
    assert json.loads(gated.read(".baseline/proof.json"))["task"] == done["task"]
    assert gated.cli("task", "bundle").stdout == gated.read(".baseline/proof.md")
    assert "Task done: Waive" in gated.read(".baseline/proof.md")
    assert "Task done" in gated.cli("report", "--format", "html", "-o", "-").stdout

    gated.commit()
    assert gated.gate("task", "status")["task"]["state"] == "done"
    gated.append(FEES, "# one more edit\n")
    stale = gated.gate("task", "status")
    assert (stale["decision"], stale["task"]["state"], stale["exit_code"]) == (None, "stale", 4)
    assert set(states(stale).values()) == {"stale"}
    assert "Stale proof" in gated.read(".baseline/proof.md")
    assert "Stale proof" in gated.cli("report").stdout
    assert gated.gate("task", "done")["task"]["state"] == "done"


def test_met_criteria_do_not_excuse_a_regression_even_in_advise_mode(gated):
    gated.replace(PROTOCOL, "```toml\n", '```toml\nmode = "advise"\n')
    gated.gate("update", "--reason", "A gentle start")
    start(gated, "--run", "true")
    gated.break_the_cap()
    signal = gated.gate("task", "done")
    assert (states(signal), signal["task"]["state"], signal["exit_code"]) == ({"run-1": "met"}, "open", 1)


def test_only_tests_that_ran_and_passed_are_evidence(gated):
    gated.append(FEE_TESTS, "\n\n@pytest.mark.skip\ndef test_old_skip():\n    assert late_fee(1) == 0\n")
    gated.gate("update", "--reason", "A skip that is known")
    gated.gate("check")  # a verdict from before the task, which has no outcomes kept with it
    names = {
        FEE_TESTS: "met",
        f"{FEE_TESTS}::test_grace[1]": "met",
        f"{FEE_TESTS}::test_old_skip": "unmet",
        f"{FEE_TESTS}::test_fee": "unmet",
        "tests/test_new.py": "unmet",
    }
    start(gated, *(f"--test={name}" for name in names))
    assert list(states(gated.gate("task", "done")).values()) == list(names.values())
    gated.write(
        "tests/test_new.py", "import pytest\ndef test_a(): assert 1\n@pytest.mark.xfail\ndef test_b(): assert 0\n"
    )
    gated.gate("check")
    assert gated.gate("task", "status")["task"]["criteria"][-1]["evidence"] == "skipped: tests/test_new.py::test_b"


def test_a_fix_needs_a_test_that_fails_on_the_code_at_the_start(gated):
    gated.git("switch", "-c", "feature")
    gated.replace(FEES, "    if days > 30:", "    if days == 7:\n        return 99\n    if days > 30:")
    start(gated, "--fixes", WAIVER)  # the bug is uncommitted, so the reference revision does not have it
    gated.replace(FEES, "    if days == 7:\n        return 99\n", "")
    gated.append(FEE_TESTS, "\n\ndef test_waiver():\n    assert late_fee(8) == 4\n")
    assert "no proof of a fix" in gated.gate("task", "done")["violations"][0]["message"]
    gated.replace(FEE_TESTS, "late_fee(8) == 4", "late_fee(7) == 3.5")
    assert gated.gate("task", "done")["task"]["state"] == "done"


def test_a_known_failure_that_is_fixed_proves_the_fix_without_being_edited(gated):
    gated.break_the_cap()
    gated.gate("update", "--reason", "Known to fail")
    gated.commit()
    start(gated, "--fixes", f"{FEE_TESTS}::test_fee_is_capped")
    gated.replace(FEES, "return 25", "return 20")
    assert gated.gate("task", "done")["task"]["state"] == "done"


def test_scope_and_size_hold_for_committed_work_too(gated):
    start(gated, "--run", "true", "--allow", "library/", "--protect", "*.json", "--max-files", "3", "--max-lines", "2")
    gated.append("library/periods.json", "\n")
    gated.append(PROTOCOL, "A remark.\n")
    gated.write(".github/workflows/ci.yml", "on: push\n")
    gated.write("library/migrations/0001.sql", "select 1;\n")
    gated.commit()
    gated.write("requirements.txt", "rich\n")
    signal = gated.gate("task", "done")
    strays = [".github/workflows/ci.yml", "library/periods.json", "requirements.txt", PROTOCOL]
    assert findings(signal) == [
        *(("out_of_scope", path) for path in strays),
        *(("change_too_large", key) for key in ("max_files", "max_lines")),
    ]
    assert [row["notable"] for row in signal["task"]["changes"]] == ["CI", "migration", "", "dependencies", ""]


def test_a_protected_path_is_watched_even_if_it_is_ignored(gated):
    gated.append(".gitignore", ".env\n")
    gated.write(".env", "A=1\n")
    gated.write("out/data.csv", "1\n")
    start(gated, "--run", "true", "--protect", ".env", "--protect", "out/")
    assert changed(gated) == []
    gated.delete(".env")
    gated.append("out/data.csv", "2\n")
    assert findings(gated.gate("task", "status")) == [("out_of_scope", ".env"), ("out_of_scope", "out/")]


def test_an_attestation_lapses_with_an_edit(gated):
    start(gated, "--attest", "The receipt reads well")
    assert gated.gate("task", "status")["next_actions"] == ["pytest-baseline task done"]
    assert findings(gated.gate("task", "done")) == [("not_attested", "person-1")]
    assert gated.gate("task", "attest", "other", "--by", "A", "--reason", "Seen")["exit_code"] == 4
    gated.gate("task", "attest", "person-1", "--by", "A", "--reason", "Seen")
    assert gated.gate("task", "done")["task"]["state"] == "done"
    gated.append(FEES, "# an edit\n")
    signal = gated.gate("task", "done")
    assert (signal["decision"], states(signal)) == ("REVIEW", {"person-1": "stale"})


def test_a_looser_contract_does_not_rule_until_a_person_agrees(gated):
    start(gated, "--run", "true", "--allow", "tests/")
    gated.append(FEES, "# out of scope\n")
    gated.replace(CONTRACT, '"tests/"', '"tests/", "library/"')
    assert findings(gated.gate("task", "done")) == [("out_of_scope", FEES), ("contract_loosened", "allowed")]
    gated.gate("task", "attest", "contract", "--by", "A", "--reason", "The fee code has to change")
    (row,) = gated.gate("task", "done")["task"]["accepted"]
    assert (row["what"], row["subject"], row["by"]) == ("contract_loosened", "allowed: it now allows library/", "A")

    gated.append(CONTRACT, '\n[criteria.more]\ncommand = "false"\n')
    assert gated.gate("task", "status")["task"]["state"] == "stale"
    gated.delete(CONTRACT)
    assert findings(gated.gate("task", "done")) == [("criterion_unmet", "more")]


def test_the_bundle_lists_what_was_accepted_during_the_task(gated):
    start(gated, "--run", "true", "--allow", "tests/")
    gated.replace(FEE_TESTS, "def test_fee_grows_daily", "def unused")
    assert gated.gate("task", "done")["decision"] == "REVIEW"
    gated.gate("accept", "--reason", "It was a duplicate")
    (row,) = gated.gate("task", "done")["task"]["accepted"]
    assert (row["what"], row["reason"]) == ("test_missing", "It was a duplicate")
    gated.gate("update", "--reason", "One test fewer")
    assert gated.gate("task", "done")["task"]["accepted"][-1]["reason"] == "One test fewer"


def test_a_command_that_edits_the_tree_is_no_evidence_and_leaks_no_secret(gated):
    gated.env["API_TOKEN"] = "swordfish"
    start(gated, "--run", "echo '# x' >> library/fees.py", "--run", "echo $API_TOKEN; false")
    signal = gated.gate("task", "done")
    assert findings(signal) == [("run_incomplete", FEES), ("criterion_unmet", "run-2")]
    assert "swordfish" not in json.dumps(signal)


@pytest.mark.parametrize(
    ("options", "paths"), [([], []), (["--adopt"], [FEES]), (["--since", "HEAD~"], [FEES, "notes.txt"])]
)
def test_work_under_way_is_the_tasks_only_when_adopted(gated, options, paths):
    gated.write("notes.txt", "committed\n")
    gated.commit()
    gated.append(FEES, "# under way\n")
    start(gated, "--run", "true", *options)
    gated.commit()
    assert changed(gated) == paths
    gated.git("checkout", "HEAD~", "--", FEES)
    assert (FEES in changed(gated)) == (not options)


def test_what_a_rebase_brings_is_not_the_tasks(gated):
    gated.git("switch", "-c", "feature")
    gated.write("earlier.txt", "before the task\n")
    gated.commit()
    start(gated, "--run", "true")
    gated.append(FEES, "# the task's\n")
    gated.commit()
    gated.git("switch", "main")
    gated.write("theirs.txt", "from main\n")
    gated.append(PROTOCOL, "A remark.\n")
    gated.commit()
    gated.git("switch", "feature")
    gated.git("rebase", "main")
    assert changed(gated) == [FEES]


def test_the_reference_revision_is_where_the_task_began(gated):
    began = gated.git("rev-parse", "HEAD")
    start(gated, "--run", "true")
    gated.break_the_cap()
    gated.replace(FEE_TESTS, "== 20", "== 25")
    gated.commit()
    signal = gated.gate("check")
    assert (signal["reference"], signal["violations"][0]["metric"]) == (began, "expectation_changed")
    assert "task" not in signal
    gated.gate("task", "abandon")
    assert gated.gate("check")["reference"] != began


def test_a_task_needs_no_source_control(gated):
    gated.run("rm", "-rf", ".git")
    start(gated, "--fixes", WAIVER, "--max-lines", "6")
    add_waiver(gated)
    signal = gated.gate("task", "done")
    assert (signal["task"]["state"], signal["task"]["scope"]["lines"]) == ("done", 6)


def test_pausing_resuming_and_abandoning(gated):
    def refused(*arguments):
        signal = gated.gate("task", *arguments)
        assert signal["status"] == "ERROR"
        return signal["summary"]

    assert "there is no task" in refused("done")
    assert "needs a goal, and a criterion" in refused("start", "A goal")
    assert "max_lines must be a whole number above 0" in refused("start", "A goal", "--run=true", "--max-lines=0")
    assert "no file matches Library/" in start(gated, "--run", "true", "--protect", "Library/")["notes"][0]
    gated.gate("task", "pause")
    assert gated.gate("task", "status")["task"]["state"] == "paused"
    assert "task resume" in refused("done")
    assert "is paused" in refused("start", "Another", "--run", "true")
    gated.gate("task", "resume")
    assert gated.gate("task", "done")["exit_code"] == 0
    gated.gate("task", "abandon")
    assert "there is no task" in refused("status")
    assert not (gated.root / ".baseline/proof.md").exists()
    assert "task" not in gated.gate("report")
