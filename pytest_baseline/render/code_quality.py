"""Findings as a GitLab Code Quality report."""

from __future__ import annotations

import json

from ..gate.signals import Signal
from ..model.names import BASELINE
from .terminal import inert
from .workflow_commands import sentence


def code_quality(signal: Signal) -> str:
    issues = [
        {
            "description": sentence(row),
            "check_name": row["metric"],
            "fingerprint": row["id"] + row["evidence"],
            "severity": "blocker" if row["severity"] == "STOP" else "major",
            # GitLab needs a place for every finding.
            "location": {"path": inert(row["file"]) or BASELINE, "lines": {"begin": row["line"] or 1}},
        }
        for row in signal["violations"]
    ]
    return json.dumps(issues, indent=2) + "\n"
