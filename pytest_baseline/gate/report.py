"""`report`: the last verdict, fresh or not, with the baseline's history. It runs nothing."""

from __future__ import annotations

from pathlib import Path

from ..model.errors import GateError
from ..model.names import BASELINE, PROTOCOL
from ..store import local, seal, task_state
from .history import history
from .project import Project
from .signals import Signal
from .status import status

PAGE = "report.html"
_OF_THE_RUN = ("baseline_id", "violations", "tiers", "untested", "notes", "reference")


def report(start: str) -> Signal:
    project, signal = Project.at(start), status(start)
    if signal.get("last_decision") and (record := seal.load(str(project.root))):
        # What the run found is still worth reading; its decision stays in `last_decision`.
        signal |= {key: record["signal"][key] for key in _OF_THE_RUN if key in record["signal"]}
    elif not signal["fresh"]:
        signal["notes"] = signal["notes"][:1]  # the others quote the changelog, which the history has whole
    if task_state.load(str(project.root)):
        from .tasks.judging import for_report

        signal |= for_report(project)
    environments = {name: tier.get("environment", "") for name, tier in signal["tiers"].items()}
    return signal | {"project": project.root.name, "history": history(project, environments), "exit_code": 0}


def save(start: str, output: str | None, content: bytes) -> Path:
    """With no `output` it goes where it cannot make the verdict stale."""
    root = Project.at(start).root
    if output is None:
        page = Path(local.place(str(root), PAGE))
        local.write(str(page), content)
        return page
    path = Path(start, output)
    if path.resolve() in (root / BASELINE, root / PROTOCOL):
        raise GateError(f"the report would replace {path.name}; give --output another name")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)  # in place, since the user's path may be a pipe or a link
    return path
