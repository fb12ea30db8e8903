import json
import shutil
from pathlib import Path

import pytest

from pytest_baseline.detect import propose
from pytest_baseline.vcs.registry import repository

NODE_MODULES = Path(__file__).parents[1] / "tools" / "node_modules"


@pytest.fixture
def write(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes((json.dumps(content) if isinstance(content, dict) else content).encode())

    return write


@pytest.fixture
def detect(tmp_path, write):
    def detect(files):
        write(files)
        return propose(tmp_path, repository(tmp_path).files())

    return detect


@pytest.fixture
def stub(tmp_path_factory, monkeypatch, tmp_path):
    """Empties the PATH, and installs programs that only print a line."""
    folder = tmp_path_factory.mktemp("bin")
    monkeypatch.setenv("PATH", str(folder))

    def stub(*names, prints="1"):
        for name in names:
            file = tmp_path / name if "/" in name else folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"#!/bin/sh\necho '{prints}'\n")
            file.chmod(0o755)

    return stub


@pytest.fixture
def need(tmp_path):
    """Skips without these programs. Those from npm, which `npm ci` installs in tests/tools, are linked in."""

    def need(*programs):
        for program in programs:
            if (NODE_MODULES / ".bin" / program).exists():
                if not (tmp_path / "node_modules").exists():
                    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
            elif not shutil.which(program):
                pytest.skip(f"{program} is not installed")

    return need
