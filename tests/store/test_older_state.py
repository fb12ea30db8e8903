"""Local state that another build wrote."""

from harness import BASELINE, FEE_TESTS, FEES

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


def test_an_update_records_the_same_with_and_without_what_was_remembered(gated):
    def inventory():
        assert gated.gate("update", "--reason", "Reworded a test")["updated"]
        return gated.read(BASELINE).partition("<Inventory>")[2].partition("</Inventory>")[0]

    before = inventory()
    gated.replace(FEE_TESTS, "assert late_fee(", "assert 0 + late_fee(")
    remembered = inventory()
    gated.delete(".baseline/bodies")
    assert inventory() == remembered != before
