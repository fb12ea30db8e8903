"""Runs each command that README.md, docs/ and `--help` show."""

import re
import shlex
import subprocess
from datetime import date, timedelta

import doc_states as state
import pytest
from manual import shown_commands

PLACEHOLDERS = {
    r"--host HOST": "--host claude",
    r"--tier NAME": "--tier browser",
    r"\bEVENT\b": "stop",
    r"\bSECONDS\b": "60",
    r"\bTEST\.\.\.": "tests/test_fees.py::test_waiver",
    r"\bPATH\b": "out/report.md",
    r"\d{4}-\d\d-\d\d": str(date.today() + timedelta(30)),
    r"[][]": "",
}
# The first row that matches gives the state in which the command is run, and what it must say. Each exits 0.
USES = [
    (r"init .*--dry-run", state.ungated, r"\[tiers.unit\]"),
    (r"init .*--ci github", state.ungated, r"wrote .github/workflows/baseline.yml"),
    (r"init", state.ungated, r"recorded BL-001"),
    (r"accept --flaky", state.a_test_is_flaky, r"PROCEED"),
    (r"accept test_missing", state.a_test_is_gone, r"accepted 1 finding"),
    (r"accept", state.covered_up, r"accepted 1 finding"),
    (r"attest print", state.with_a_manual_tier, r"print"),
    (r"eval .*--save", state.as_it_is, r"snapshots/1.json"),
    (r"eval .*--from", state.with_snapshots, r"PROCEED"),
    (r"eval --prove", state.a_test_is_new, r"test_waiver"),
    (r"update --from", state.with_snapshots, r"BL-002"),
    (r"update --tier", state.with_more_tiers, r"BL-002"),
    (r"update", state.as_it_is, r"BL-002"),
    (r"eval|check", state.as_it_is, r"PROCEED"),
    (r"report .*(html|-o )", state.judged, r"wrote"),
    (r"status|report", state.judged, r"PROCEED"),
    (r"restore --undo", state.restored, r"library/fees.py"),
    (r"restore", state.broken, r"library/fees.py"),
    (r"merge", state.conflicted, r"BL-003"),
    (r"install", state.as_it_is, r"create"),
    (r"uninstall", state.installed, r"delete"),
    (r"doctor", state.installed, r"the gate works"),
    (r"hook start", state.as_it_is, r"BL-001"),
    (r"hook (stop|tool)", state.as_it_is, r"^{}$"),
    (r"hook expect-fail", state.in_a_run, r"^OK"),
    (r"hook", state.as_it_is, r"^OK"),
    (r"task start", state.with_a_contract, r"started"),
    (r"task (status|bundle)", state.task_done, r"task is done"),
    (r"task done", state.in_a_task, r"task is done"),
    (r"task attest", state.awaiting_a_person, r"receipt"),
    (r"task resume", state.task_paused, r"^OK"),
    (r"task", state.in_a_task, r"^OK"),
    (r"ci measure", state.in_ci, r"measured"),
    (r"ci publish", state.measured_in_ci, r"PROCEED"),
    (r"ci gitlab", state.in_ci, r"PROCEED"),
    (r"", state.as_it_is, r""),
]


@pytest.fixture
def reader(gated, tmp_path):
    """Has a home of their own, a remote, and a second branch."""
    (tmp_path / "home").mkdir()
    others = ("XDG_", "CLAUDE_", "CODEX_", "GEMINI_", "CURSOR_")
    gated.env = {name: value for name, value in gated.env.items() if not name.startswith(others)}
    gated.env |= dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path / "home"))
    gated.git("config", "user.name", "dev")
    gated.git("config", "user.email", "dev@example.com")
    gated.git("update-ref", "refs/remotes/origin/main", "main")
    gated.git("branch", "topic")
    return gated


@pytest.mark.parametrize("command", [each for each in shown_commands() if not re.search("--watch|ci rerun", each)])
def test_a_command_does_its_job(reader, command):
    for placeholder, value in PLACEHOLDERS.items():
        command = re.sub(placeholder, value, command)
    words = re.sub(r"^pytest(-baseline | --baseline-)", "", command)
    prepare, says = next(rest for pattern, *rest in USES if re.match(pattern, words))
    prepare(reader)
    if " -n " in command:
        reader.env["PYTEST_PLUGINS"] += ",xdist.plugin"
    done = reader.run("sh", "-c", command)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
    assert re.search(says, done.stdout), done.stdout


@pytest.mark.parametrize("command", [each for each in shown_commands() if "--watch" in each])
def test_a_watch_gives_a_verdict_after_an_edit(reader, command):
    with subprocess.Popen(shlex.split(command), cwd=reader.root, env=reader.env, stdout=subprocess.PIPE) as watch:
        try:
            verdicts = (line.split()[0] for line in watch.stdout if line.startswith((b"PROCEED", b"STOP", b"REVIEW")))
            assert next(verdicts) == b"PROCEED"
            reader.break_the_cap()
            assert next(verdicts) == b"STOP"
        finally:
            watch.terminate()


@pytest.mark.parametrize("command", [each for each in shown_commands() if "ci rerun" in each])
def test_a_rerun_is_understood(reader, command):
    """tests/ci has it at work against a mock host."""
    assert "this command is a step of a CI job" in reader.run("sh", "-c", command).stderr
