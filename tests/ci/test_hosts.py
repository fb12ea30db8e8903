"""The files that hosts read: workflows, GitLab's reports and the pre-commit hook."""

import json
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from harness import BASELINE, FEE_TESTS, FEES, Project
from junitparser import JUnitXml

ROOT = Path(__file__).parents[2]
WORKFLOW, SOURCE = ".github/workflows/baseline.yml", "https://github.com/acme/pytest-baseline.git@v1"


def lint(project):
    done = project.run(shutil.which("actionlint") or pytest.skip("needs actionlint"))
    assert done.returncode == 0, done.stdout + done.stderr


def test_init_writes_workflows_that_fit_the_action(project):
    project.write("requirements-dev.txt", "pytest\n")
    assert project.gate("init", "--ci", "github", "--ci-source", SOURCE)["updated"]
    steps = yaml.safe_load(project.read(WORKFLOW))["jobs"]["baseline"]["steps"]
    assert [step.get("run") or step["uses"] for step in steps[2:]] == [
        "pip install -r requirements-dev.txt",
        "pip install -e .",
        "acme/pytest-baseline@v1",
    ]
    lint(project)
    # actionlint checks the inputs of an action only where it is local.
    project.write("gate/action.yml", (ROOT / "action.yml").read_bytes())
    for name in (WORKFLOW, ".github/workflows/baseline-review.yml"):
        project.replace(name, "acme/pytest-baseline@v1", "./gate")
    lint(project)


def test_our_own_workflow_and_the_one_in_the_manual(project):
    project.write(".github/workflows/ci.yml", (ROOT / ".github/workflows/ci.yml").read_bytes())
    project.write(WORKFLOW, (ROOT / "docs/shards.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0])
    lint(project)


def test_init_keeps_what_exists(gated):
    assert gated.gate("init", "--ci", "github", "--dry-run")["exit_code"] == 0
    assert gated.git("status", "--porcelain") == ""
    gated.write(WORKFLOW, "mine")
    signal = gated.gate("init", "--ci", "github")
    assert gated.read(WORKFLOW) == "mine" and gated.git("diff", BASELINE) == ""
    assert f"{WORKFLOW} exists already, and is unchanged" in signal["notes"]


@pytest.mark.parametrize("source", ["pytest-baseline", "https://me:word@example.com/a/b@v1", "https://example.com/a/b"])
def test_a_source_is_a_pinned_url_without_a_password(gated, source):
    assert gated.gate("init", "--ci", "gitlab", "--ci-source", source)["exit_code"] == 4


def test_an_existing_pipeline_gets_a_file_to_include(gated):
    gated.write(".gitlab-ci.yml", "build:\n  script: make\n")
    assert "include" in gated.gate("init", "--ci", "gitlab")["next_actions"][1]
    assert "baseline" in yaml.safe_load(gated.read(".gitlab/pytest-baseline.yml"))
    assert gated.read(".gitlab-ci.yml") == "build:\n  script: make\n"


def gitlab_job(project, base):
    """Runs the gate's line of the generated job, and reads the reports that the job names."""
    project.gate("init", "--ci", "gitlab", "--ci-source", SOURCE)
    job = yaml.safe_load(project.read(".gitlab-ci.yml"))["baseline"]
    assert job["script"][-2] == f"pip install git+{SOURCE}"
    project.env |= {"CI": "true", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
    done, reports = project.run(*job["script"][-1].split()), job["artifacts"]["reports"]
    assert (project.root / job["artifacts"]["paths"][0]).exists()
    [suite] = JUnitXml.fromfile(str(project.root / reports["junit"]))
    return done, list(suite), json.loads(project.read(reports["codequality"]))


def test_gitlab_gets_junit_and_code_quality(branch):
    branch.replace(FEE_TESTS, "def test_fee_grows_daily", "def fee_grows_daily")
    branch.gate("eval")
    branch.gate("accept", "--reason", "Not needed")
    body = "raise ValueError('<b> ]]> \\x1b[0K \\0 ' + os.environ['SHOP_TOKEN'])"
    branch.write("tests/test_text.py", f"import os\n\n\ndef test_text():\n    {body}\n")
    branch.env["SHOP_TOKEN"] = "made-up-value"
    done, cases, issues = gitlab_job(branch, branch.git("rev-parse", "main"))
    assert done.returncode == 1 and "\x1b" not in done.stdout + done.stderr
    assert [(case.classname, case.is_passed) for case in cases] == [
        ("unit.test_failed", False),
        ("unit.accepted", False),
    ]
    assert cases[0].result[0].message.endswith(r"<b> ]]> \x1b[0K \x00 ***")
    assert [(issue["severity"], issue["location"]) for issue in issues] == [
        ("blocker", {"path": "tests/test_text.py", "lines": {"begin": 4}}),
        ("major", {"path": FEE_TESTS, "lines": {"begin": 1}}),
    ]
    assert "Not needed" in issues[1]["description"] and len({issue["fingerprint"] for issue in issues}) == 2


@pytest.mark.parametrize(("base", "code"), [("main", 0), ("0" * 40, 4)])
def test_gitlab_is_green_only_with_a_verdict(branch, base, code):
    done, [case], issues = gitlab_job(branch, base)
    assert (done.returncode, case.is_passed, issues) == (code, not code, [])


def test_pre_commit_stops_a_regression(gated, tmp_path):
    hooks = Project(tmp_path / "hooks")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks.root)
    hooks.git("init")
    hooks.commit()
    entry = {"repo": str(hooks.root), "rev": hooks.git("rev-parse", "HEAD"), "hooks": [{"id": "pytest-baseline"}]}
    gated.write(".pre-commit-config.yaml", yaml.safe_dump({"repos": [entry]}))
    gated.env["PRE_COMMIT_HOME"] = str(tmp_path / "home")
    assert gated.run(sys.executable, "-m", "pre_commit", "install").returncode == 0
    # Git tells a hook where the commit's index is. A test that uses Git must not write there.
    test = "subprocess.run('git init && git add -A', shell=True, cwd=tmp_path, check=True)"
    gated.write("tests/test_git.py", f"import subprocess\n\n\ndef test_git(tmp_path):\n    {test}\n")
    gated.git("add", "-A")
    commit = ("git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "-am", "Work")
    done = gated.run(*commit)
    assert done.returncode == 0 and "Passed" in done.stderr, done.stderr
    assert FEES in gated.git("ls-tree", "-r", "HEAD")

    gated.break_the_cap()
    done = gated.run(*commit)
    assert done.returncode == 1 and "test_fee_is_capped" in done.stderr
