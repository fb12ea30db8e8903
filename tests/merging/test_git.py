"""`merge` after real merges and rebases, by hand and as Git's driver."""

import re

import pytest
from harness import BASELINE, FEE_TESTS, FEES, findings

from pytest_baseline.store.baseline_file import parse

AS_DEV = ("git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "core.editor=true")


def update(project, reason):
    assert project.gate("update", "--reason", reason)["updated"]
    project.commit()


@pytest.fixture(scope="module")
def _diverged(_recorded, tmp_path_factory):
    """The branch updated twice, and then main once. Each has accepted a failure."""
    project = _recorded.copy(tmp_path_factory.mktemp("diverged") / "project")
    project.git("switch", "-c", "topic")
    project.break_the_cap()
    update(project, "The cap is open")
    project.append(FEE_TESTS, "\n\ndef test_a_week():\n    assert late_fee(7) == 3.5\n")
    project.replace(BASELINE, "<Changelog>", "<!-- from the branch -->\n  <Changelog>")
    update(project, "A week's fee")
    project.git("switch", "main")
    project.replace("library/shelf.py", "* {title}", "- {title}")
    project.replace(BASELINE, "</TestingBaseline>", "  <Owner>main</Owner>\n</TestingBaseline>")
    update(project, "Dashes for now")
    project.git("switch", "topic")
    return project


@pytest.fixture
def diverged(_diverged, tmp_path):
    project = _diverged.copy(tmp_path / "project")
    project.git("status")  # the copies have other times than the index knows
    return project


def changelog(project):
    return [(entry.id, entry.reason) for entry in reversed(parse(project.read(BASELINE).encode()).changelog)][1:]


def assert_joined(project):
    assert changelog(project) == [
        ("BL-002", "Dashes for now"),
        ("BL-003", "The cap is open"),
        ("BL-004", "A week's fee"),
    ]
    assert "from the branch" in project.read(BASELINE) and "<Owner>main</Owner>" in project.read(BASELINE)
    signal = project.gate("eval")
    assert (signal["decision"], signal["baseline_id"]) == ("PROCEED", "BL-004"), findings(signal)
    assert signal["tiers"]["unit"]["baseline"]["tests"] == signal["tiers"]["unit"]["tests"]


def use_the_driver(project):
    project.git("config", "merge.baseline.driver", "pytest-baseline merge %O %A %B")
    project.write(".git/info/attributes", f"/{BASELINE} merge=baseline\n")


@pytest.mark.parametrize(("ours", "theirs"), [("topic", "main"), ("main", "topic")])
def test_a_conflict_is_named_and_then_joined(diverged, ours, theirs):
    diverged.git("switch", ours)
    assert diverged.run(*AS_DEV, "merge", theirs).returncode == 1
    for command in ("eval", "check"):
        assert "`pytest-baseline merge`" in diverged.gate(command)["summary"]
    assert diverged.gate("merge", cwd="tests")["updated"]
    diverged.commit()
    assert_joined(diverged)


def test_a_rebase_is_joined_commit_by_commit(diverged):
    step = diverged.run(*AS_DEV, "rebase", "main")
    for _ in range(2):
        assert step.returncode == 1 and diverged.gate("merge")["updated"]
        diverged.git("add", BASELINE)
        step = diverged.run(*AS_DEV, "rebase", "--continue")
    assert step.returncode == 0
    assert_joined(diverged)


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_the_driver_needs_no_help_and_the_reviewer_sees_only_the_branchs_failure(diverged, command):
    use_the_driver(diverged)
    done = diverged.run(*AS_DEV, command, "main")
    assert done.returncode == 0, done.stdout + done.stderr
    assert diverged.git("status", "--porcelain") == ""
    assert_joined(diverged)
    [row] = diverged.gate("eval", "--ref", "main")["violations"]
    assert row["subject"].endswith("test_fee_is_capped")
    assert "The cap is open" in row["reason"] and "Dashes" not in row["reason"]


def test_a_rebase_onto_another_branch_keeps_every_reason_once(diverged):
    use_the_driver(diverged)
    diverged.git("branch", "-m", "main", "release")
    diverged.git("rebase", "release")
    reasons = [reason for _, reason in changelog(diverged) if reason != "Merge of two branches"]
    assert sorted(reasons) == ["A week's fee", "Dashes for now", "The cap is open"]
    assert [row["metric"] for row in diverged.gate("eval", "--ref", "release")["violations"]] == ["accepted"]


def test_a_failure_after_the_merge_is_not_accepted(diverged):
    use_the_driver(diverged)
    diverged.git("merge", "--no-edit", "main")
    diverged.replace(FEES, "GRACE_DAYS = 2", "GRACE_DAYS = 7")
    assert findings(diverged.gate("eval")) == [("test_failed", f"{FEE_TESTS}::test_a_week")]


def test_a_second_merge_repeats_no_entry(diverged):
    use_the_driver(diverged)
    diverged.git("merge", "--no-edit", "main")
    diverged.git("switch", "main")
    diverged.git("checkout", "main~1", "library/shelf.py")
    update(diverged, "Stars again")
    diverged.git("switch", "topic")
    diverged.git("merge", "--no-edit", "main")
    reasons = ["Dashes for now", "Stars again", "The cap is open", "A week's fee"]
    assert changelog(diverged) == [(f"BL-00{number}", reason) for number, reason in enumerate(reasons, 2)]
    known = parse(diverged.read(BASELINE).encode()).tiers["unit"].values()
    assert [name for marks in known for name, _ in marks.known_failures()] == [f"{FEE_TESTS}::test_fee_is_capped"]


@pytest.mark.parametrize("style", ["merge", "diff3", "zdiff3"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_markers_alone_are_enough(diverged, style, ending):
    diverged.run(*AS_DEV, "-c", f"merge.conflictStyle={style}", "merge", "main")
    diverged.write(BASELINE, diverged.read(BASELINE).replace("\n", ending))
    diverged.commit()
    notes = diverged.gate("merge")["notes"]
    assert (b"\r\n" in (diverged.root / BASELINE).read_bytes()) == (ending == "\r\n")
    assert [reason for _, reason in changelog(diverged)].count("The cap is open") == 1
    assert {"Dashes for now", "A week's fee"} <= {reason for _, reason in changelog(diverged)}
    # Without the ancestor, a failure that one side lacks may be one that it fixed.
    assert any("ancestor is unknown" in note for note in notes) == (style == "merge")
    assert diverged.gate("eval")["decision"] == ("STOP" if style == "merge" else "PROCEED")


def test_without_a_conflict_nothing_is_written(gated):
    signal = gated.gate("merge")
    assert (signal["exit_code"], signal["updated"], gated.git("status", "--porcelain")) == (0, False, "")


def test_markers_out_of_order_lose_nothing(diverged):
    diverged.run(*AS_DEV, "merge", "main")
    text = re.sub(r"^=======\n", "", diverged.read(BASELINE), count=1, flags=re.M)
    diverged.write(BASELINE, text)
    diverged.commit()
    assert "out of order" in diverged.gate("merge")["summary"] and diverged.read(BASELINE) == text


def test_baselines_that_were_started_apart_stay_in_conflict(diverged):
    use_the_driver(diverged)
    diverged.delete(BASELINE)
    diverged.init()
    done = diverged.run(*AS_DEV, "merge", "main")
    assert done.returncode == 1 and "started apart" in done.stderr
    assert "started apart" in diverged.gate("merge")["summary"]


@pytest.mark.parametrize("files", [["a"], ["a", "b", "c"]])
def test_bad_usage(gated, files):
    assert gated.gate("merge", *files)["exit_code"] == 4
