"""`accept` and `update`."""

import re
from datetime import date, timedelta

import pytest
from harness import BASELINE, FEE_TESTS, PROTOCOL, findings, metrics

CAP = f"{FEE_TESTS}::test_fee_is_capped"
LISTING = "tests/test_shelf.py::test_listing"


def raise_the_cap(project):
    project.break_the_cap()
    project.replace(FEE_TESTS, "== 20", "== 25")


def drop_the_listing_test(project):
    project.replace("tests/test_shelf.py", "def test_listing", "def listing")
    project.append(
        "tests/test_shelf.py", "\n\ndef test_an_empty_shelf(shelf):\n    assert not type(shelf)().listing()\n"
    )


def test_two_branches_that_accept_merge_cleanly(gated):
    recorded = gated.read(BASELINE)
    for change in (raise_the_cap, drop_the_listing_test):
        gated.git("switch", "-c", change.__name__, "main")
        change(gated)
        assert gated.gate("check")["decision"] == "REVIEW"
        assert gated.gate("accept", "--reason", "Intended")["decision"] == "PROCEED"
        gated.commit()
    gated.git("switch", "main")
    gated.git("merge", "raise_the_cap")
    gated.git("merge", "--no-edit", "drop_the_listing_test")
    assert (gated.gate("eval")["decision"], gated.read(BASELINE)) == ("PROCEED", recorded)
    assert gated.gate("update", "--reason", "Tidy")["baseline_id"] == "BL-002"
    assert not (gated.root / "testing-accepted").exists()


def test_a_record_clears_only_what_was_accepted(gated):
    raise_the_cap(gated)
    drop_the_listing_test(gated)
    gated.gate("check")
    assert findings(gated.gate("accept", CAP, "--reason", "New cap")) == [("test_missing", LISTING)]
    gated.replace("library/fees.py", "25", "26")
    gated.replace(FEE_TESTS, "== 25", "== 26")
    assert ("expectation_changed", CAP) in findings(gated.gate("check"))


def test_what_accept_refuses(gated):
    assert "no verdict" in gated.gate("accept", "--reason", "why")["summary"]
    gated.break_the_cap()
    gated.gate("check")
    for args, message in [
        ([], "a reason is needed"),
        (["--reason", "why"], "nothing to accept"),
        ([CAP, "--reason", "why"], "cannot be accepted"),
        (["other", "--reason", "why"], "no finding 'other'"),
        (["--flaky", CAP, "--reason", "why"], "needs --until"),
        (["--flaky", CAP, "--until", str(date.today()), "--reason", "why"], "has not both passed and failed"),
    ]:
        signal = gated.gate("accept", *args)
        assert (signal["exit_code"], message in signal["summary"]) == (4, True)
    assert not (gated.root / "testing-accepted").exists()


def test_a_flaky_test_is_named_and_can_be_accepted(gated, tmp_path):
    storm, test = tmp_path / "storm", "tests/test_sky.py::test_calm"
    gated.write("tests/test_sky.py", f"import os\n\ndef test_calm():\n    assert not os.path.exists({str(storm)!r})\n")
    gated.gate("eval")
    storm.touch()
    signal = gated.gate("eval")
    assert (signal["decision"], any("flaky" in note and test in note for note in signal["notes"])) == ("STOP", True)
    until = str(date.today() + timedelta(7))
    assert gated.gate("accept", "--flaky", test, "--until", until, "--reason", "Weather")["decision"] == "PROCEED"
    assert gated.gate("update", "--reason", "Routine")["updated"]
    assert test not in gated.read(BASELINE).partition("<Inventory>")[0]


@pytest.mark.parametrize(("edited", "suspected"), [("test_sky", True), ("test_sea", False)], ids=["ran", "carried"])
def test_only_a_test_that_ran_twice_on_a_tree_is_suspected(gated, tmp_path, edited, suspected):
    storm, test = tmp_path / "storm", "tests/test_sky.py::test_calm"
    gated.write("tests/test_sky.py", f"import os\n\ndef test_calm():\n    assert not os.path.exists({str(storm)!r})\n")
    gated.write("tests/test_sea.py", "def test_tide():\n    assert sorted('ba') == ['a', 'b']\n")
    gated.gate("check", "--affected")
    gated.append(f"tests/{edited}.py", "DEPTH = 1\n")
    assert not gated.gate("check", "--affected")["tiers"]["unit"]["affected"]["everything"]
    storm.touch()
    assert any("flaky" in note for note in gated.gate("eval")["notes"]) == suspected
    accepted = gated.gate("accept", "--flaky", test, "--until", str(date.today()), "--reason", "Weather")
    assert (accepted["decision"] == "PROCEED") == suspected


def test_a_known_failure_is_fixed_only_when_it_passes_repeatedly(project, tmp_path):
    once = tmp_path / "once"
    project.write("tests/test_sky.py", f"import os\n\ndef test_calm():\n    os.remove({str(once)!r})\n")
    project.init()
    once.touch()
    assert not project.gate("eval")["updated"]
    project.write("tests/test_sky.py", "def test_calm():\n    assert sorted('ba') == ['a', 'b']\n")
    assert project.gate("eval")["updated"]
    assert "FailedTests" not in project.read(BASELINE)


def test_an_update_in_one_environment_lets_a_test_go_in_the_others(gated):
    here = re.search('<Environment name="(.*?)"', gated.read(BASELINE))[1]
    gated.replace(BASELINE, here, "plan9-py3.11")
    gated.commit()
    assert gated.gate("update", "--reason", "A second environment")["decision"] == "PROCEED"
    drop_the_listing_test(gated)
    gated.commit()
    gated.gate("update", "--reason", "No longer needed")
    swapped = gated.read(BASELINE).replace(here, "other-py3.11").replace("plan9-py3.11", here)
    gated.write(BASELINE, swapped)
    gated.commit()
    assert gated.gate("check")["decision"] == "PROCEED"


def test_update_refuses_a_run_that_broke_off(gated):
    gated.replace("library/fees.py", "return 20", "__import__('os')._exit(0)")
    gated.commit()
    signal = gated.gate("update", "--reason", "why")
    assert (signal["exit_code"], metrics(signal), gated.git("status", "--porcelain")) == (4, {"run_incomplete"}, "")


def test_status_leads_from_an_imported_baseline_to_a_recorded_one(project):
    project.write(BASELINE, "<TestingBaseline><Metadata><BaselineId>BL-004</BaselineId></Metadata></TestingBaseline>")
    for step in ("init", 'update --reason "..."'):
        assert project.gate("status")["next_actions"] == [f"pytest-baseline {step}"]
        signal = project.gate(*step.split())
    assert (signal["decision"], signal["baseline_id"]) == ("PROCEED", "BL-005")


def test_starting_afresh_hides_nothing(gated):
    assert gated.gate("init")["exit_code"] == 4
    gated.break_the_cap()
    gated.delete(BASELINE)
    gated.gate("init")
    assert findings(gated.gate("check")) == [("test_failed", CAP), ("baseline_edited", "lineage")]


@pytest.mark.parametrize("name", [BASELINE, PROTOCOL])
def test_a_misplaced_file_is_named(gated, name):
    gated.write(f"tests/{name}", gated.read(name))
    assert any(f"tests/{name}" in note for note in gated.gate("check")["notes"])
    gated.delete(name)
    done = gated.cli("eval")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (4, "", 1)
    assert f"move tests/{name}" in done.stderr


def test_advise_mode_exits_0_only_where_the_target_has_it(project):
    project.protocol('mode = "advise"\n[tiers.unit]\npytest = []')
    project.init()
    project.replace(PROTOCOL, "advise", "enforce")
    project.commit()
    project.git("switch", "-c", "work")
    project.replace(PROTOCOL, "enforce", "advise")
    project.break_the_cap()
    signals = [project.gate("eval", "--ref", target) for target in ("main~1", "main")]
    assert [(signal["decision"], signal["exit_code"]) for signal in signals] == [("STOP", 0), ("STOP", 1)]


def test_a_record_in_another_letter_case_clears_its_finding_or_is_pointed_out(gated):
    raise_the_cap(gated)
    gated.gate("check")
    gated.gate("accept", "--reason", "Intended")
    [record] = [f"testing-accepted/{path.name}" for path in (gated.root / "testing-accepted").iterdir()]
    gated.replace(record, '"unit"', '"Unit"')
    gated.replace(record, '"expectation_changed"', '"EXPECTATION_CHANGED"')
    assert gated.gate("check")["decision"] == "PROCEED"
    assert gated.gate("update", "--reason", "Tidy")["updated"] and (gated.root / record).exists()
    gated.replace(record, "test_fee_is_capped", "Test_Fee_Is_Capped")
    signal = gated.gate("check")
    assert findings(signal) == [("expectation_changed", CAP)]
    assert any("Test_Fee_Is_Capped does not apply, since its letter case differs" in note for note in signal["notes"])
