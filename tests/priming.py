"""A project on which `check --affected` has run once, so that the next run chooses."""

from harness import findings

RATES, RATE = "library/rates.py", "def rate():\n    return 1\n\n\n"


def prime(project, files):
    for path, text in files.items():
        project.write(path, text)
    project.commit()
    assert not failed(project)


def failed(project):
    signal = project.gate("check", "--affected")
    return {subject.rpartition("::")[2] for metric, subject in findings(signal) if metric == "test_failed"}


def two_tests(first, second):
    return f"from library.rates import *\n\ndef test_first():\n    {first}\n\ndef test_second():\n    assert {second}\n"
