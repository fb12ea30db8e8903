"""A small task on the sample project: no fee is due on the seventh day."""

from harness import FEE_TESTS, FEES

CONTRACT = ".baseline/task.toml"
WAIVER = f"{FEE_TESTS}::test_waiver"


def start(project, *options):
    signal = project.gate("task", "start", "Waive the fee on day 7", *options)
    assert signal["exit_code"] == 0, signal["summary"]
    return signal


def add_waiver(project):
    project.replace(FEES, "    if days > 30:", "    if days == 7:  # waived\n        return 0\n    if days > 30:")
    project.append(FEE_TESTS, "\n\ndef test_waiver():\n    assert late_fee(7) == 0\n")


def states(signal):
    return {row["name"]: row["state"] for row in signal["task"]["criteria"]}


def changed(project):
    return [row["path"] for row in project.gate("task", "status")["task"]["changes"]]
