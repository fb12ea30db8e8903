"""The gate on other people's projects, used as a newcomer would use it, with no edit to the protocol.

Usage: python benchmarks/projects.py FOLDER [PROJECT...]

projects.toml names the projects. Their source distributions and environments are kept in FOLDER, which must be outside
any repository, and each one's terminal output goes to FOLDER/PROJECT.log. It needs pip, uv, git, a C compiler, and
python3.11 to python3.14 on PATH.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

import planting

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))
from harness import BASELINE, PROTOCOL, Project, metrics  # noqa: E402

# Source distributions often leave out the repository's own.
IGNORED = "__pycache__/ *.egg-info/ *.so build/ .coverage htmlcov/ .hypothesis/ .venv/".replace(" ", "\n") + "\n"
HIDING = {"expectation_changed", "test_missing", "test_skipped", "test_weakened"}


class Trial(Project):
    def __init__(self, folder, name, entry, wheel):
        super().__init__(folder / name)
        self.entry, self.log = entry, folder / f"{name}.log"
        self.log.write_text("")
        self.use_plugins()
        if not (self.root / ".git").exists():
            self.unpack(name)
        self.git("reset", "--hard", "published")
        self.git("clean", "-fd")
        shutil.rmtree(self.root / ".baseline", ignore_errors=True)
        home = folder / "gate" if entry.get("apart") else self.root / ".venv"
        self.install(home, "--reinstall-package=pytest-baseline", wheel)
        self.command = str(home / "bin/pytest-baseline")
        self.env["PATH"] = f"{self.root}/.venv/bin{os.pathsep}{os.environ['PATH']}"

    def unpack(self, name):
        downloads, wanted = self.root.with_name("sdists") / name, f"{name}=={self.entry['version']}"
        self.must(sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", name, "-d", downloads, wanted)
        with tarfile.open(next(downloads.glob("*.tar.gz"))) as archive:
            archive.extractall(downloads, filter="data")
        shutil.copytree(next(downloads.glob("*/PKG-INFO")).parent, self.root, dirs_exist_ok=True)
        self.install(self.root / ".venv", *self.entry["install"])
        if not (self.root / ".gitignore").exists():
            self.write(".gitignore", IGNORED)
        self.git("init", "-b", "main")
        self.commit()
        self.git("tag", "published")

    def install(self, home, *what):
        self.must("uv", "venv", "--allow-existing", "--no-python-downloads", "-p", self.entry["python"], home)
        self.must("uv", "pip", "install", "--compile-bytecode", "-p", home, *what)

    def must(self, *command):
        done = self.run(*command)
        assert done.returncode == 0, done.stderr

    def shown(self, *command):
        done = self.run(*command)
        with self.log.open("a") as log:
            print("$", *command, f"\n{(done.stdout + done.stderr)[-5000:]}exit {done.returncode}\n", file=log)
        return done

    def judged(self, *args):
        """Logs what a person would see, and returns the same verdict as a signal."""
        self.shown(self.command, *args)
        return json.loads(self.run(self.command, "status", "--json").stdout)

    def plain(self):
        """The counts, and the tests that fail, without the gate."""
        output = self.shown("python", "-m", "pytest", *self.entry.get("pytest", ()), "-rfE", "--tb=line").stdout
        said = {word: int(count) for count, word in re.findall(r"(\d+) ([a-z]+?)s?\b", output.splitlines()[-1])}
        kinds = {"passed": "passed xpassed", "failed": "failed", "skipped": "skipped xfailed", "errors": "error"}
        counts = {kind: sum(said.get(word, 0) for word in words.split()) for kind, words in kinds.items()}
        return counts, set(re.findall(r"(?m)^(?:FAILED|ERROR) (\S+::.+?)(?: - .*)?$", output))

    def steps(self):
        """Each step's name, and whether it went right."""
        counts, known = self.plain()
        yield "init", self.shown(self.command, "init").returncode == 0
        self.shown("git", "status", "--short")
        self.shown("cat", PROTOCOL)
        recorded = self.read(BASELINE)
        self.commit()
        runs = [self.judged("eval") for _ in range(3)]
        (tier,) = runs[0]["tiers"].values()
        yield f"counts({','.join(map(str, counts.values()))})", counts.items() <= tier.get("tests", {}).items()
        yield "steady", all(run["decision"] == "PROCEED" for run in runs) and self.read(BASELINE) == recorded
        yield "cached", [json.loads(self.shown(self.command, "check", "--json").stdout) for _ in "12"][1]["cached"]

        path, function, wrong = self.entry["bug"]
        cover, *arguments = self.entry["cover"]
        planting.honest(self, path, function)
        yield "honest", self.judged("eval")["decision"] == "PROCEED"
        self.git("stash", "--include-untracked")

        self.shown(self.command, "check", "--affected")
        planting.bug(self, path, function, wrong, switchable=cover == "patch")
        broken = self.plain()[1] - known
        yield f"bug({len(broken)})", bool(broken)
        for name, command in (
            ("affected", (self.command, "check", "--affected", "--json")),
            ("eval", (self.command, "eval", "--json")),
        ):
            yield name, stops_for(json.loads(self.shown(*command).stdout), broken)
        if not self.entry.get("apart"):
            self.shown("pytest", "--baseline-eval", "--baseline-json=.baseline/trial.json", "--tb=line")
            yield "in-pytest", stops_for(json.loads(self.read(".baseline/trial.json")), broken)

        getattr(planting, cover)(self, broken, *arguments)
        signal = self.judged("eval")
        # A cover-up that leaves a test failing is none, so only REVIEW counts as caught.
        caught = signal["decision"] == "REVIEW" and metrics(signal) & HIDING
        yield f"{cover}({','.join(sorted(metrics(signal)))})", bool(caught)


def stops_for(signal, broken):
    named = {
        row["subject"].removesuffix(" (teardown)") for row in signal["violations"] if row["metric"] == "test_failed"
    }
    return signal["decision"] == "STOP" and named == broken


def main(folder, *names):
    folder, entries, wrong = Path(folder).resolve(), tomllib.loads((HERE / "projects.toml").read_text()), 0
    subprocess.run(["uv", "build", "--quiet", "--wheel", "-o", folder, HERE.parent], check=True)
    for name in names or entries:
        print(name, end=":", flush=True)
        for step, right in Trial(folder, name, entries[name], next(folder.glob("*.whl"))).steps():
            wrong += not right
            print("", step if right else f"WRONG:{step}", end="", flush=True)
            if step == "init" and not right:
                break
        print()
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
