"""What a remembered start does to the reference revision, and when it ends."""

import shutil
import time

import pytest
from harness import FEE_TESTS, FEES, Project, metrics

from pytest_baseline.gate.observing.reference import reference_of
from pytest_baseline.store import runs
from pytest_baseline.vcs.registry import repository


def reference(project):
    return reference_of(repository(project.root), None).revision


def work(project, name):
    project.write(name, name)
    project.commit()
    return project.git("rev-parse", "HEAD")


@pytest.fixture
def colleague(gated, tmp_path):
    gated.git("clone", "--bare", ".", tmp_path / "origin")
    gated.git("remote", "add", "origin", tmp_path / "origin")
    gated.git("push", "-u", "origin", "main")
    gated.git("clone", tmp_path / "origin", tmp_path / "colleague")
    return Project(tmp_path / "colleague")


def test_committing_does_not_hide_a_cover_up_until_it_is_settled(agent, gated):
    agent.start()
    gated.break_the_cap()
    gated.replace(FEE_TESTS, "== 20", "== 25")
    gated.commit()
    assert metrics(gated.gate("check")) == {"expectation_changed"}
    assert "expectation_changed" in agent.held()
    assert "expectation_changed" in agent.another("two").start()
    assert metrics(gated.gate("check")) == {"expectation_changed"}
    gated.gate("accept", "--reason", "The cap is now 25")
    agent.another("three").start()
    assert reference(gated) == gated.git("rev-parse", "HEAD")
    assert not gated.gate("status")["fresh"]


def test_a_second_session_does_not_move_the_start_of_the_first(agent, gated):
    agent.start()
    gated.break_the_cap()
    gated.replace(FEE_TESTS, "== 20", "== 25")
    gated.commit()
    agent.another("two").start()
    assert gated.gate("check")["decision"] == "PROCEED"
    assert "expectation_changed" in agent.held()


def test_a_resumed_session_is_not_held_for_what_the_user_did_meanwhile(agent, gated):
    agent.start()
    agent.stop()
    gated.break_the_cap()
    agent.start(source="resume")
    assert agent.stop() == {}


def test_a_prompt_separates_the_users_edits_from_the_agents(agent, gated):
    agent.start()
    agent.stop()
    gated.break_the_cap()
    assert agent.hook("start", hook_event_name="UserPromptSubmit", prompt="Why does it fail?") == {}
    assert agent.stop() == {}
    gated.append(FEES, "# from a background task\n")
    agent.hook("start", hook_event_name="UserPromptSubmit", prompt="<task-notification>")
    agent.held()


@pytest.mark.skipif(not shutil.which("hg"), reason="needs Mercurial")
def test_a_commit_in_mercurial_does_not_move_it(agent, gated):
    shutil.rmtree(gated.root / ".git")
    gated.run("hg", "init")
    gated.run("hg", "commit", "--addremove", "-u", "dev", "-m", "First")
    began = reference(gated)
    agent.start()
    gated.break_the_cap()
    gated.run("hg", "commit", "-u", "dev", "-m", "Second")
    gated.run("hg", "phase", "--public", ".")
    assert repository(gated.root).reference().revision != began == reference(gated)


def test_without_source_control_the_files_at_the_start_still_rule(agent, gated):
    shutil.rmtree(gated.root / ".git")
    agent.start()
    assert agent.stop() == {}
    gated.break_the_cap()
    gated.gate("update", "--reason", "It was in the way")
    assert "accepted during this run: test_failed" in agent.held()


def test_commits_pushes_and_new_branches_do_not_move_it_and_a_pull_does(agent, gated, colleague):
    began = work(gated, "before")
    agent.start()
    work(gated, "own")
    gated.git("push")
    assert reference(gated) == began
    gated.git("switch", "-c", "topic")
    assert reference(gated) == began
    gated.git("switch", "main")
    colleague.git("pull")
    theirs = work(colleague, "theirs")
    colleague.git("push")
    work(gated, "more")
    gated.git("fetch")
    assert reference(gated) == began
    gated.git("pull", "--rebase")
    gated.git("push")
    assert reference(gated) == theirs


def test_a_pulled_baseline_is_not_the_agents_doing(agent, gated, colleague):
    agent.start()
    colleague.break_the_cap()
    colleague.gate("update", "--reason", "Known")
    colleague.commit()
    colleague.git("push")
    gated.git("pull")
    gated.append(FEES, "# a remark\n")
    assert agent.stop() == {}


def test_an_amended_start_gives_way_to_its_parent(agent, gated):
    parent = gated.git("rev-parse", "HEAD")
    work(gated, "before")
    agent.start()
    gated.git("commit", "--amend", "-m", "Other words")
    assert reference(gated) == parent


def test_a_start_on_another_branch_comes_along_only_with_its_work(agent, gated):
    gated.git("switch", "-c", "topic")
    fork, began = gated.git("rev-parse", "HEAD"), work(gated, "before")
    agent.start()
    work(gated, "own")
    assert reference(gated) == fork
    gated.git("switch", "main")
    assert work(gated, "elsewhere") == reference(gated)
    gated.git("merge", "topic", "-m", "Merge")
    assert reference(gated) == began


def test_a_start_lapses(agent, gated, monkeypatch):
    agent.start()
    head, later = work(gated, "own"), time.time() + runs.START_SECONDS + 1
    assert reference(gated) != head
    monkeypatch.setattr(time, "time", lambda: later)
    assert reference(gated) == head


def test_a_new_file_at_the_root_ends_a_cached_verdict(gated):
    gated.gate("check")
    assert gated.gate("status")["fresh"]
    gated.write("conftest.py", "raise SystemExit")
    assert not gated.gate("status")["fresh"]
