"""Local state that another build wrote."""

import marshal
import zlib

import pytest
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
    assert local.load(root, "ledger")
    monkeypatch.setattr(local, "FORMAT", local.FORMAT + 1)
    assert local.load(root, "ledger") is None
    assert all(local.load(root, name) for name in ("undo", "task", "task.origin"))


@pytest.mark.parametrize(
    ("name", "opens"),
    [
        *((name, True) for name in ("task.proof", "task.evidence", "task.ledger", "start", "expected", "agent-0a")),
        *((name, False) for name in ("index", "verdict", "unit-affected", "end-to-end-affected")),
    ],
)
def test_what_the_first_release_saved_opens_unless_its_shape_has_changed(tmp_path, name, opens):
    content = marshal.dumps("saved")
    with open(local.place(str(tmp_path), name), "wb") as file:
        file.write(zlib.crc32(f"2 {name}".encode() + content).to_bytes(4) + content)
    assert local.load(str(tmp_path), name) == ("saved" if opens else None)


def test_an_update_records_the_same_with_and_without_what_was_remembered(gated):
    def inventory():
        assert gated.gate("update", "--reason", "Reworded a test")["updated"]
        return gated.read(BASELINE).partition("<Inventory>")[2].partition("</Inventory>")[0]

    before = inventory()
    gated.replace(FEE_TESTS, "assert late_fee(", "assert 0 + late_fee(")
    remembered = inventory()
    gated.delete(".baseline/bodies")
    assert inventory() == remembered != before
