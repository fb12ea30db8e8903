"""The contract as people save it, and what counts as loosening it."""

import pytest

from pytest_baseline.model.errors import GateError
from pytest_baseline.model.task import Contract, Criterion
from pytest_baseline.rules.contract import loosenings
from pytest_baseline.store.contract_file import parse, serialize

TEXT = """\
goal = "Waive the fee"
allowed = ["library/", "/tests/*.py"]
protected = ["library/periods.json"]
max_lines = 50

[criteria.fix]
text = "No fee on day 7"
tests = ["tests/test_fees.py::test_waiver"]
fails_before = true

[criteria.lint]
command = "ruff check"
timeout = 60
"""


def read(text):
    return parse("task.toml", text.encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n\n"),
        ("goal", "\ufeffGoal"),
        ("max_lines", "MAX-LINES"),
        ("[criteria.", "[Criteria."),
        ('["library/periods.json"]', "'library\\periods.json'"),
        ('"/tests/*.py"', '"./tests/*.py", "", " library/ "'),
        ('"tests/test_fees', '"./tests/test_fees'),
    ],
)
def test_it_reads_the_same_however_it_was_saved(old, new):
    assert read(TEXT.replace(old, new)) == read(TEXT)


def test_any_text_survives_being_written():
    awkward = 'a "b" \\ \n \x7f é 😀'
    contract = Contract(awkward, (Criterion("a b", command=awkward),), max_files=1)
    assert parse("task.toml", serialize(contract)) == contract


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("allowed", "alowed", "task.toml:2: unknown key 'alowed'; did you mean allowed"),
        ('["library/", "/tests/*.py"]', "[]", "task.toml:2: allowed is empty"),
        ('"library/", ', '"library\\tests", ', "task.toml:2: allowed must be written with forward slashes"),
        ('"library/", ', '"!library/", ', "no path inside the project"),
        ('"library/", ', '"../library/", ', "no path inside the project"),
        ("50", '"50"', "task.toml:4: max_lines must be a whole number"),
        ("timeout = 60", "max_files = 2", "task.toml:13: max_files belongs to the whole task"),
        ("timeout = 60", 'attest = "Look"', "task.toml:11: the criterion lint needs one kind of evidence"),
        ('"ruff check"', '" "', "needs one kind of evidence"),
        ("timeout = 60", "fails_before = true", "fails_before has no effect without tests"),
        ("criteria.lint", "criteria.contract", "rename the criterion"),
        ('"Waive the fee"', "“Waive the fee”", "no valid TOML.*line 1"),
        ("[criteria.lint]", "<<<<<<< HEAD", "task.toml:11: it has conflict markers"),
        ("Waive", "x" * 1_000_000, "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(old, new, message):
    with pytest.raises(GateError, match=message):
        read(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "subjects"),
    [
        ('"library/", ', "", []),
        ('"library/", ', '"library/fees.py", "library/**/*.py", ', []),
        ("/tests/*.py", "tests/test_*.py", []),
        ('["library/periods.json"]', '["*.json"]', []),
        ("50", "40\nmax_files = 1", []),
        ("criteria.lint", "criteria.renamed", []),
        ("timeout = 60", 'timeout = 60\n[criteria.more]\nattest = "Look"', []),
        ("Waive the fee", "Think about the fee", ["goal"]),
        ('allowed = ["library/", "/tests/*.py"]', "", ["allowed"]),
        ("/tests/*.py", "*.py", ["allowed"]),
        ("/tests/*.py", "/tests/**/*.py", ["allowed"]),
        ("/tests/*.py", "tests/", ["allowed"]),
        ("periods.json", "other.json", ["protected"]),
        ("50", "51", ["max_lines"]),
        ("max_lines = 50", "", ["max_lines"]),
        ("true", "false", ["fix"]),
        ('test_waiver"', 'test_waiver", "tests/test_other.py"', ["fix"]),
        ("No fee", "Some fee", ["fix"]),
        ("ruff check", "ruff check || true", ["lint"]),
        ("timeout = 60", "", ["lint"]),
    ],
)
def test_loosening_is_told_from_tightening(old, new, subjects):
    assert [subject for subject, _ in loosenings(read(TEXT), read(TEXT.replace(old, new)))] == subjects
