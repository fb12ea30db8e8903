"""Other people's skills that go well with ours. They are advice: nothing here installs one."""

from __future__ import annotations

import re
import tomllib
from pathlib import Path
from typing import Any

from ..gate.installing import packaged
from ..model.errors import GateError
from .place import Place

STATES = ("pending", "accepted", "declined")

_SKILL_FOLDERS = (".agents", ".claude", ".codex", ".cursor", ".gemini", ".opencode", ".config/opencode")

Decisions = dict[str, dict[str, str]]


def manifest() -> dict[str, dict[str, str]]:
    return tomllib.loads((packaged("skills") / "optional.toml").read_text("utf-8"))


def decide(decisions: Decisions, answers: list[str]) -> Decisions:
    """Each answer is NAME=STATE. A decision is about one source, and lapses when the manifest names another."""
    known = manifest()
    decided = {
        name: old for name, old in decisions.items() if name in known and old.get("source") == known[name]["source"]
    }
    for name, _, state in (answer.partition("=") for answer in answers):
        if name not in known or state not in STATES:
            raise GateError(f"--optional takes NAME=STATE: one of {', '.join(known)}, and one of {', '.join(STATES)}")
        decided[name] = {"state": state, "source": known[name]["source"]}
    return {name: decision for name, decision in decided.items() if decision.get("state") in STATES[1:]}


def survey(place: Place, decisions: Decisions) -> list[dict[str, Any]]:
    """The manifest's rows that apply here, each with its state and whether the skill is there."""
    folders = [top / folder / "skills" for top in (place.root, Path.home()) for folder in _SKILL_FOLDERS]
    return [
        {
            "name": name,
            **row,
            "state": decisions.get(name, {}).get("state", "pending"),
            "present": any((folder / name / "SKILL.md").is_file() for folder in folders),
            "command": f"npx skills add {row['source']} --skill {name}" + " --global" * place.is_global,
        }
        for name, row in manifest().items()
        if name in decisions or "npm" not in row or (not place.is_global and _depends_on(place.root, row["npm"]))
    ]


def _depends_on(root: Path, package: str) -> bool:
    manifests = (path for depth in range(3) for path in root.glob("*/" * depth + "package.json"))
    named = re.compile(rf'"({re.escape(package)}|@{re.escape(package)}/[^"]+)"\s*:')
    own = (path for path in manifests if "node_modules" not in path.relative_to(root).parts and path.is_file())
    return any(named.search(path.read_text("utf-8", "replace")) for path in own)
