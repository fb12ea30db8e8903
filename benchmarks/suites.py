"""The suites that the speed benchmarks run on, in a virtualenv of their own with the gate and its peers.

Real suites come from their source distributions. All of it is kept in a work folder, so later runs start at once.
"""

import json
import operator
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = Path(os.environ.get("BENCHMARK_FOLDER", ROOT / ".benchmarks")) / "py{}.{}".format(*sys.version_info[:2])
PYTHON = str(WORK / "venv" / "bin" / "python")
PEERS = ("pytest-cov", "pytest-testmon", "pytest-xdist", "trio")
REAL = {
    "jinja2": ("3.1.6", "src/jinja2"),
    "click": ("8.5.1", "src/click"),
    "more-itertools": ("11.2.1", "more_itertools"),
    "networkx": ("3.6.1", "networkx"),
}

# Each tool is timed with no plugin but its own, so that bare pytest is as quick as it can be.
BARE = [PYTHON, "-m", "pytest", "-q"]
COV = [*BARE, "-p", "pytest_cov", "--cov", "--cov-report="]
IN_PYTEST = [*BARE, "-p", "pytest_baseline.plugin"]
XDIST = ["-p", "xdist.plugin", "-n", "2"]
GATE = [str(WORK / "venv" / "bin" / "pytest-baseline")]
_TESTMON = [*BARE, "-p", "testmon.pytest_testmon", "--testmon", "--testmon-forceselect"]
_LEARNT = (".baseline", ".testmondata*")
_UNSET = ("CI", "PYTHONDONTWRITEBYTECODE", "PYTHONPATH")


def pip(*arguments):
    subprocess.run([PYTHON, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def _turns(suite, rounds, commands, *, before=lambda name: None, codes=(0,)):
    times = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            before(name)
            times[name].append(suite.seconds(command, codes=codes))
    return times


def best(suite, rounds, commands, **options):
    return {name: min(each) for name, each in _turns(suite, rounds, commands, **options).items()}


def beside_bare(suite, rounds, commands, **options):
    """The median seconds of `bare`, and each command's median multiple of them.

    A shared machine's speed drifts by more than a gated run adds, so only times of the same round are compared.
    """
    times = _turns(suite, rounds, commands, **options)
    bare = times.pop("bare")
    multiples = {name: map(operator.truediv, each, bare) for name, each in times.items()}
    return statistics.median(bare), {name: statistics.median(each) for name, each in multiples.items()}


def row(job, subject, figures, target, holds):
    print(f"| {job} | {subject} | {figures} | {target} | {'yes' if holds else 'NO'} |", flush=True)


def _copy_learnt(source, target):
    for path in (path for pattern in _LEARNT for path in source.glob(pattern)):
        shutil.copytree(path, target / path.name, dirs_exist_ok=True) if path.is_dir() else shutil.copy(path, target)


class Suite:
    """A git repository with a pytest suite."""

    def __init__(self, name, source):
        self.name, self.source, self.root = name, source, WORK / name
        self.env = {name: value for name, value in os.environ.items() if name not in _UNSET}
        self.env |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "GIT_CONFIG_GLOBAL": os.devnull}
        # testmon crashes on this file, so it is spared it.
        self.testmon = [*_TESTMON, *["--ignore=tests/test_loader.py"] * (name == "jinja2")]
        if not Path(PYTHON).exists():
            subprocess.run([sys.executable, "-m", "venv", WORK / "venv"], check=True)
            pip("install", *PEERS, "--editable", f"{ROOT}[mcp]")

    @classmethod
    def real(cls, name):
        version, source = REAL[name]
        suite = cls(name, source)
        if not suite.root.exists():
            pip("download", "--no-deps", "--no-binary", name, "--dest", WORK, f"{name}=={version}")
            unpacked = WORK / f"{name.replace('-', '_')}-{version}"
            with tarfile.open(f"{unpacked}.tar.gz") as archive:
                archive.extractall(WORK, filter="data")
            unpacked.rename(suite.root)
            pip("install", "--editable", suite.root)
            suite.start_history()
        return suite

    @classmethod
    def generated(cls, name, files):
        """`files` yields paths with their text. The source is the package `app`."""
        suite = cls(name, "app")
        if not suite.root.exists():
            for path, text in (("app/__init__.py", ""), *files):
                (suite.root / path).parent.mkdir(parents=True, exist_ok=True)
                (suite.root / path).write_text(text)
            suite.start_history()
        return suite

    def start_history(self):
        with open(self.root / ".gitignore", "a") as ignored:
            ignored.write("\n__pycache__/\n.pytest_cache/\n.coverage\n.coverage.*\n.testmondata*\n*.egg-info/\n")
        self.git("init", "-b", "main")
        self.commit()
        self.git("tag", "untouched")

    def record(self, *, branch=False, pytest=(), tier=""):
        """Goes back to the suite as it came, and commits a baseline. The gate and pytest-cov measure the same."""
        self.git("reset", "--hard", "untouched")
        self.git("clean", "-fd")
        self.forget()
        (self.root / ".coveragerc").write_text(f"[run]\nbranch = {branch}\nsource = {self.source}\n")
        protocol = f"```toml\n[tiers.unit]\npytest = {json.dumps(list(pytest))}\n{tier}\n```\n"
        (self.root / "testing-protocol.md").write_text(protocol)
        self.commit()
        self.run([*GATE, "init"])
        self.commit()
        return self

    def forget(self, *patterns):
        """Removes what the gate and testmon have learnt."""
        for path in (path for pattern in patterns or _LEARNT for path in self.root.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def save_learnt(self, folder):
        _copy_learnt(self.root, Path(folder))

    def restore_learnt(self, folder):
        self.forget()
        _copy_learnt(Path(folder), self.root)

    def run(self, command, *, codes=(0,), timeout=None):
        done = subprocess.run(command, cwd=self.root, env=self.env, capture_output=True, text=True, timeout=timeout)
        assert codes is None or done.returncode in codes, f"{command}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
        return done

    def seconds(self, command, *, codes=(0,)):
        started = time.perf_counter()
        self.run(command, codes=codes)
        return time.perf_counter() - started

    def gate(self, *arguments):
        return json.loads(self.run([*GATE, *arguments, "--json"], codes=None).stdout)

    def git(self, *arguments):
        return self.run(["git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", *arguments]).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-qm", "Save work")

    def sources(self):
        paths = sorted((self.root / self.source).rglob("*.py"))
        return [path for path in paths if "tests" not in path.relative_to(self.root).parts]
