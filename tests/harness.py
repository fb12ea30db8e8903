"""A real project in a temporary folder, driven as a user would drive it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

SAMPLE = Path(__file__).with_name("sample")
BASELINE, PROTOCOL = "testing-baseline.xml", "testing-protocol.md"
FEES, FEE_TESTS, CONFTEST = "library/fees.py", "tests/test_fees.py", "tests/conftest.py"

_UNSEEN = (".baseline", "__pycache__", ".pytest_cache", ".git", ".hg", ".svn", ".fslckout")
_LEAKS = ("CI", "GITHUB_", "GITLAB_", "GIT_", "PYTEST_", "COVERAGE_", "PYTHONDONTWRITEBYTECODE", "BASELINE_RUN_ID")


class Project:
    """Other pytest plugins are off, which halves a run's time; `use_plugins` switches them on."""

    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(_LEAKS)} | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "PYTEST_PLUGINS": "pytest_baseline.plugin",
            "GIT_CONFIG_GLOBAL": os.devnull,
        }

    @classmethod
    def sample(cls, root):
        """The lending library in `sample/`, committed on main: 31 passing tests, and no baseline yet."""
        shutil.copytree(SAMPLE, root, ignore=shutil.ignore_patterns("__pycache__"))
        project = cls(root)
        project.write(".gitignore", "__pycache__/\n.pytest_cache/\n.coverage\ndist/\nout/\n")
        project.git("init", "-b", "main")
        project.commit()
        return project

    def copy(self, root):
        shutil.copytree(self.root, root, symlinks=True, ignore=shutil.ignore_patterns("__pycache__", ".baseline"))
        return Project(root)

    def use_plugins(self):
        del self.env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"], self.env["PYTEST_PLUGINS"]

    def run(self, *command, cwd=".", input=""):
        return subprocess.run(
            command, cwd=self.root / cwd, env=self.env, input=input, capture_output=True, text=True, timeout=600
        )

    def cli(self, *args, **options):
        return self.run(sys.executable, "-m", "pytest_baseline", *args, **options)

    def gate(self, *args, **options):
        """The signal of a command, whose exit code must be the one that the signal gives."""
        done = self.cli(*args, "--json", **options)
        assert "Traceback" not in done.stderr, done.stderr
        signal = json.loads(done.stdout)
        assert done.returncode == signal["exit_code"]
        return signal

    def pytest(self, *args, **options):
        return self.run(sys.executable, "-m", "pytest", *args, **options)

    def gate_in_pytest(self, *args, **options):
        path = self.root.with_name("signal.json")
        path.unlink(missing_ok=True)
        done = self.pytest(*args, f"--baseline-json={path}", **options)
        assert path.exists(), done.stdout + done.stderr
        signal = json.loads(path.read_text())
        assert done.returncode == signal["exit_code"]
        return signal

    def init(self):
        """Commits the tree, records BL-001 and commits that."""
        self.commit()
        signal = self.gate("init")
        assert signal["updated"], signal["summary"]
        self.commit()
        return signal

    def git(self, *args):
        done = self.run("git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", *args)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Save work")

    def read(self, name):
        return (self.root / name).read_text()

    def files(self):
        """Each link's target, and each file's content and right to execute, without caches and source control."""
        found = {}
        for folder, folders, files in os.walk(self.root):
            folders[:] = [name for name in folders if name not in _UNSEEN]
            for path in (Path(folder, name) for name in (*folders, *files) if name not in _UNSEEN):
                name = path.relative_to(self.root).as_posix()
                if path.is_symlink():
                    found[name] = os.readlink(path)
                elif path.is_file():
                    found[name] = path.read_bytes(), bool(path.stat().st_mode & 0o100)
        return found

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def replace(self, name, old, new):
        assert old in self.read(name), f"{old!r} is not in {name}"
        self.write(name, self.read(name).replace(old, new))

    def delete(self, name):
        (self.root / name).unlink()

    def protocol(self, toml, table=""):
        self.write(PROTOCOL, f"# Testing protocol\n\n```toml\n{toml}\n```\n\n{table}")

    def break_the_cap(self):
        """Fails test_fee_is_capped and no other test."""
        self.replace(FEES, "return 20", "return 25")


def findings(signal):
    return [(violation["metric"], violation["subject"]) for violation in signal["violations"]]


def metrics(signal):
    return {violation["metric"] for violation in signal["violations"]}
