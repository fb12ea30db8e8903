"""`init --ci`: the files that make a host run the gate."""

from __future__ import annotations

import json
import re
import shlex
import sys
from importlib.metadata import distribution

from ..gate import ci_files
from ..gate.signals import Signal
from ..model.errors import GateError

_URL = re.compile(r"(?:git\+)?(?P<url>(?:https://|ssh://git@)(?P<host>[\w.:-]+)/(?P<path>[\w./~-]+))@(?P<rev>[\w./-]+)")
# No account's name has an underscore, so nobody can publish an action there.
_NO_ACTION = "YOUR_ORG/pytest-baseline@COMMIT"
_GITLAB, _GITLAB_PART = ".gitlab-ci.yml", ".gitlab/pytest-baseline.yml"


def source(given: str | None) -> re.Match[str] | None:
    """Where CI gets the gate: the given git URL, else the one that it was installed from."""
    if given is None:
        origin = json.loads(distribution("pytest-baseline").read_text("direct_url.json") or "{}")
        return _URL.fullmatch(f"{origin.get('url')}@{origin.get('vcs_info', {}).get('commit_id', '')}")
    if not (found := _URL.fullmatch(given)):
        raise GateError("--ci-source takes a git URL with a revision and no password: https://HOST/OWNER/REPO@COMMIT")
    return found


def added(signal: Signal, host: str, origin: re.Match[str] | None, *, dry_run: bool) -> Signal:
    """Writes the host's files, but never over one that exists."""
    values = {"python": f"{sys.version_info[0]}.{sys.version_info[1]}"}
    commands = ci_files.install_commands(".")
    files, actions = (_github if host == "github" else _gitlab)(values, commands, origin)
    present = [path for path in files if ci_files.existing(".", path) is not None]
    new = {path: text for path, text in files.items() if path not in present}
    if not dry_run:
        ci_files.save(".", new)
    notes = [f"{path} exists already, and is unchanged" for path in present]
    notes += [f"{'would write' if dry_run else 'wrote'} {path}" for path in new]
    if new:
        actions.insert(0, f"Check that {next(iter(new))} installs what your tests need, then commit it.")
    return signal | {"notes": notes + signal["notes"], "next_actions": signal["next_actions"] + actions * bool(new)}


def _github(
    values: dict[str, str], commands: list[str], origin: re.Match[str] | None
) -> tuple[dict[str, str], list[str]]:
    actions = ["Make the check `baseline` required for the default branch."]
    if origin and "github" in origin["host"]:
        action = f"{origin['path'].removesuffix('.git')}@{origin['rev']}"
    else:
        action = _NO_ACTION
        actions.insert(0, f"In both workflows, replace {_NO_ACTION} with the repository that has your copy of it.")
    steps = "".join(f"      - run: {json.dumps(command)}\n" for command in commands)
    names = ("baseline.yml", "baseline-review.yml")
    texts = {name: ci_files.filled(f"github-{name}", **values, install=steps, action=action) for name in names}
    return {f".github/workflows/{name}": text for name, text in texts.items()}, actions


def _gitlab(
    values: dict[str, str], commands: list[str], origin: re.Match[str] | None
) -> tuple[dict[str, str], list[str]]:
    actions = ['Turn on "Pipelines must succeed" in the settings for merge requests.']
    if origin:
        gate = shlex.quote(f"git+{origin['url']}@{origin['rev']}")
    else:
        gate = '"${PYTEST_BASELINE_SOURCE:?set it to the git URL of pytest-baseline}"'
        actions.insert(0, "Set the CI/CD variable PYTEST_BASELINE_SOURCE to git+https://HOST/PATH@COMMIT.")
    steps = "".join(f"    - {json.dumps(command)}\n" for command in [*commands, f"pip install {gate}"])
    text = ci_files.filled("gitlab.yml", **values, install=steps)
    pipeline = ci_files.existing(".", _GITLAB)
    if pipeline is None or b"pytest-baseline ci gitlab" in pipeline:
        return {_GITLAB: text}, actions
    return {_GITLAB_PART: text}, [f"Add `local: {_GITLAB_PART}` under `include` in {_GITLAB}.", *actions]
