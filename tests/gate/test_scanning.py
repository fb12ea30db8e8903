"""A scan that relies on the last one finds what a scan from nothing would."""

import os
import shutil
import time

import pytest
from harness import FEES

from pytest_baseline.gate.binding.scanning import scan
from pytest_baseline.gate.project import Project
from pytest_baseline.store import index
from pytest_baseline.vcs import registry


@pytest.fixture
def look(project, monkeypatch):
    """Scans as a new process would, once the stamps have settled."""
    project.protocol("[tiers.unit]\npytest = []\nbuild = 'true'\nartifacts = 'site'")
    project.write("drafts/.gitignore", "*\n")
    project.write("drafts/idea.py", "")
    project.write("out/kept.txt", "")
    (project.root / "empty/below").mkdir(parents=True)
    (project.root / "link").symlink_to("../target")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)

    def look(pause=0.03):
        time.sleep(pause)
        monkeypatch.setattr(index, "_in_memory", {})
        return scan(Project.at(str(project.root)))

    return look


def save_by_rename(project):
    project.write("library/fees.tmp", project.read(FEES) + "# more\n")
    (project.root / "library/fees.tmp").replace(project.root / FEES)


def make_a_folder_of_a_file(project):
    project.delete(FEES)
    project.write(f"{FEES}/inner.py", "")


CHANGES = {
    "an edit": lambda project: project.append(FEES, "# more\n"),
    "a save by rename": save_by_rename,
    "a new file in an empty folder": lambda project: project.write("empty/below/new.py", ""),
    "a rename": lambda project: (project.root / FEES).rename(project.root / "library/dues.py"),
    "a file that becomes a folder": make_a_folder_of_a_file,
    "a folder that goes": lambda project: shutil.rmtree(project.root / "library"),
    "a link that gets its target": lambda project: project.write("../target", ""),
    "an ignored file that is added": lambda project: project.git("add", "-f", "out/kept.txt"),
    "a local ignore rule": lambda project: project.write(".git/info/exclude", "testing-*\nlink\n*.txt\n.gitignore\n"),
    "an ignore file that hid itself": lambda project: project.write("drafts/.gitignore", ".gitignore\n"),
    "a declared output": lambda project: project.replace("testing-protocol.md", "'site'", "'library'"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_change_escapes(project, look, change):
    before = look()
    CHANGES[change](project)
    after = look()
    shutil.rmtree(project.root / ".baseline")
    anew = look(0)
    assert (after.id, after.files, after.absent) == (anew.id, anew.files, anew.absent)
    assert (after.id, after.absent) != (before.id, before.absent)


def test_a_file_that_appears_while_source_control_is_asked_is_found_next_time(project, look, monkeypatch):
    def late(root, usual=registry.repository):
        (source := usual(root)).files()
        project.write("library/late.py", "")
        return source

    with monkeypatch.context() as patch:
        patch.setattr(registry, "repository", late)
        assert "library/late.py" not in look().files
    assert "library/late.py" in look().files


def test_source_control_is_not_asked_after_an_edit_or_for_litter(project, look, monkeypatch):
    before = look()
    save_by_rename(project)
    project.write("library/__pycache__/fees.pyc", "")
    monkeypatch.delattr(registry, "repository")
    assert look().differences(before) == [FEES]
