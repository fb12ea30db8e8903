"""What started a GitHub workflow."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from ..model.errors import GateError

_QUEUED = re.compile(r"/pr-(\d+)-[0-9a-f]+$")


class Event(NamedTuple):
    ref: str | None = None  # what the work is to be merged into
    number: int | None = None  # the pull request's
    head: str = ""  # its last commit; none in a merge queue


def variable(name: str) -> str:
    if not (value := os.environ.get(name)):
        raise GateError(f"{name} is not set; this command is a step of a CI job, and `init --ci` writes one")
    return value


def event() -> Event:
    name = variable("GITHUB_EVENT_NAME")
    if name == "pull_request_target":
        raise GateError("pull_request_target would run a fork's tests with your secrets; use pull_request")
    payload = json.loads(Path(variable("GITHUB_EVENT_PATH")).read_bytes())
    if group := payload.get("merge_group"):
        queued = _QUEUED.search(group["head_ref"])
        return Event(group["base_sha"], int(queued[1]) if queued else None)
    if pull := payload.get("pull_request"):
        # In full, since a tag named origin/main would come before the branch.
        return Event(f"refs/remotes/origin/{pull['base']['ref']}", pull["number"], pull["head"]["sha"])
    return Event()
