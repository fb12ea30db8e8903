from harness import FEES

CAPPED = "tests/test_fees.py::test_fee_is_capped"


def try_again(project):
    project.append(FEES, "# another try\n")


def test_the_third_stop_with_the_same_findings_goes_to_the_user(agent, gated):
    agent.start()
    gated.break_the_cap()
    for _ in range(2):
        assert "loop" not in agent.held()
        try_again(gated)
    message = agent.told()
    assert "loop, so this is handed to you" in message and CAPPED in message
    assert "do not try again" in agent.another("next").start()


def test_an_agent_that_looped_in_its_own_checks_is_sent_back_once_to_say_so(agent, gated):
    agent.start()
    gated.break_the_cap()
    loops = []
    for _ in range(3):
        try_again(gated)
        loops.append(gated.gate("check")["loop"])
    assert loops == [None, None, "same"]
    reason = agent.held()
    assert "do not try again" in reason and "Fix the cause" not in reason
    assert "handed to you" in agent.told()


def test_the_briefing_keeps_what_came_back_through_a_narrowed_run(agent, gated):
    gated.break_the_cap()
    gated.gate("check")
    gated.replace(FEES, "return 25", "return 20")
    gated.gate("check")
    gated.break_the_cap()
    assert f"fixed earlier, and now back: {CAPPED}" in gated.gate("check")["notes"]
    gated.gate_in_pytest("--baseline-eval", "tests/test_shelf.py")
    assert f"- (came back) test_failed unit {CAPPED}: assert 25 == 20" in agent.start()
