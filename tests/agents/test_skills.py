import json
import re
import shlex
import shutil
import tomllib

import pytest
from harness import FEE_TESTS, PROTOCOL

from pytest_baseline.agents import wiring
from pytest_baseline.store.packaged import packaged


def text_of(skill):
    return (packaged("skills") / skill / "SKILL.md").read_text()


@pytest.mark.parametrize("skill", wiring.SKILLS)
def test_an_installed_skill_is_valid_and_carries_what_it_names(project, skill):
    validator = shutil.which("agentskills", path=project.env["PATH"]) or pytest.skip("skills-ref is not installed")
    project.gate("install", "--host", "agents")
    folder = project.root / ".agents/skills" / skill
    done = project.run(validator, "validate", folder)
    assert done.returncode == 0, done.stdout + done.stderr
    for name in re.findall(r"`((?:refs|templates)/[^`]+)`", text_of(skill)):
        assert (folder / name).is_file()


def test_commands_pin_no_agent_and_reach_gemini_with_their_arguments(project):
    project.gate("install", "--host", "opencode", "--host", "gemini")
    for name, subtask, skill in zip(
        ("test-baseline", "regression-check"), ("false", "true"), wiring.SKILLS, strict=True
    ):
        front = project.read(f".opencode/commands/{name}.md").split("---\n")[1]
        assert re.fullmatch(f"description: .+\nsubtask: {subtask}\n", front)
        prompt = tomllib.loads(project.read(f".gemini/commands/{name}.toml"))["prompt"]
        assert f"`{skill}`" in prompt
        assert "{{args}}" in prompt


def test_every_command_in_the_skills_does_what_they_say(project):
    written = set(re.findall(r"`pytest-baseline ([^`]+)`", "".join(map(text_of, wiring.SKILLS))))
    unrun = set(written)
    project.gate("install", "--host", "agents")

    def follow(start, **placeholders):
        (command,) = (command for command in written if command.startswith(start))
        unrun.discard(command)
        words = [placeholders.get(word, word) for word in shlex.split(command)]
        done = project.run("sh", ".agents/pytest-baseline/run.sh", *words)
        return json.loads(done.stdout) if "--json" in words else done.returncode

    proposal = follow("init --dry-run")["proposal"]
    assert proposal["tiers"]
    assert proposal["questions"] == []
    manual_tier = re.search(r"```toml\n(.*?)```", text_of("test-baselining"), re.S)[1]
    project.write(PROTOCOL, proposal["protocol"].replace("```toml\n", f"```toml\n{manual_tier}\n"))
    assert follow("init --json")["baseline_id"] == "BL-001"
    project.commit()
    assert follow("eval")["decision"] == "PROCEED"
    assert follow("status")["fresh"]
    assert follow("doctor") == 0

    project.replace(FEE_TESTS, "def test_fee_is_capped", "def unused")
    assert not follow("status")["fresh"]
    assert follow("check --affected")["partial"]
    review = follow("check --json")
    assert (review["decision"], review["exit_code"]) == ("REVIEW", 10)
    for violation in review["violations"]:
        accepted = follow("accept", FINDING=violation["id"])
    assert accepted["exit_code"] == 0

    project.cli("hook", "start", "--host", "claude", input='{"session_id": "s"}')
    project.append(FEE_TESTS, "\n\ndef test_red():\n    assert 1 == 2\n")
    assert follow("hook expect-fail", TEST=f"{FEE_TESTS}::test_red")["exit_code"] == 0
    assert follow("check --json")["decision"] == "STOP"
    assert follow("update")["baseline_id"] == "BL-002"

    known = f"{FEE_TESTS}::test_red"
    assert follow("task start", TEST=known, PATH="tests/")["exit_code"] == 0
    assert follow("task status")["task"]["state"] == "open"
    project.replace(FEE_TESTS, "1 == 2", "late_fee(1) == 0")
    project.commit()
    assert follow("task done")["task"]["criteria"][0]["state"] == "met"
    assert not unrun
