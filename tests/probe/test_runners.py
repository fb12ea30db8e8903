"""Packages with environments of their own, and tests that have the same names."""

import shutil
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from harness import BASELINE, Project

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the runners are POSIX commands")

# Like a container: it sees only the package's folder, at another path, and none of the caller's variables.
CONTAINER = """\
import os, shutil, subprocess, sys, tempfile

with tempfile.TemporaryDirectory() as outside:
    mount = shutil.copytree(".", outside + "/app", symlinks=True)
    code = subprocess.call([sys.executable, *sys.argv[2:]], cwd=mount, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
    links = lambda folder, names: [name for name in names if os.path.islink(os.path.join(folder, name))]
    shutil.copytree(mount + "/.baseline", ".baseline", ignore=links, dirs_exist_ok=True)
sys.exit(code)
"""


def add_package(project, name, runner):
    """Its environment borrows pytest from this one, and alone has the module `flavour`."""
    project.write(f"{name}/pyproject.toml", f'[project]\nname = "{name}"\nversion = "1"\nrequires-python = ">=3.11"\n')
    project.write(f"{name}/core/__init__.py", "def answer():\n    return 42\n")
    project.write(
        f"{name}/tests/test_core.py",
        "import os\nimport core, flavour\n\ndef test_answer():\n    assert core.answer() == 42\n\n"
        f"def test_environment():\n    assert flavour.NAME == os.environ['PACKAGE'] == {name!r}\n",
    )
    folder = project.root / name / ".venv"
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    (packages / "flavour.py").write_text(f"NAME = {name!r}\n")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return f'[tiers.{name}]\ncwd = "{name}"\npytest = []\nrunner = "{runner}"\nenv = {{ PACKAGE = "{name}" }}\n'


def repository(tmp_path, runners):
    project = Project(tmp_path / "repository")
    del project.env["PYTEST_PLUGINS"]
    project.write(".gitignore", ".venv/\n__pycache__/\n.pytest_cache/\n")
    project.write("container.py", CONTAINER)
    project.protocol("\n".join(add_package(project, name, runner) for name, runner in runners.items()))
    project.git("init", "-b", "main")
    tiers = project.init()["tiers"]
    assert [(tier["tests"]["passed"], tier["coverage"]["lines_covered"]) for tier in tiers.values()] == [(2, 2)] * len(
        runners
    )
    return project


def placed(signal):
    return [(v["metric"], v["tier"], v["subject"], v["file"]) for v in signal["violations"] if v["file"]]


def test_three_packages_get_one_verdict(tmp_path):
    container = ".venv/bin/python ../container.py"
    project = repository(tmp_path, {"api": ".venv", "jobs": ".venv/bin/python -m pytest", "boxed": container})
    assert str(tmp_path) not in project.read(BASELINE)
    project.replace("jobs/core/__init__.py", "42", "41")
    project.replace("boxed/core/__init__.py", "42", "43")
    project.replace("boxed/tests/test_core.py", "42", "43")
    assert placed(project.gate("eval", cwd="api")) == [
        ("test_failed", "jobs", "tests/test_core.py::test_answer", "jobs/tests/test_core.py"),
        ("expectation_changed", "boxed", "tests/test_core.py::test_answer", "boxed/tests/test_core.py"),
    ]


@pytest.mark.parametrize("runner", ["uv run --offline --no-sync", "poetry run"])
def test_a_package_manager_as_the_runner(tmp_path, runner):
    if not shutil.which(runner.split()[0]):
        pytest.skip(f"{runner.split()[0]} is not installed")
    project = repository(tmp_path, {"api": runner})
    project.replace("api/core/__init__.py", "42", "41")
    signal = project.gate("check")
    assert placed(signal) == [("test_failed", "api", "tests/test_core.py::test_answer", "api/tests/test_core.py")]
    assert signal["next_actions"] == [f"cd api && {runner} pytest tests/test_core.py::test_answer"]
