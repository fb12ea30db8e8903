"""The README's first screen, typed into a shell, and the outputs that the docs quote."""

import json

from harness import FEE_TESTS
from manual import fences

AS_DEV = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in [("NAME", "dev"), ("EMAIL", "dev@example.com")]
}


def test_a_newcomer_catches_a_regression(project):
    _, set_up, ask = fences("README.md", "sh")[:3]
    project.env |= AS_DEV
    recorded = project.run("sh", "-ec", set_up)
    assert (recorded.returncode, "recorded BL-001" in recorded.stdout) == (0, True), recorded.stderr
    assert project.git("status", "--porcelain") == ""
    assert project.run("sh", "-c", ask).returncode == 0

    project.break_the_cap()
    broken = project.run("sh", "-c", ask)
    assert (broken.returncode, broken.stdout.split()[0]) == (1, "STOP")

    project.replace(FEE_TESTS, "== 20", "== 25")
    assert project.pytest().returncode == 0
    for command in ask.split("# or: "):
        caught = project.run("sh", "-c", command)
        assert caught.returncode == 10
        assert "REVIEW  1 changed expectation against BL-001" in caught.stdout
        assert "- assert late_fee(90) == 20" in caught.stdout
    signal = json.loads(project.cli("check", "--json").stdout)
    [quoted] = fences("docs/signal.md", "console")
    assert quoted.splitlines()[1:] == [signal["decision"], *(each["subject"] for each in signal["violations"])]

    assert project.cli("accept", "--reason", "The cap is now 25").returncode == 0
    assert project.run("sh", "-c", ask).returncode == 0


def test_the_affected_verdict_is_as_quoted(gated):
    command, *quoted = fences("docs/affected.md", "console")[0].removeprefix("$ ").splitlines()
    gated.run("sh", "-c", command)
    gated.break_the_cap()
    shown = gated.run("sh", "-c", command).stdout
    assert [line for line in quoted if line not in shown] == []
