"""Reads the project for the hooks. A broken protocol or baseline must not hide whether the tree has changed."""

from __future__ import annotations

from typing import Any

from ...measure.tiers import environment_of
from ...model.errors import GateError
from ...store import local
from ..binding.scanning import inside, scan
from ..project import Project


def survey(root: str) -> dict[str, Any]:
    project, baseline = Project.at(root), None
    local.folder(root)  # before the scan, since making it touches the root
    problem = project.tolerate_broken_protocol()
    try:
        baseline = _summary(project)
    except GateError as error:
        problem = problem or str(error)
    tree, repository = scan(project), project.repository
    reference, stamps = repository.reference(), inside(tree)
    history = (tree.listing.state or {}).keys() - tree.files.keys()
    return {
        "root": root,
        "tree": tree.id,
        "files": stamps and {path: stamp for path, stamp in stamps.items() if path not in history},
        "history": stamps and {path: stamp for path, stamp in stamps.items() if path in history},
        "revision": repository.revision(),
        "reference": reference.revision if reference else None,
        "on_default_branch": reference.on_default_branch if reference else True,
        "advising": project.protocol.policy.mode == "advise",
        "baseline": baseline,
        "problem": problem,
    }


def _summary(project: Project) -> dict[str, Any]:
    baseline, tests = project.baseline, 0
    known: set[str] = set()
    for name, tier in project.protocol.tiers.items():
        if nearest := baseline.nearest(name, environment_of(tier)):
            tests += nearest[1].counts.total if nearest[1].counts else 0
            known.update(function for function, _ in nearest[1].known_failures())
    return {"id": baseline.id, "tests": tests, "known_failures": sorted(known)}
