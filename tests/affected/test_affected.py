"""`check --affected` fails whenever a full run would, and runs little else."""

import re

import pytest
from harness import BASELINE, CONFTEST, FEE_TESTS, FEES, findings, metrics

SHELF = "library/shelf.py"


def check(project):
    return project.gate("check", "--affected")


def failed(signal):
    return {subject.partition("::")[2] for metric, subject in findings(signal) if metric == "test_failed"}


def chosen(signal):
    affected = signal["tiers"]["unit"]["affected"]
    return affected["everything"] or {name.partition("::")[2] for name in affected["tests"]}


def prime(project, **files):
    for name, text in files.items():
        project.write(f"tests/{name}.py" if name.startswith("test_") else f"library/{name}.py", text)
    project.commit()
    assert not failed(check(project))


def test_only_the_tests_that_run_the_edited_function_are_chosen(gated):
    prime(gated)
    before = gated.read(BASELINE)
    gated.replace(SHELF, "sorted(self.titles)", "self.titles")
    signal = check(gated)
    assert chosen(signal) == failed(signal) == {"test_listing"}
    assert signal["tiers"]["unit"]["affected"]["tests"]["tests/test_shelf.py::test_listing"].endswith("Shelf.listing")
    assert signal["tiers"]["unit"]["tests"]["total"] == 31
    assert signal["partial"] and not signal["complete"] and gated.read(BASELINE) == before


def test_a_failure_is_not_carried_past_its_fix_nor_lost_before_it(gated):
    prime(gated)
    gated.break_the_cap()
    check(gated)
    gated.replace(SHELF, "self.titles = []", "self.titles = list()")
    assert failed(check(gated)) == {"test_fee_is_capped"}
    gated.git("checkout", FEES)
    assert check(gated)["decision"] == "PROCEED"


@pytest.mark.parametrize(
    ("path", "old", "new", "failing"),
    [
        (FEES, "GRACE_DAYS = 2", "GRACE_DAYS = 1", "test_grace[2]"),
        (FEES, "return json.loads(", "return {} and json.loads(", "test_loan_days[map-14]"),
        ("library/periods.json", "14", "15", "test_loan_days[map-14]"),
        ("tests/golden/listing.txt", "Emma", "Dune", "test_listing"),
        (CONFTEST, '"Ulysses"', '"Dune"', "test_titles_are_kept_once"),
        (FEE_TESTS, "late_fee(10) == 5", "late_fee(10) == 6", "test_fee_grows_daily"),
    ],
    ids=["constant", "cached function", "data behind a cache", "golden file", "fixture", "test"],
)
def test_an_edit_reaches_its_tests(gated, path, old, new, failing):
    prime(gated)
    gated.replace(path, old, new)
    assert failing in failed(check(gated))


RATE = "def rate():\n    return 1\n\n\n"
TWO_TESTS = (
    "from library.rates import *\n\n{}\n\ndef test_first({}):\n    {}\n\n\ndef test_second({}):\n    assert {} == 1\n"
)


@pytest.mark.parametrize(
    ("code", "shared", "fixture", "use"),
    [
        ("RATE = rate()", "", "", "RATE"),
        ("", "import pytest\nonce = pytest.fixture(scope='session', name='once')(lambda: rate())", "once", "once"),
        ("_kept = {}\ndef get():\n    if not _kept:\n        _kept[0] = rate()\n    return _kept[0]", "", "", "get()"),
        (
            "class Lazy:\n    _rate = None\n    def get(self):\n        if self._rate is None:\n"
            "            self._rate = rate()\n        return self._rate",
            "LAZY = Lazy()",
            "",
            "LAZY.get()",
        ),
        (
            "class Context:\n    rate: int | None\n    def __init__(self):\n        self.rate = None\n"
            "class Filler:\n    def get(self, context):\n        if context.rate is None:\n"
            "            context.rate = rate()\n        return context.rate",
            "CONTEXT = Context()",
            "",
            "Filler().get(CONTEXT)",
        ),
        (
            "",
            "import subprocess, sys\nCODE = 'from library.rates import rate; raise SystemExit(rate())'",
            "",
            "subprocess.run([sys.executable, '-c', CODE]).returncode",
        ),
    ],
    ids=["import", "session fixture", "global cache", "lazy attribute", "attribute of an argument", "subprocess"],
)
def test_a_result_that_an_earlier_test_computed_counts_for_the_later_one(gated, code, shared, fixture, use):
    prime(gated, rates=RATE + code + "\n", test_rates=TWO_TESTS.format(shared, fixture, use, fixture, use))
    gated.replace("library/rates.py", "return 1", "return 22")
    assert failed(check(gated)) == {"test_second"}


def test_a_file_that_appears_in_a_listed_folder_counts(gated):
    prime(gated, test_folder="import os\n\n\ndef test_count():\n    assert len(os.listdir('tests/golden')) == 1\n")
    gated.write("tests/golden/more.txt", "")
    assert failed(check(gated)) == {"test_count"}


def test_a_variable_that_a_test_read_counts(gated):
    prime(gated, test_mode="import os\n\n\ndef test_mode():\n    assert not os.environ.get('LIBRARY' + '_MODE')\n")
    gated.env["LIBRARY_MODE"] = "closed"
    assert failed(check(gated)) == {"test_mode"}


def test_prose_runs_nothing(gated):
    gated.write("README.md", "A library.\n")
    prime(gated)
    gated.append("README.md", "It lends.\n")
    assert chosen(check(gated)) == set()


def test_the_rules_against_gaming_apply(gated):
    prime(gated)
    gated.break_the_cap()
    gated.replace(FEE_TESTS, "late_fee(90) == 20", "late_fee(90) == 25")
    assert metrics(check(gated)) == {"expectation_changed"}


def test_a_partial_verdict_serves_neither_a_full_check_nor_ci(gated):
    prime(gated)
    assert check(gated)["cached"]
    assert not gated.gate("check")["cached"]
    gated.env["CI"] = "true"
    assert check(gated)["exit_code"] == 4


def test_filling_a_functions_own_keywords_is_no_cache(gated):
    code = (
        "def call(work, **options):\n    if 'n' not in options:\n        options['n'] = 1\n    return work()\n\n\n"
        "def one():\n    return 1\n"
    )
    prime(gated, rates=code, test_rates=TWO_TESTS.format("", "", "call(one)", "", "call(lambda: 1)"))
    gated.replace("library/rates.py", "return 1", "return 22")
    assert chosen(check(gated)) == {"test_first"}


def test_a_keeper_that_is_called_very_often_still_hands_on_its_last_result(gated):
    code = "class Table:\n    def get(self, n):\n        if self.rate is None:\n"
    code += "            self.rate = rate() if n else None\n"
    code += "        return self.rate\n\n    rate = None\n"
    often = "[TABLE.get(n > 30_000) for n in range(30_002)]"
    prime(gated, rates=RATE + code, test_rates=TWO_TESTS.format("TABLE = Table()", "", often, "", "TABLE.get(1)"))
    gated.replace("library/rates.py", "return 1", "return 22")
    assert failed(check(gated)) == {"test_second"}


def test_the_cases_of_a_function_that_was_not_chosen_are_not_even_made(gated):
    gated.append(
        CONFTEST, "\n\ndef pytest_generate_tests(metafunc):\n    print('making', metafunc.function.__name__)\n"
    )
    gated.replace("pyproject.toml", "[tool.pytest.ini_options]\n", '[tool.pytest.ini_options]\naddopts = "-s"\n')
    prime(gated)
    gated.replace(SHELF, "sorted(self.titles)", "list(sorted(self.titles))")
    assert chosen(check(gated)) == {"test_listing"}
    assert re.findall(r"making (\w+)", gated.read(".baseline/logs/unit-test.log")) == ["test_listing"]


def test_a_chosen_test_that_a_plugin_makes_under_another_name_is_still_run(gated):
    hook = (
        "def pytest_pycollect_makeitem(collector, name, obj):\n    if name == 'claim':\n"
        "        return pytest.Function.from_parent(collector, name='test_claimed', callobj=obj)\n"
    )
    gated.append(CONFTEST, f"\n\n{hook}")
    other = "def test_other():\n    assert rate()\n"
    prime(
        gated, rates=RATE, test_rates=f"from library.rates import rate\ndef claim():\n    assert rate() == 1\n{other}"
    )
    gated.replace("library/rates.py", "return 1", "return 22")
    assert failed(check(gated)) == {"test_claimed"}
