import json
import re
import shutil
import threading
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
import yaml
from mock_github import TOKEN, GitHub

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


class Runner:
    """Runs the action's steps in bash, with the permissions that the generated workflows ask for."""

    def __init__(self, project, github):
        self.project, self.github, self.fork = project, github, False
        self.temp = project.root.with_name("runner")
        self.temp.mkdir()

    def push(self, **inputs):
        self.project.commit()
        self.github.head = self.project.git("rev-parse", "HEAD")
        return self.run(**inputs)

    def run(self, event="pull_request", payload=None, without="", **inputs):
        head = self.project.git("rev-parse", "HEAD")
        template = "github-baseline-review.yml" if "rerun" in inputs else "github-baseline.yml"
        [job] = yaml.safe_load(re.sub("<<install>>", "", (ROOT / "templates/ci" / template).read_text()))[
            "jobs"
        ].values()
        granted = {scope: "read" if self.fork else level for scope, level in job["permissions"].items()}
        self.github.permissions = {scope: level for scope, level in granted.items() if scope != without}
        pull = {"pull_request": {"number": 7, "base": {"ref": "main"}, "head": {"sha": head}}}
        files = {name: self.temp / name for name in ("GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT")}
        for name, path in files.items():
            path.write_text(json.dumps(pull if payload is None else payload) * (name == "GITHUB_EVENT_PATH"))
        variables = {name: str(path) for name, path in files.items()} | {
            "CI": "true",
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_API_URL": self.github.url,
            "GITHUB_EVENT_NAME": event,
            "GITHUB_REPOSITORY": "acme/library",
            "RUNNER_TEMP": str(self.temp),
            "no_proxy": "127.0.0.1",
        }
        code, log = self._steps(variables, {"install": "false", "token": TOKEN} | inputs)
        annotations = list(_annotations(log))
        if event == "pull_request":
            self.github.finish_check(head, annotations)
        summary, output = (files[name].read_text("utf-8") for name in ("GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT"))
        return SimpleNamespace(code=code, log=log, annotations=annotations, summary=summary, output=output)

    def _steps(self, variables, given):
        inputs = {name: each["default"] for name, each in ACTION["inputs"].items()} | given
        usual, log = self.project.env, ""
        for step in ACTION["runs"]["steps"]:
            name, operator, value = re.fullmatch(r"inputs\.(\S+) (..) '(.*)'", step["if"]).groups()
            if (inputs[name] == value) == (operator == "=="):
                own = {key: inputs[re.fullmatch(r"\${{ inputs\.(\S+) }}", v)[1]] for key, v in step["env"].items()}
                self.project.env = usual | variables | own
                done = self.project.run(
                    shutil.which("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]
                )
                self.project.env, log = usual, log + done.stdout + done.stderr
                assert "Traceback" not in done.stderr, done.stderr
                if done.returncode:
                    return done.returncode, log
        return 0, log


def _annotations(log):
    """Every command that the runner would see in a log."""
    assert "##[" not in log
    for line in re.split("[\r\n]", log):
        if command := re.match(r"\s*::(\S+?)(?: (.*?))?::(.*)", line):
            pairs = (pair.partition("=") for pair in (command[2] or "").split(","))
            yield {"level": command[1], "message": unquote(command[3])[:4096]} | {k: unquote(v) for k, _, v in pairs}


@pytest.fixture
def github():
    with GitHub() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def branch(gated):
    gated.git("update-ref", "refs/remotes/origin/main", "main")
    gated.git("switch", "-c", "topic")
    return gated


@pytest.fixture
def runner(branch, github):
    return Runner(branch, github)
