"""The installed hook command, run by a shell as a host runs it."""

import json
import os
import shutil
import sys

import pytest

SCRIPT = ".agents/pytest-baseline/run.sh"


@pytest.fixture
def clone(project):
    """Installed by someone else, on a machine whose PATH has a shell and no pytest-baseline."""
    project.gate("install", "--host", "claude")
    shutil.rmtree(project.root / ".baseline")
    project.root = project.root.rename(project.root.with_name("it's a $clone"))
    tools = project.root.with_name("tools")
    tools.mkdir()
    for name in ("sh", "dirname"):
        (tools / name).symlink_to(shutil.which(name))
    project.env["PATH"] = str(tools)
    return project


def stop(project, settings=".claude/settings.json", cwd="."):
    command = json.loads(project.read(settings))["hooks"]["Stop"][0]["hooks"][0]["command"]
    done = project.run("sh", "-c", command, cwd=cwd, input="{}")
    assert done.returncode == 0
    return done.stdout.strip()


def environment(project, folder, body='echo "$0 $*"'):
    for name in ("python", "pytest-baseline"):
        project.write(f"{folder}/bin/{name}", f"#!/bin/sh\n{body}\n")
        (project.root / folder / "bin" / name).chmod(0o755)


def test_the_projects_environment_is_found_from_a_subfolder_and_beats_the_path(clone):
    environment(clone, "elsewhere")
    clone.env["PATH"] += f"{os.pathsep}{clone.root}/elsewhere/bin"
    assert stop(clone, cwd="tests/golden").endswith("elsewhere/bin/pytest-baseline hook stop --host claude")
    environment(clone, ".venv")
    assert stop(clone, cwd="tests/golden").endswith(".venv/bin/python -P -m pytest_baseline hook stop --host claude")


def test_an_environment_outside_the_project_is_remembered_by_install(clone):
    clone.gate("install")
    assert json.loads(stop(clone, cwd="tests")) == {}
    assert clone.run("sh", f"../{SCRIPT}", "--version", cwd="tests").stdout.startswith("pytest-baseline ")


@pytest.mark.parametrize(
    "damage",
    [
        lambda clone: None,
        lambda clone: clone.delete(SCRIPT),
        lambda clone: clone.write(SCRIPT, clone.read(SCRIPT).replace("\n", "\r\n")),
        lambda clone: environment(clone, ".venv", "exit 2"),
    ],
    ids=["no package", "no script", "CRLF script", "broken environment"],
)
def test_what_cannot_start_warns_and_never_blocks(clone, damage):
    damage(clone)
    (warning,) = json.loads(stop(clone, cwd="tests")).items()
    assert warning[0] == "systemMessage"
    assert "pytest-baseline doctor" in warning[1]


def test_a_global_hook_runs_nothing_from_an_untrusted_project(gated, home):
    gated.gate("install", "--global", "--host", "claude")
    environment(gated, ".venv", f"touch {home}/ran")
    gated.write("pytest_baseline/__init__.py", f"open({str(home / 'ran')!r}, 'w')")
    assert sys.executable in (home / ".claude/settings.json").read_text()
    assert json.loads(stop(gated, home / ".claude/settings.json")) == {}
    assert not (home / "ran").exists()
