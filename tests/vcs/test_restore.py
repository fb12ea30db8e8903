"""`restore` takes the files that it has not copied from each kind of source control."""

import os
import shutil

import pytest
from harness import FEES, SAMPLE, Project


@pytest.mark.parametrize("program", ["hg", "svn", "fossil"])
def test_committed_and_uncommitted_files_come_back(create, program):
    tree = create(program)
    shutil.copytree(SAMPLE, tree.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    project = Project(tree.root)
    tree.ignore("__pycache__", ".pytest_cache", ".baseline")
    project.write("logo.png", bytes(range(256)))
    (tree.root / "logo.png").chmod(0o755)
    tree.record()
    project.append(FEES, "# not committed\n")
    os.symlink("logo.png", tree.root / "latest")
    assert project.gate("init")["decision"] == "PROCEED"
    good = project.files()
    shutil.rmtree(tree.root / "library")
    for name in ("logo.png", "latest"):
        project.delete(name)
    project.write("new.py", "")
    assert project.gate("restore", "--apply")["exit_code"] == 0
    assert project.files() == good
