"""The hooks while there is a task."""

from harness import FEES
from task_work import CONTRACT, WAIVER, add_waiver, start


def test_the_stop_hook_holds_to_the_tasks_terms_and_shares_its_run_with_done(gated, agent):
    runs = agent.count_runs()
    start(gated, "--test", WAIVER, "--allow", "library/", "--allow", "tests/")
    briefing = agent.start()
    assert all(words in briefing for words in ("Waive the fee", "Change only: library/, tests/", WAIVER, "task done"))
    gated.append(FEES, "# a start\n")
    assert f"criterion_unmet test-1: no test ran under the name {WAIVER}" in agent.held()
    add_waiver(gated)
    gated.write("notes.txt", "astray\n")
    assert "out_of_scope notes.txt" in agent.held()
    gated.delete("notes.txt")
    assert "the task meets its terms" in agent.told()
    assert agent.stop() == {}
    assert runs() == 3
    assert gated.gate("task", "done")["exit_code"] == 0
    assert runs() == 4  # to see which tests each change reaches


def test_done_binds_for_the_rest_of_the_turn_and_no_longer(gated, agent):
    start(gated, "--run", "true", "--allow", "library/")
    agent.start()
    gated.append(FEES, "# the work\n")
    gated.gate("task", "done")
    gated.write("notes.txt", "astray\n")
    assert "out_of_scope notes.txt" in agent.held()
    gated.delete("notes.txt")
    gated.gate("task", "done")
    assert "The task is done" in agent.told()

    assert "task" not in agent.start()
    gated.write("notes.txt", "other work\n")
    assert agent.stop() == {}
    assert gated.gate("task", "status")["task"]["state"] == "stale"
    assert "task" not in gated.gate("report")
    assert "task resume" in gated.gate("task", "done")["summary"]


def test_an_agent_that_did_nothing_is_sent_back_once_in_a_session(gated, agent):
    gated.gate("check")
    start(gated, "--test", WAIVER)
    agent.start()
    assert "criterion_unmet" in agent.held()
    assert "The task stays open" in agent.told()
    agent.start()
    assert agent.stop() == {}


def test_editing_or_breaking_the_contract_is_no_way_out(gated, agent):
    start(gated, "--run", "false")
    agent.start()
    gated.append(FEES, "# the work\n")
    gated.replace(CONTRACT, '"false"', '"true"')
    reason = agent.held()
    assert "criterion_unmet run-1" in reason
    assert "contract_loosened run-1" in reason
    gated.write(CONTRACT, "nonsense")
    assert "task.toml is no valid TOML" in agent.held()


def test_the_user_hears_of_a_task_that_was_dropped_during_the_run(gated, agent):
    start(gated, "--run", "false")
    agent.start()
    gated.append(FEES, "# the work\n")
    gated.gate("task", "pause")
    assert "was not judged: Waive the fee" in agent.told()
    assert "task" not in agent.start()
    gated.append(FEES, "# more\n")
    assert agent.stop() == {}


def test_a_task_started_in_a_run_does_not_hide_what_the_run_committed(gated, agent):
    began = gated.git("rev-parse", "HEAD")
    agent.start()
    gated.append(FEES, "# before the task\n")
    gated.commit()
    start(gated, "--run", "true")
    signal = gated.gate("task", "done")
    assert (signal["reference"], signal["task"]["changes"]) == (began, [])


def test_a_slow_criterion_is_cut_off_and_not_run_again(gated, agent):
    start(gated, "--run", "echo >> ../tries; sleep 100")
    gated.gate("check")
    agent.start()
    assert "Run `pytest-baseline task done` yourself" in agent.held("--budget", "5")
    assert "not verified" in agent.told("--budget", "5")
    assert gated.read("../tries") == "\n"


def test_a_long_contract_and_many_findings_both_fit_the_briefing(gated, agent):
    gated.replace(FEES, "    if days <= GRACE_DAYS:", "    raise ValueError('x' * 200)\n    if days <= GRACE_DAYS:")
    gated.gate("check")
    start(gated, *(f"--attest={n} {'long ' * 80}" for n in range(40)))
    briefing = agent.start()
    assert len(briefing) <= 2000
    assert all(words in briefing for words in ("test_failed", "user's decision", "person-1", "are the user's."))


def test_a_protected_path_that_is_ignored_ends_the_proof_and_holds_the_agent(gated, agent):
    gated.append(".gitignore", ".env\nkeys/\n")
    gated.write(".env", "A=1\n")
    start(gated, "--run", "true", "--protect", ".env", "--protect", "keys/")
    agent.start()
    gated.append(FEES, "# the work\n")
    assert gated.gate("task", "done")["task"]["state"] == "done"
    assert "The task is done" in agent.told()
    gated.write(".env", "A=2\n")
    assert gated.gate("task", "status")["task"]["state"] == "stale"
    gated.write(".env", "A=1\n")
    assert gated.gate("task", "status")["task"]["state"] == "done"
    gated.write("keys/new", "")
    assert "out_of_scope keys/" in agent.held()


def test_a_tasks_findings_make_a_loop_and_outlive_the_context(gated, agent):
    start(gated, "--run", "false")
    agent.start()
    loops = []
    for _ in range(3):
        gated.append(FEES, "# another try\n")
        assert gated.gate("check")["decision"] == "PROCEED"
        loops.append(gated.gate("task", "done")["loop"])
    assert loops == [None, None, "same"]
    assert "do not try again" in agent.held()
    assert "handed to you" in agent.told()
    briefing = agent.another("next").start()
    assert "criterion_unmet run-1" in briefing and "do not try again" in briefing
    gated.gate("task", "abandon")
    start(gated, "--run", "false")
    assert gated.gate("task", "done")["loop"] is None


def test_progress_on_a_criterion_is_no_loop(gated):
    start(gated, "--run", "grep -c step library/fees.py; false")
    for _ in range(3):
        gated.append(FEES, "# a step\n")
        assert gated.gate("task", "done")["loop"] is None


def test_a_restore_and_its_undoing_count_as_the_tasks_changes(gated, agent):
    start(gated, "--test", WAIVER, "--allow", "library/", "--allow", "tests/")
    agent.start()
    add_waiver(gated)
    assert gated.gate("task", "done")["task"]["state"] == "done"
    gated.break_the_cap()
    gated.write("notes.txt", "astray\n")
    assert "out_of_scope notes.txt" in agent.held()
    assert gated.gate("restore", "--apply")["exit_code"] == 0
    assert gated.gate("task", "done")["task"]["state"] == "done"
    assert gated.gate("restore", "--undo")["exit_code"] == 0
    assert gated.gate("task", "status")["task"]["state"] == "stale"
