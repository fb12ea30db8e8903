"""The GitHub Action's own steps, against a mock of GitHub."""

import os
import sys
from pathlib import Path

import pytest
from harness import BASELINE, FEE_TESTS, FEES, PROTOCOL
from markdown_it import MarkdownIt
from mock_github import BOT, TOKEN, user


def lose(project, test="test_fee_grows_daily"):
    project.replace(FEE_TESTS, f"def {test}", f"def un{test}")


def test_a_failure_is_annotated_and_one_comment_follows_the_pushes(runner, branch, github):
    branch.break_the_cap()
    job = runner.push()
    assert (job.code, job.output) == (1, "decision=STOP\n")
    assert [(each["level"], each["file"], each["line"]) for each in job.annotations] == [("error", FEE_TESTS, "5")]
    assert "test_fee_is_capped" in job.summary and job.summary in github.comments[0]["body"]

    branch.git("checkout", "main", FEES)
    job = runner.push()
    assert (job.code, job.output, job.annotations) == (0, "decision=PROCEED\n", [])
    [comment] = github.comments
    assert "PROCEED" in comment["body"]


def test_our_comment_is_found_on_a_later_page_and_a_copy_is_left_alone(runner, branch, github):
    runner.push()
    copy = github.comments.pop()["body"]
    for _ in range(230):
        github.comment(user("author"), "Any news?")
    github.comment(user("author"), copy)
    github.comment(BOT, copy)
    branch.break_the_cap()
    runner.push()
    assert len(github.comments) == 232
    assert github.comments[-2]["body"] == copy and "STOP" in github.comments[-1]["body"]


def test_jobs_of_a_matrix_keep_a_comment_each(runner, github):
    for name in ("3.1", "3.13 --> $(exit 1)", "3.1"):
        assert runner.push(name=name).code == 0
    assert len(github.comments) == 2


def test_a_flood_of_findings_fits_the_limits(runner, branch, github):
    test = "import pytest\n\n\n@pytest.mark.parametrize('n', range(400))\ndef test_n(n):\n    pytest.fail('é' * 300)\n"
    branch.write("tests/test_flood.py", test)
    job = runner.push()
    assert "findings not shown" in github.comments[0]["body"]
    assert [each["level"] for each in job.annotations].count("error") == 10


def test_a_slow_run_leaves_the_comment_to_the_later_push(runner, github):
    github.head = "0" * 40
    assert (runner.run().code, github.comments) == (0, [])


def test_a_fork_gets_everything_but_the_comment(runner, branch, github):
    runner.fork = True
    lose(branch)
    job = runner.push()
    assert (job.code, github.comments) == (10, [])
    assert "403" in job.summary and "test_fee_grows_daily" in job.summary
    github.review("reviewer")
    assert "by hand" in runner.run("pull_request_review", rerun="baseline.yml").log
    assert runner.run().code == 0


def test_an_approval_covers_the_findings_that_were_seen(runner, branch, github):
    lose(branch)
    assert runner.push().code == 10
    github.review("reviewer")
    assert runner.run("pull_request_review", rerun="baseline.yml").code == 0 and github.reruns == [1]
    job = runner.run()
    assert job.code == 0 and "approved by reviewer" in job.summary

    branch.append(FEES, "# A remark\n")
    assert runner.push().code == 0

    lose(branch, "test_unknown_kind")
    job = runner.push()
    [warning] = [each for each in job.annotations if each["level"] == "warning"]
    assert job.code == 10 and "test_unknown_kind" in warning["message"]
    github.review("reviewer")
    assert runner.run().code == 0

    branch.break_the_cap()
    runner.push()
    github.review("reviewer")
    assert runner.run().code == 1


def test_an_approval_is_of_one_version_of_a_test(runner, branch, github):
    branch.break_the_cap()
    branch.replace(FEE_TESTS, "== 20", "== 25")
    runner.push()
    github.review("reviewer")
    assert runner.run().code == 0
    branch.replace(FEES, "return 25", "return 99")
    branch.replace(FEE_TESTS, "== 25", "== 99")
    assert runner.push().code == 10


@pytest.mark.parametrize(
    "reviews",
    [
        [("author", "APPROVED"), ("visitor", "APPROVED"), ("reviewer", "COMMENTED")],
        [("reviewer", "APPROVED"), ("reviewer", "CHANGES_REQUESTED")],
        [("reviewer", "DISMISSED")],
    ],
    ids=["not theirs to give", "taken back", "dismissed"],
)
def test_reviews_that_do_not_count(runner, branch, github, reviews):
    lose(branch)
    runner.push()
    for review in reviews:
        github.review(*review)
    assert runner.run().code == 10


def test_an_approval_before_the_findings_does_not_count(runner, branch, github):
    lose(branch)
    branch.commit()
    github.head = branch.git("rev-parse", "HEAD")
    github.review("reviewer")
    runner.run()
    job = runner.run()
    assert job.code == 10 and "can approve again" in job.summary


def test_an_approval_on_a_later_page_counts_unless_it_cannot_be_checked(runner, branch, github):
    lose(branch)
    runner.push()
    for _ in range(120):
        github.review("visitor", "COMMENTED")
    github.review("reviewer")
    job = runner.run(without="checks")
    assert job.code == 10 and "checks: read" in job.summary
    assert runner.run(token="expired").code == 10
    assert runner.run().code == 0


def test_update_branch_keeps_an_approval(runner, branch, github):
    lose(branch)
    runner.push()
    github.review("reviewer")
    branch.commit()
    merge, parents = branch.git("rev-parse", "HEAD"), [{"sha": github.head}, {"sha": branch.git("rev-parse", "main")}]
    committer = {"email": "noreply@github.com", "date": github.now()}
    github.commits[merge] = {"verification": {"verified": False}, "committer": committer, "parents": parents}
    github.head = github.reviews[0]["commit_id"] = merge
    assert runner.run().code == 10
    github.commits[merge]["verification"]["verified"] = True
    assert runner.run().code == 0


def test_the_first_pull_request_passes_the_merge_queue_once_approved(runner, branch, github):
    files = {name: branch.read(name) for name in (BASELINE, PROTOCOL)}
    branch.git("rm", *files)
    branch.commit()
    base = branch.git("rev-parse", "HEAD")
    branch.git("update-ref", "refs/remotes/origin/main", base)
    for name, text in files.items():
        branch.write(name, text)
    assert "first baseline" in runner.push().summary

    branch.git("switch", "--detach", base)
    branch.git("merge", "--no-ff", "--no-edit", "topic")
    group = {"merge_group": {"base_sha": base, "head_ref": f"refs/heads/gh-readonly-queue/main/pr-7-{base}"}}
    assert runner.run("merge_group", group).code == 10
    github.review("reviewer")
    assert runner.run("merge_group", group).code == 0


def test_a_push_is_judged_without_a_pull_request(runner, branch, github):
    branch.break_the_cap()
    assert (runner.run("push", {}).code, github.comments) == (1, [])


def test_what_cannot_be_judged_fails_the_job(runner, branch):
    assert runner.run("pull_request_target").code == 4
    assert runner.push(args="--no-such-flag").code == 4
    branch.git("update-ref", "-d", "refs/remotes/origin/main")
    job = runner.push()
    assert (job.code, job.output) == (4, "decision=\n") and "fetch-depth: 0" in job.summary


def test_shards_are_silent_and_their_judge_speaks(runner, branch, github):
    branch.break_the_cap()
    for index in (1, 2):
        assert runner.push(args=f"--shard {index}/2 --save 'the snapshots/{index}.json'").code == 0
        branch.write(".git/info/exclude", "the snapshots\n")
    assert github.comments == []
    assert runner.run(args="--from 'the snapshots'").code == 1 and "test_fee_is_capped" in github.comments[0]["body"]


def test_the_tests_get_no_token(runner, branch):
    body = f"assert {TOKEN!r} not in os.environ.values() and 'GITHUB_OUTPUT' not in os.environ"
    branch.write("tests/test_keys.py", f"import os\n\n\ndef test_keys():\n    {body}\n")
    assert runner.push().code == 0


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for pip is a shell script")
def test_the_action_installs_its_own_copy_into_the_given_python(runner, branch, tmp_path):
    (pip := tmp_path / "pip").write_text('#!/bin/sh\nprintf "<%s>" "$@"\n')
    pip.chmod(0o755)
    branch.env["PATH"] = f"{tmp_path}:{branch.env['PATH']}"
    job = runner.push(install="true", python=sys.executable)
    assert job.code == 0 and f"<--python><{sys.executable}><install><--quiet><{Path(__file__).parents[2]}>" in job.log


AWKWARD = """
import os

import pytest

TEXTS = ["<img src=x> </details>", "[link](page) **bold** `", "@someone #12", "a\\n::error::planted\\r ##[error]x"]


@pytest.mark.parametrize("text", [*TEXTS, os.environ["SHOP_TOKEN"]])
def test_text(text):
    print(text)
    pytest.fail(f"{text}\\n{text}")


def test_secret():
    assert os.environ["SHOP_TOKEN"] * 3 == ""
"""


def test_users_text_stays_inert_and_secrets_stay_out(runner, branch, github):
    branch.write("tests/test_text.py", AWKWARD)
    branch.env["SHOP_TOKEN"] = "made-up-value-for-the-shop"
    job = runner.push()
    assert [each["title"] for each in job.annotations if each["level"] == "error"] == ["STOP test_failed"] * 6
    assert {each["level"] for each in job.annotations} <= {"error", "warning", "notice"}
    body = github.comments[0]["body"].partition("\n")[2]
    pieces = [piece for block in MarkdownIt().parse(body) for piece in block.children or [block]]
    assert any("@someone" in piece.content for piece in pieces)
    for piece in pieces:
        assert piece.type not in ("link_open", "image")
        assert piece.type in ("code_inline", "fence") or not any(w in piece.content for w in ("@", "<img", "#12"))

    branch.gate("update", "--reason", f"Logs in with {branch.env['SHOP_TOKEN']}")
    stored = [path for path in branch.root.rglob("*") if path.is_file() and "_cache" not in str(path)]
    assert [path for path in stored if b"made-up-value" in path.read_bytes()] == []
    assert "made-up-value" not in job.log + job.summary + body
