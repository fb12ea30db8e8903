"""The whole gate under each kind of source control, from a subfolder."""

import shutil

import pytest
from harness import BASELINE, FEE_TESTS, SAMPLE, Project, findings, metrics


def sample(root):
    shutil.copytree(SAMPLE, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    return Project(root)


def hide_a_failure(project):
    project.break_the_cap()
    project.replace(FEE_TESTS, "== 20", "== 25")


@pytest.mark.parametrize("program", ["hg", "svn", "fossil"])
def test_with_history(create, program):
    tree = create(program)
    project = sample(tree.root)
    tree.ignore("__pycache__", ".pytest_cache", ".baseline")
    tree.record()
    signal = project.gate("init", cwd="library")
    assert signal["updated"] and any("ignore .baseline" in note for note in signal["notes"])
    tree.record()
    assert project.gate("check", cwd="tests")["decision"] == "PROCEED"

    tree.branch("raise")
    hide_a_failure(project)
    tree.record()
    changed = [("expectation_changed", f"{FEE_TESTS}::test_fee_is_capped")]
    assert findings(project.gate("check", cwd="tests")) == changed
    assert project.gate("accept", "--reason", "The cap is higher", cwd="tests")["decision"] == "PROCEED"
    tree.record()
    assert metrics(project.gate("eval", "--ref", tree.default)) == {"accepted"}


@pytest.mark.parametrize("marker", ["", ".pijul"])
def test_without_history(tmp_path, marker):
    project = sample(tmp_path / "project")
    (project.root / marker).mkdir(exist_ok=True)
    assert project.gate("init", cwd="library" if marker else ".")["updated"] and (project.root / BASELINE).exists()
    signal = project.gate("check", cwd="tests")
    assert signal["decision"] == "PROCEED" and any("no reference revision" in note for note in signal["notes"])
    project.break_the_cap()
    project.replace(FEE_TESTS, "def test_fee_is_capped", "def test_the_fee_has_a_cap")
    assert findings(project.gate("check", cwd="tests")) == [("test_failed", f"{FEE_TESTS}::test_the_fee_has_a_cap")]
    assert "--ref needs history" in project.gate("eval", "--ref", "main")["summary"]
