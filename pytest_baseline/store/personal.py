"""One developer's choices about the hooks. They are kept outside the project, so that no clone can bring its own."""

from __future__ import annotations

import json
import os

from ..model.errors import GateError
from . import local


def path() -> str:
    folder = os.environ.get("XDG_CONFIG_HOME", "")
    folder = folder if os.path.isabs(folder) else os.path.expanduser(os.path.join("~", ".config"))
    return os.path.join(folder, "pytest-baseline", "hooks.json")


def choices(root: str) -> list[str]:
    return _load().get(root, [])


def choose(root: str, choice: str, wanted: bool) -> None:
    from .locks import held_at

    os.makedirs(os.path.dirname(path()), exist_ok=True)
    with held_at(f"{path()}.lock", path()):
        projects = _load()
        projects[root] = sorted({*projects.get(root, ())} - {choice} | ({choice} if wanted else set()))
        content = json.dumps({root: chosen for root, chosen in projects.items() if chosen}, indent=2, sort_keys=True)
        local.write(os.path.realpath(path()), content.encode() + b"\n")


def _load() -> dict[str, list[str]]:
    try:
        with open(path(), "rb") as file:
            projects = json.loads(file.read().strip() or b"{}")
    except FileNotFoundError:
        return {}
    except ValueError:
        projects = None
    if not isinstance(projects, dict) or not all(isinstance(chosen, list) for chosen in projects.values()):
        raise GateError(f"{path()} is damaged; delete it, then repeat any `pytest-baseline hook trust` or `hook off`")
    return projects
