"""A tier's figures as the signal gives them."""

from __future__ import annotations

from typing import Any

from ...model.baseline import Marks
from ...model.situation import TierView


def of_tier(view: TierView) -> dict[str, Any]:
    run = view.run
    now = Marks(run.results.counts if run.results else None, run.duration, "", run.coverage, None, run.build, run.lint)
    baseline = of_marks(view.marks) if view.environment else None
    return {**of_marks(now), "environment": run.environment, "baseline": baseline}


def of_marks(marks: Marks) -> dict[str, Any]:
    counts, coverage, build, lint = marks.counts, marks.coverage, marks.build, marks.lint
    return {
        "tests": counts and {"total": counts.total, **counts._asdict()},
        "duration": marks.duration and round(marks.duration, 3),
        "coverage": coverage and {key: value for key, value in coverage._asdict().items() if key != "pragma_lines"},
        "build": build
        and {
            "seconds": round(build.seconds, 3),
            "files": build.files,
            "size": build.size,
            "critical": {name: size._asdict() for name, size in build.critical.items()},
        },
        "lint": None if lint is None else {"total": sum(lint.values()), "by_rule": dict(lint)},
    }
