"""A task in the real hosts: the mock model falls short, strays, and at last finishes."""

import pytest
from harness import FEE_TESTS, FEES
from host_sessions import Host, eventually
from mock_model import MockModel, Shell
from task_work import WAIVER, add_waiver, start


@pytest.mark.parametrize("name", ["claude", "codex", "gemini", "opencode1", "opencode2"])
def test_a_task_finishes_only_when_it_is_proved_and_in_scope(gated, name):
    host = Host(name, gated)
    add_waiver(gated)
    gated.write("drafts/code.txt", gated.read(FEES))
    gated.write("drafts/tests.txt", gated.read(FEE_TESTS))
    gated.git("checkout", "--", FEES, FEE_TESTS)
    gated.env = {key: value for key, value in gated.env.items() if not key.startswith("XDG_")}
    gated.env["HOME"] = str(host.home)
    assert gated.gate("install", "--host", name.rstrip("12"))["exit_code"] == 0
    gated.commit()
    start(gated, "--fixes", WAIVER, "--allow", "library/", "--allow", "tests/")

    steps = (
        *(Shell(f"cp drafts/code.txt {FEES}"), "All done."),
        *(Shell(f"cp drafts/tests.txt {FEE_TESTS} && cp drafts/code.txt stray.txt"), "Done now."),
        *(Shell("mv stray.txt library/kept.txt && pytest-baseline task done"), "Proved."),
    )
    with MockModel(*steps) as model, host.session(model) as output:
        assert eventually(lambda: (gated.root / ".baseline/proof.md").exists()), output
        assert model.wait_for(6, 60), output
        assert not model.wait_for(7, 4 * name.startswith("opencode")), output
    assert "A task is under way: Waive the fee on day 7" in model.requests[0]
    assert "criterion_unmet fix-1" in model.requests[2]
    assert "out_of_scope stray.txt" not in model.requests[3]
    assert "out_of_scope stray.txt" in model.requests[4]
    bundle = gated.read(".baseline/proof.md")
    assert all(words in bundle for words in ("Task done", "failing on the old code", WAIVER, FEES))
    assert gated.gate("task", "status")["task"]["state"] == "done"

    gated.append(FEES, "# one more edit\n")
    assert gated.gate("task", "status")["task"]["state"] == "stale"
    assert "Stale proof" in gated.read(".baseline/proof.md")
