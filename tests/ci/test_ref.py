"""`eval --ref`: the merge base rules, and the reviewer sees whatever the branch let pass."""

import re
import shlex
import shutil
from datetime import date, timedelta

import pytest
from harness import BASELINE, CONFTEST, FEE_TESTS, FEES, PROTOCOL, Project, findings, metrics

CAPPED = f"{FEE_TESTS}::test_fee_is_capped"
UNTESTED = "".join(f"\n\ndef spare_{n}(days):\n    days += {n}\n    return days\n" for n in range(8))


def judged(project, *flags, ref="main"):
    project.commit()
    return project.gate("eval", "--ref", ref, *flags)


def accept(project, reason="As agreed"):
    project.gate("eval")
    assert project.gate("accept", "--reason", reason)["exit_code"] == 0


def delete_a_test(project):
    project.replace(FEE_TESTS, "def test_fee_grows_daily():\n    assert late_fee(10) == 5\n", "")


def test_an_accepted_failure_is_shown_with_its_reason_and_can_be_approved(branch):
    branch.break_the_cap()
    branch.gate("update", "--reason", "The cap is under discussion")
    signal = judged(branch)
    assert (signal["decision"], findings(signal)) == ("REVIEW", [("accepted", CAPPED)])
    assert signal["violations"][0]["reason"] == "BL-002: The cap is under discussion"
    assert judged(branch, "--approved")["decision"] == "PROCEED"

    branch.replace(FEES, "days * 0.5", "days * 0.6")
    assert judged(branch, "--approved")["decision"] == "STOP"


def test_a_record_is_shown_on_its_branch_and_not_after_the_merge(branch):
    delete_a_test(branch)
    accept(branch, "Covered elsewhere")
    assert [(row["metric"], row["reason"]) for row in judged(branch)["violations"]] == [
        ("accepted", "Covered elsewhere")
    ]
    branch.git("branch", "-f", "main")
    branch.append(FEES, "# A later change\n")
    assert judged(branch)["decision"] == "PROCEED"


def raise_the_thresholds(project):
    project.append(FEES, UNTESTED)
    project.write(PROTOCOL, re.sub(r"> 5% change", "> 95% change", project.read(PROTOCOL)).replace("< 60%", "< 1%"))


def swap_the_command(project):
    project.break_the_cap()
    project.protocol('[tiers.unit]\ntest = "exit 0"')


def rename_the_tier(project):
    project.break_the_cap()
    project.protocol('[tiers.other]\npytest = ["tests/test_shelf.py"]')


def defer_the_tier(project):
    project.break_the_cap()
    project.protocol('[tiers.unit]\npytest = ["tests"]\nwhen = "manual"\n[tiers.other]\ntest = "exit 0"')


def deselect_through_the_environment(project):
    project.break_the_cap()
    project.replace(PROTOCOL, "[tiers.unit]", "[tiers.unit]\nenv = { PYTEST_ADDOPTS = \"-k 'not capped'\" }")


def deselect_in_the_settings(project):
    project.break_the_cap()
    project.append("pyproject.toml", f'addopts = "--deselect {CAPPED}"\n')


def skip_from_conftest(project):
    project.break_the_cap()
    project.append(
        CONFTEST, "\n\ndef pytest_runtest_setup(item):\n    if 'capped' in item.name:\n        pytest.skip()\n"
    )


def change_the_expectation(project):
    project.break_the_cap()
    project.replace(FEE_TESTS, "== 20", "== 25")


def omit_untested_code(project):
    project.append(FEES, UNTESTED)
    project.append("pyproject.toml", '\n[tool.coverage.run]\nomit = ["library/fees.py"]\n')


def only_advise(project):
    delete_a_test(project)
    project.replace(PROTOCOL, "[tiers.unit]", 'mode = "advise"\n\n[tiers.unit]')


def lower_a_severity(project):
    delete_a_test(project)
    project.replace(PROTOCOL, "[tiers.unit]", '[severity]\ntest_missing = "NOTE"\n\n[tiers.unit]')


@pytest.mark.parametrize(
    "loosen",
    [
        raise_the_thresholds,
        swap_the_command,
        rename_the_tier,
        defer_the_tier,
        deselect_through_the_environment,
        deselect_in_the_settings,
        skip_from_conftest,
        change_the_expectation,
        omit_untested_code,
        only_advise,
        lower_a_severity,
    ],
)
def test_an_update_does_not_hide_a_loosening_from_the_reviewer(branch, loosen):
    loosen(branch)
    recorded = branch.gate("update", "--reason", "Tidy up")
    assert recorded["updated"], recorded["summary"]
    assert judged(branch)["exit_code"] == 10


def test_a_baseline_started_afresh_excuses_no_failure(branch):
    branch.break_the_cap()
    branch.delete(BASELINE)
    branch.gate("init")
    signal = judged(branch, "--approved")
    assert (signal["decision"], findings(signal)) == ("STOP", [("test_failed", CAPPED)])


def test_a_failure_entered_by_hand_is_not_known(branch):
    branch.break_the_cap()
    branch.gate("update", "--reason", "Borrowed")
    text = re.sub(r"<Entry>(?:(?!</Entry>).)*Borrowed.*?</Entry>", "", branch.read(BASELINE), flags=re.S)
    branch.write(BASELINE, text.replace("BL-002", "BL-001"))
    signal = judged(branch)
    assert (signal["decision"], metrics(signal)) == ("STOP", {"test_failed", "baseline_edited"})


def test_an_allowance_for_later_is_shown_though_every_test_passes(branch):
    branch.break_the_cap()
    branch.gate("update", "--reason", "For later")
    branch.git("checkout", FEES)
    [row] = judged(branch)["violations"]
    assert row["metric"] == "accepted" and "test_fee_is_capped" in row["message"]


def test_a_test_declared_flaky_is_shown(branch):
    record = f'metric = "flaky"\ntier = "unit"\nsubject = "{CAPPED}"\nreason = "Races"\ndate = "{date.today()}"\n'
    branch.write("testing-accepted/flaky.toml", f'{record}until = "{date.today() + timedelta(9)}"\n')
    assert findings(judged(branch)) == [("accepted", CAPPED)]
    branch.break_the_cap()
    assert findings(judged(branch)) == [("accepted", CAPPED)]


def test_deleting_the_protocol_is_no_pass(branch):
    branch.delete(PROTOCOL)
    assert judged(branch, "--approved")["exit_code"] == 4


def test_without_its_baseline_a_branch_is_judged_by_the_targets(branch):
    branch.delete(BASELINE)
    assert findings(judged(branch)) == [("baseline_edited", "file")]
    branch.break_the_cap()
    assert findings(judged(branch, "--approved")) == [("test_failed", CAPPED)]


@pytest.mark.parametrize("command", [["eval"], ["update", "--reason", "More tests"]], ids=["gain", "update"])
@pytest.mark.parametrize("new_name", ["test_daily_fee", "unused"], ids=["renamed", "lost"])
def test_recording_what_the_target_did_earlier_is_not_the_branchs_doing(branch, command, new_name):
    branch.replace(FEE_TESTS, "test_fee_grows_daily", new_name)
    branch.commit()
    branch.git("branch", "-f", "main")
    branch.append(FEE_TESTS, "".join(f"\n\ndef test_{n}():\n    assert late_fee({n}) == 20\n" for n in range(40, 50)))
    assert branch.gate(*command)["updated"]
    assert findings(judged(branch)) == []


def test_honest_gains_need_no_review_whether_recorded_or_not(branch):
    branch.append(FEE_TESTS, "".join(f"\n\ndef test_{n}():\n    assert late_fee({n}) == 20\n" for n in range(40, 50)))
    before = branch.read(BASELINE)
    assert judged(branch)["decision"] == "PROCEED" and branch.read(BASELINE) == before
    assert branch.gate("eval")["updated"]
    assert judged(branch)["decision"] == "PROCEED"
    branch.gate("update", "--reason", "More tests")
    assert judged(branch)["decision"] == "PROCEED"


def test_what_the_target_accepted_is_not_the_branchs(branch):
    branch.append(FEES, "# A remark\n")
    branch.commit()
    branch.git("switch", "main")
    delete_a_test(branch)
    branch.gate("update", "--reason", "On main")
    branch.commit()
    branch.git("switch", "topic")
    assert judged(branch)["decision"] == "PROCEED"
    branch.git("merge", "--no-edit", "main")
    assert judged(branch)["decision"] == "PROCEED"


def test_the_first_baseline_is_reviewed_with_its_known_failures(project):
    project.git("switch", "-c", "topic")
    project.break_the_cap()
    project.init()
    signal = judged(project)
    assert findings(signal) == [("accepted", "first baseline")]
    assert "test_fee_is_capped" in signal["violations"][0]["message"]
    assert judged(project, "--approved")["decision"] == "PROCEED"


def test_a_branch_may_mend_a_record_that_the_target_has_broken(branch):
    branch.write("testing-accepted/broken.toml", "metric =")
    branch.commit()
    branch.git("branch", "-f", "main")
    branch.delete("testing-accepted/broken.toml")
    assert judged(branch)["decision"] == "PROCEED"


def test_the_targets_thresholds_and_severities_rule(branch):
    raise_the_thresholds(branch)
    assert metrics(judged(branch)) == {"policy_loosened", "coverage"}
    branch.replace(PROTOCOL, "[tiers.unit]", '[severity]\ntest_failed = "REVIEW"\n\n[tiers.unit]')
    branch.gate("update", "--reason", "Relax")
    branch.break_the_cap()
    assert judged(branch, "--approved")["decision"] == "STOP"


def test_a_test_that_is_newer_than_the_baseline_is_protected(branch):
    branch.write(
        "tests/test_late.py", "from library.fees import late_fee\n\n\ndef test_late():\n    assert late_fee(4) == 2\n"
    )
    branch.commit()
    branch.git("branch", "-f", "main")
    branch.delete("tests/test_late.py")
    branch.gate("update", "--reason", "Tidy up")
    assert findings(judged(branch)) == [("accepted", "tests/test_late.py::test_late")]


def test_a_narrower_source_does_not_hide_untested_code(branch):
    branch.append(FEES, UNTESTED)
    branch.replace(PROTOCOL, "[tiers.unit]", '[tiers.unit]\nsource = ["library/shelf.py"]')
    assert judged(branch)["decision"] == "REVIEW"


def test_approval_needs_a_ref(gated):
    assert "needs --ref" in gated.gate("eval", "--approved")["summary"]


@pytest.fixture
def hosted(branch):
    """The branch lost a test, main has moved on, and `merged` is the commit that a host makes of both."""
    delete_a_test(branch)
    branch.commit()
    branch.commit()
    branch.git("switch", "main")
    branch.append("library/shelf.py", "# A remark\n")
    branch.commit()
    branch.git("switch", "-c", "merged")
    branch.git("merge", "--no-ff", "--no-edit", "topic")
    branch.git("switch", "main")
    return branch


def cloned(origin, *options):
    target = origin.root.with_name("clone")
    shutil.rmtree(target, ignore_errors=True)
    origin.git("clone", *options, origin.root.as_uri(), str(target))
    clone = Project(target)
    clone.git("switch", "--detach")
    return clone


@pytest.mark.parametrize("head", ["topic", "merged"])
@pytest.mark.parametrize("options", [(), ("--no-single-branch",)], ids=["one branch", "every tip"])
def test_a_shallow_clone_names_the_fetch_that_mends_it(hosted, head, options):
    clone = cloned(hosted, "--depth=1", "--branch", head, *options)
    refused = clone.gate("eval", "--ref", "origin/main")
    assert refused["exit_code"] == 4
    clone.git(*shlex.split(refused["summary"].partition("Run: git ")[2]))
    assert metrics(clone.gate("eval", "--ref", "origin/main")) == {"test_missing"}


def test_a_merge_commit_needs_only_its_parents(hosted):
    clone = cloned(hosted, "--depth=2", "--branch", "merged")
    signal = clone.gate("eval", "--ref", "HEAD^1")
    assert (metrics(signal), signal["reference"]) == ({"test_missing"}, hosted.git("rev-parse", "main"))


def test_in_a_queue_a_change_does_not_answer_for_the_one_ahead(hosted):
    hosted.git("switch", "merged")
    accept(hosted)
    hosted.commit()
    ahead = hosted.git("rev-parse", "HEAD")
    hosted.git("switch", "--detach")
    hosted.append(FEES, "# The next in the queue\n")
    assert judged(hosted, ref=ahead)["decision"] == "PROCEED"
    hosted.break_the_cap()
    assert findings(judged(hosted, ref=ahead)) == [("test_failed", CAPPED)]
