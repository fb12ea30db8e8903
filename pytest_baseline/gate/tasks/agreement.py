"""The contract that rules: an edit counts at once if it only tightens, and otherwise once a person agrees."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...model.errors import GateError
from ...model.finding import Finding
from ...model.task import Contract
from ...model.wording import plural, some
from ...rules.contract import loosenings
from ...store import committed, contract_file, local, task_state
from ...store.task_state import CONTRACT

if TYPE_CHECKING:
    from ...store.task_state import Task


def existing(root: str) -> Task:
    if task := task_state.load(root):
        return task
    if task_state.is_damaged(root):
        raise GateError(task_state.DAMAGED)
    raise GateError("there is no task; `pytest-baseline task start --help` shows how to start one")


def written(root: str, task: Task) -> tuple[bytes, Contract]:
    """The file as it stands. A deleted one comes back as it was agreed."""
    content = committed.read(Path(root), CONTRACT, contract_file.LIMIT)
    if content is None:
        local.write(str(Path(root, CONTRACT)), content := task["agreed"])
    try:
        return content, contract_file.parse(CONTRACT, content)
    except GateError as error:
        raise GateError(f"{error} (deleting the file brings the agreed contract back)") from None


def ruling(root: str, task: Task) -> tuple[Contract, list[Finding]]:
    (content, now), agreed = written(root, task), contract_file.parse(CONTRACT, task["agreed"])
    findings = [Finding("contract_loosened", "", key, how, "REVIEW") for key, how in loosenings(agreed, now)]
    if not findings and content != task["agreed"]:
        task_state.save(root, task, **terms(content, now))
    return agreed if findings else now, findings


def terms(content: bytes, contract: Contract) -> dict[str, Any]:
    """The fields of a task that follow its contract, which the hooks have no time to parse."""
    limits = [plural(n, unit) for n, unit in ((contract.max_files, "file"), (contract.max_lines, "line")) if n]
    outline = [f"Change only: {some(list(contract.allowed), 12)}"] * bool(contract.allowed)
    outline += [f"Never change: {some(list(contract.protected), 12)}"] * bool(contract.protected)
    outline += [f"Change at most {' and '.join(limits)}"] * bool(limits)
    for each in contract.criteria:
        needs = {"tests": "these tests pass", "command": "this command exits 0", "attest": "a person attests"}
        how = needs[each.kind] + ", and fail on the old code" * each.fails_before
        outline.append(f"Criterion {each.name}, {how}: {some(each.demands)}" + f" ({each.text})" * bool(each.text))
    return {"agreed": content, "goal": contract.goal, "outline": outline, "protected": list(contract.protected)}
