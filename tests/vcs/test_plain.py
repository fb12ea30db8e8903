import subprocess
import sys

import pytest

from pytest_baseline.vcs.registry import repository
from pytest_baseline.vcs.roots import find_root


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode())


@pytest.mark.parametrize(
    ("marker", "name"),
    [
        (".pijul/config", "Pijul"),
        (".plastic/plastic.workspace", "Unity VCS"),
        (".p4config", "Perforce"),
        (".bzr/branch-format", "Bazaar"),
        ("_darcs/format", "Darcs"),
        ("testing-protocol.md", "none"),
    ],
)
def test_roots_without_history(tmp_path, marker, name):
    write(tmp_path, {marker: "", "src/deep/a.py": ""})
    assert find_root(str(tmp_path / "src/deep")) == str(tmp_path)
    view = repository(tmp_path)
    assert (view.name, view.revision(), view.reference()) == (name, None, None)
    assert set(view.files()) - {"testing-protocol.md"} == {"src/deep/a.py"}


def test_a_marker_outranks_a_nearer_protocol(tmp_path, monkeypatch):
    write(tmp_path, {"p4.env": "", "a/testing-protocol.md": "", "b/file": ""})
    (tmp_path / "b/.git").mkdir()
    assert find_root(str(tmp_path / "b")) == str(tmp_path / "b")
    monkeypatch.setenv("P4CONFIG", "p4.env")
    assert find_root(str(tmp_path / "a")) == find_root(str(tmp_path / "b")) == str(tmp_path)


def test_the_walk_honours_ignore_files_and_leaves_out_litter(tmp_path):
    rules = {".gitignore": "\ufeff*.log\r\n/out/\r\n!\r\nbad\\\r\n", "sub/.gitignore": "!keep.log\n"}
    kept = ["sub/keep.log", "sub/out/a.py"]
    litter = ["a.log", "logs/b.log", "out/a", "any/pyvenv.cfg", "node_modules/x/a.js", "sub/__pycache__/a.pyc"]
    write(tmp_path, rules | dict.fromkeys(kept + litter, ""))
    (tmp_path / "loop").symlink_to(".")
    view = repository(tmp_path)
    assert view.files() == sorted([*rules, *kept, "loop"])
    assert view.ignored() == ["a.log", "any", "logs/b.log", "node_modules", "out", "sub/__pycache__"]


def test_finding_the_root_imports_nothing_heavy():
    code = "import os, sys; old = set(sys.modules); import pytest_baseline.vcs.roots; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if not name.startswith("pytest_baseline")] == []
