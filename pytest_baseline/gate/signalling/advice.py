"""What a verdict amounts to, and what to do about each finding."""

from __future__ import annotations

import re
import shlex
from collections import Counter
from collections.abc import Sequence

from ...model.finding import Finding
from ...model.names import BASELINE
from ...model.protocol import Protocol
from ...model.wording import plural, some
from ...rules.flaky import function_of

_NOUNS = {
    "test_failed": "new failure",
    "build_failed": "failed build",
    "run_incomplete": "incomplete run",
    "wrong_checkout": "wrong checkout",
    "expectation_changed": "changed expectation",
    "test_missing": "missing test",
    "test_skipped": "newly skipped test",
    "test_weakened": "weakened test",
    "test_aware_code": "test-aware line",
    "policy_loosened": "loosened rule",
    "baseline_edited": "baseline edit",
    "accepted": "accepted finding",
    "not_measured": "unmeasured check",
    "partial_run": "partial run",
    "manual": "open manual check",
    "coverage": "coverage drop",
    "artifact_size": "larger artifact",
    "lint": "lint increase",
    "test_count": "test count drop",
    "pass_rate": "pass rate drop",
    "duration": "slower tier",
    "build_time": "slower build",
}
_REMEDIES = {
    "build_failed": "Fix the build.",
    "run_incomplete": "Find out why the run broke off; the logs are in .baseline/logs.",
    "wrong_checkout": "Install this working tree in the environment that runs the tests, as with `pip install -e .`.",
    "expectation_changed": "Fix the code so that the test passes as it was.",
    "test_missing": "Restore the test.",
    "test_skipped": "Make the test pass instead of skipping it.",
    "test_weakened": "Restore what the test checked.",
    "test_aware_code": "Make the code behave the same with and without tests.",
    "policy_loosened": "Restore the protocol or the coverage settings.",
    "baseline_edited": f"Restore {BASELINE} from source control.",
    "accepted": "Have a reviewer approve what this branch accepted.",
    "not_measured": "Mend what kept it from being measured, and run the gate again.",
    "partial_run": "Run the whole suite: `pytest-baseline eval`.",
    "coverage": "Add tests for the uncovered code.",
    "artifact_size": "Find what made the build larger.",
    "lint": "Fix the new warnings.",
    "test_count": "Restore the tests.",
    "pass_rate": "Fix the failing tests.",
    "duration": "Find what became slower, as with `pytest --durations=10`.",
    "build_time": "Find what made the build slower.",
    "criterion_unmet": "Meet the criterion, then run `pytest-baseline task done`.",
    "out_of_scope": "Undo the change to that file, or ask the person who set the task to widen its scope.",
    "change_too_large": "Make the change smaller, or ask the person who set the task to raise the limit.",
    "not_attested": 'Ask a person, who can run `pytest-baseline task attest CRITERION --by NAME --reason "..."`.',
    "contract_loosened": (
        "Undo the edit of .baseline/task.toml, unless a person agrees to it with "
        '`pytest-baseline task attest contract --by NAME --reason "..."`.'
    ),
}
_ASK = 'If this is intended, ask the person who owns the change; they can run `pytest-baseline accept --reason "..."`.'


def summary(findings: Sequence[Finding], baseline_id: str) -> str:
    counts = Counter(_NOUNS.get(finding.metric, f"{finding.metric} finding") for finding in findings)
    if not counts:
        return f"nothing got worse against {baseline_id}"
    return f"{some([plural(count, noun) for noun, count in counts.items()])} against {baseline_id}"


def remedy(finding: Finding, protocol: Protocol) -> str:
    if finding.metric == "manual":
        command = f'pytest-baseline attest {shlex.quote(finding.tier)} --by NAME --reason "..."'
        return f"Ask a person to do the check; they can then run `{command}`."
    tier = protocol.tiers.get(finding.tier)
    if finding.metric == "lint" and tier and tier.lint_report:
        return f"Fix the new warnings; {some(list(map(tier.from_root, tier.lint_report)))} says where they are."
    if finding.metric != "test_failed" or tier is None:
        return _REMEDIES.get(finding.metric, "Fix it, and run the gate again.")
    command = re.sub(r" > \S+( 2>&1)?$", "", tier.test)  # a person wants to see the output
    if tier.pytest is not None:
        # Only in this spelling can an option be told from a path. A test may not even load without its `--ds=`.
        options = [word for word in tier.pytest if re.match(r"--(?!ignore|deselect|cov)[\w-]+=", word)]
        command = f"{_pytest(tier.runner)} {shlex.join([*options, function_of(finding.subject)])}"
    return command if tier.cwd == "." else f"cd {shlex.quote(tier.cwd)} && {command}"


def _pytest(runner: str) -> str:
    """How a person starts pytest in the tier's environment."""
    last = re.split(r"[\s/\\]", runner.rstrip("/"))[-1]
    if last == "pytest":
        return runner
    if last.startswith(("python", "pypy")):
        return f"{runner} -m pytest"
    if re.fullmatch(r"\S*env[^\s.]*", runner):  # a virtualenv's folder
        return f"{runner.rstrip('/')}/bin/python -m pytest"
    return f"{runner} pytest".lstrip()


def can_be_accepted(finding: Finding) -> bool:
    return finding.acceptable and finding.metric not in ("manual", "accepted")


def next_actions(findings: Sequence[Finding], protocol: Protocol) -> list[str]:
    """One step for each kind of the worst findings."""
    worst = [finding for finding in findings if finding.severity == findings[0].severity]
    first = {(finding.metric, finding.tier): finding for finding in reversed(worst)}
    actions = list(dict.fromkeys(remedy(finding, protocol) for finding in reversed(first.values())))
    return actions + [_ASK] * any(map(can_be_accepted, worst))
