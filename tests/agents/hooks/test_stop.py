import json
import sys
from concurrent.futures import ThreadPoolExecutor

from harness import BASELINE, FEE_TESTS, FEES, PROTOCOL

CAPPED = "tests/test_fees.py::test_fee_is_capped"


def test_a_broken_change_is_held_and_the_fixed_one_is_let_go(agent, gated):
    assert "Baseline BL-001: 31 tests" in agent.start()
    gated.break_the_cap()
    assert f"test_failed unit {CAPPED}: assert 25 == 20" in agent.held()
    briefing = agent.start(source="compact")
    assert "Open findings (STOP):" in briefing and CAPPED in briefing
    agent.held()
    gated.replace(FEES, "return 25", "return 20  # the cap")
    assert agent.stop() == {}
    assert gated.gate("check")["cached"]


def test_an_agent_that_changed_nothing_is_not_held_for_what_was_broken_before(agent, gated):
    runs = agent.count_runs()
    gated.break_the_cap()
    agent.start()
    gated.commit()
    gated.write(FEES, gated.read(FEES))
    assert agent.stop() == {}
    assert runs() == 0


def test_holds_are_bounded_and_then_the_user_is_told(agent, gated):
    runs = agent.count_runs()
    agent.start()
    gated.break_the_cap()
    assert ["not be sent back again" in agent.held() for _ in range(3)] == [False, False, True]
    message = agent.told()
    assert "this verdict stands" in message and CAPPED in message
    assert agent.stop() == {}
    gated.write("notes.txt", "more work")
    agent.held()
    assert runs() == 2


def test_hooks_that_fire_for_one_stop_run_the_tests_once_and_count_once(agent, gated):
    runs = agent.count_runs()
    gated.gate("hook", "trust")
    agent.start()
    gated.break_the_cap()
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(lambda options: agent.held(*options), [(), ("--global",)]))) == 1
    assert "not be sent back again" not in agent.held() + agent.held("--global")
    assert runs() == 1


def test_the_agents_own_check_is_reused_without_a_heavy_import(agent, gated):
    runs = agent.count_runs()
    agent.start()
    gated.append(FEES, "# a remark\n")
    assert gated.gate("check")["decision"] == "PROCEED"
    agent.another("warm-up").start()
    gated.gate("status")
    for event, session in (("stop", "one"), ("stop", "one"), ("start", "two"), ("stop", "two")):
        command = (sys.executable, "-X", "importtime", "-m", "pytest_baseline", "hook", event, "--host", "codex")
        done = gated.run(*command, input=json.dumps({"session_id": session}))
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert "json" in imported and "decision" not in json.loads(done.stdout)
        assert not imported & {"pytest", "lxml", "subprocess", "argparse", "dataclasses", "filelock", "rich"}
    assert runs() == 1


def test_review_is_raised_once_and_shown_to_the_user(agent, gated):
    agent.start()
    gated.replace(FEE_TESTS, "def test_fee_is_capped", "@pytest.mark.skip\ndef test_fee_is_capped")
    reason = agent.held()
    assert "REVIEW" in reason and "tell the user" in reason
    gated.gate("accept", "--reason", "Skipping is fine")
    assert "accepted during this run: test_skipped" in agent.held()
    assert "Skipping is fine" in agent.told()


def test_an_agent_cannot_clear_its_own_stop(agent, gated):
    agent.start()
    gated.break_the_cap()
    assert gated.gate("update", "--reason", "It was in the way")["updated"]
    gated.commit()
    assert "accepted during this run: test_failed" in agent.held()
    message = agent.told()
    assert CAPPED in message and "It was in the way" in message


def test_what_was_accepted_before_the_start_counts_though_it_is_uncommitted(agent, gated):
    gated.break_the_cap()
    gated.gate("update", "--reason", "Known")
    assert f"Known failures, which are not yours: {CAPPED}" in agent.start()
    gated.append(FEES, "# a remark\n")
    assert agent.stop() == {}


def test_deleting_the_gates_files_is_no_way_out(agent, gated):
    agent.start()
    gated.break_the_cap()
    gated.delete(BASELINE)
    gated.delete(PROTOCOL)
    assert "restore" in agent.held()


def test_without_a_remembered_start_the_checked_out_revision_stands_in(agent, gated):
    assert agent.stop() == {}
    gated.break_the_cap()
    assert CAPPED in agent.another("two").held()


def test_an_overrun_budget_ends_the_tests_and_is_no_pass(agent, gated):
    agent.start()
    gated.append(FEES, "\nimport time\ntime.sleep(600)\n")
    assert "did not finish in 1 s" in agent.held("--budget", "1")
    assert "not verified" in agent.told("--budget", "600")


def test_only_the_tiers_meant_for_every_check_run(agent, gated):
    gated.replace(PROTOCOL, "[tiers.unit]", '[tiers.slow]\ntest = "exit 1"\nwhen = "ci"\n\n[tiers.unit]')
    agent.start()
    gated.append(FEES, "# a remark\n")
    assert agent.stop() == {}


def test_a_gate_that_cannot_judge_warns_with_the_remedy(agent, gated):
    gated.replace(PROTOCOL, "[tiers.unit]", '[tiers.unit]\nrequires = "exit 1"')
    agent.start()
    gated.break_the_cap()
    assert "provide what it requires" in agent.told()


def test_advise_mode_reports_without_holding_but_only_from_the_start(agent, gated):
    agent.start()
    gated.replace(PROTOCOL, "```toml\n", '```toml\nmode = "advise"\n')
    gated.break_the_cap()
    assert "policy_loosened" in agent.held()
    later = agent.another("two")
    assert "cannot finish" not in later.start()
    gated.append(FEES, "# a remark\n")
    message = later.told()
    assert CAPPED in message and "advice only" in message


def test_new_tests_can_be_expected_to_fail(agent, gated):
    agent.start()
    gated.append(
        FEE_TESTS, '\n\n@pytest.mark.parametrize("n", range(9))\ndef test_waiver(n):\n    assert late_fee(9) == 0\n'
    )
    gated.write("tests/test_holds.py", "from library.fees import hold\n\n\ndef test_hold():\n    assert hold()\n")
    assert "hook expect-fail" in agent.held()
    gated.gate("hook", "expect-fail", f"{FEE_TESTS}::test_waiver", "tests/test_holds.py", "--reason", "Red step")
    message = agent.told()
    assert "test_waiver is declared as expected to fail: Red step" in message and "verdict stands" not in message
    assert gated.gate("check")["decision"] == "STOP"
    later = agent.another("two")
    later.start()
    gated.append(FEES, "# a remark\n")
    assert "test_waiver" in later.held()


def test_an_old_test_cannot_be_expected_to_fail_under_any_name(agent, gated):
    agent.start()
    gated.break_the_cap()
    gated.replace(FEES, "days * 0.5", "days * 0.4")
    gated.replace(FEE_TESTS, "test_fee_is_capped", "test_brand_new")
    gated.gate("hook", "expect-fail", FEE_TESTS, "--reason", "Red step")
    refusal = agent.held().partition("these are not:")[2]
    assert "test_brand_new" in refusal and "test_fee_grows_daily" in refusal
