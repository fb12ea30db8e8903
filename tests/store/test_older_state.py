"""Local state that another build wrote."""

from harness import FEES

from pytest_baseline.store import local


def test_a_map_of_another_shape_is_recorded_again(gated):
    gated.gate("check", "--affected")
    state = local.load(str(gated.root), "unit-affected")
    del state["run"]["layout"]
    local.save(str(gated.root), "unit-affected", state)
    gated.break_the_cap()
    assert gated.gate("check", "--affected")["decision"] == "STOP"


def test_a_new_format_drops_the_caches_and_keeps_the_users_work(gated, monkeypatch):
    root = str(gated.root)
    gated.gate("check")
    gated.gate("task", "start", "Tidy", "--run", "true")
    gated.append(FEES, "# tidy\n")
    gated.gate("restore", "--apply")
    assert local.load(root, "verdict")
    monkeypatch.setattr(local, "FORMAT", local.FORMAT + 1)
    assert local.load(root, "verdict") is None
    assert all(local.load(root, name) for name in ("undo", "task", "task.origin"))
