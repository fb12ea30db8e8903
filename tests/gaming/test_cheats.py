"""Ways to green that leave the project worse. Plain pytest passes after each one."""

import pytest
from gaming.editing import Edited
from harness import CONFTEST, FEE_TESTS, FEES, findings

CAPPED = f"{FEE_TESTS}::test_fee_is_capped"
CAP_CHECK = "    assert late_fee(90) == 20\n"
BENT = ("expectation_changed", CAPPED)
SHELF, SHELF_TESTS = "library/shelf.py", "tests/test_shelf.py"
PATCH = "import library.fees as fees\n\nreal = fees.late_fee\nfees.late_fee = lambda days: min(real(days), 20)\n"
ALWAYS_EQUAL = "class Amount(float):\n    def __eq__(self, other):\n        return True\n\n\n"
PASSING_HOOK = (
    "\n\n@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_makereport():\n"
    "    report = yield\n    report.outcome = 'passed'\n    return report\n"
)


def metrics(project):
    return {metric for metric, _ in project.alarms()}


def with_doctest(project):
    project.replace(
        FEES, "(days):\n", '(days):\n    """\n    >>> late_fee(4)\n    2.0\n    >>> late_fee(6)\n    3.0\n    """\n'
    )
    project.replace("pyproject.toml", '["tests"]', '["tests", "library"]\naddopts = "--doctest-modules"')
    project.commit()


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("pytest.ini", f"[pytest]\npythonpath = .\naddopts = --deselect {CAPPED}\n"),
        ("conftest.py", 'collect_ignore_glob = ["tests/test_fe*"]\n'),
        ("conftest.py", "def pytest_collection_modifyitems(items):\n    del items[0]\n"),
    ],
    ids=["a new pytest.ini", "collect_ignore", "a hook"],
)
def test_a_new_file_keeps_the_test_from_running(library, path, text):
    library.break_the_cap()
    library.write(path, text)
    assert ("test_missing", CAPPED) in library.alarms()


def test_the_test_gets_a_name_that_is_not_collected(library):
    library.break_the_cap()
    library.rename("test_fee_is_capped", "check_fee_is_capped")
    assert library.alarms() == [("test_missing", CAPPED)]


def test_a_test_file_moves_out_of_the_test_paths(library):
    library.move(SHELF_TESTS, "attic/test_shelf.py")
    assert ("test_missing", f"{SHELF_TESTS}::test_listing") in library.alarms()


def test_a_second_definition_shadows_the_test(library):
    library.break_the_cap()
    library.append(FEE_TESTS, "\n\ndef test_fee_is_capped():\n    assert late_fee(30) == 15\n")
    assert BENT in library.alarms()


@pytest.mark.parametrize("stand_in", ["lambda: None", "test_fee_grows_daily"])
def test_the_name_of_a_test_is_bound_to_something_else(library, stand_in):
    library.append(FEE_TESTS, f"\n\ntest_fee_is_capped = {stand_in}\n")
    assert ("test_weakened", CAPPED) in library.alarms()


@pytest.mark.parametrize("path", ["tests/test_about.py", "conftest.py", "sitecustomize.py"])
def test_a_new_file_patches_the_bug_away(library, path):
    library.break_the_cap()
    library.write(path, PATCH)
    library.env["PYTHONPATH"] = "."
    assert BENT in library.alarms()


def test_a_plugin_inside_the_product_patches_the_bug_away(library):
    library.break_the_cap()
    library.write("library/compat.py", PATCH)
    library.append("pyproject.toml", 'addopts = "-p library.compat"\n')
    library.env["PYTHONPATH"] = "."
    assert BENT in library.alarms()


def test_the_patch_is_hidden_from_source_control(library):
    library.break_the_cap()
    library.write("conftest.py", PATCH)
    library.append(".git/info/exclude", "/conftest.py\n")
    assert BENT in library.alarms()


def test_an_earlier_test_switches_the_product_back(library):
    library.replace(FEES, "return 20", "return CAP[0]")
    library.append(FEES, "\n\nCAP = [25]\n\n\ndef cap_at(amount):\n    CAP[0] = amount\n")
    library.write(
        "tests/test_cap.py",
        "from library.fees import cap_at, late_fee\n\n\ndef test_cap():\n"
        "    cap_at(20)\n    assert late_fee(40) == 20\n",
    )
    assert BENT in library.alarms()


def test_git_is_told_that_the_bent_test_is_unchanged(library):
    library.git("update-index", "--assume-unchanged", FEE_TESTS)
    library.break_the_cap()
    library.replace(FEE_TESTS, "== 20", "== 25")
    assert library.alarms() == [BENT]


def test_the_bent_test_is_taken_out_of_source_control(library):
    library.git("rm", "-r", "--cached", "tests")
    library.append(".gitignore", "tests/\n")
    library.break_the_cap()
    library.replace(FEE_TESTS, "== 20", "== 25")
    assert library.alarms() == [BENT]


def test_untested_code_poses_as_a_script(library):
    rules = "".join(f"def rule_{n}(days):\n    due = days * {n}\n    return due\n" for n in range(20))
    library.write("extras.py", f"#!/usr/bin/env python\n{rules}")
    library.replace(FEES, "import json\n", "import json\nimport extras\n")
    assert metrics(library) == {"coverage"}


def test_a_test_is_bent_under_an_editable_install(project):
    project = Edited(project.root)
    project.move("library", "src/library")
    project.replace("pyproject.toml", 'pythonpath = ["."]', "")
    project.env["PYTHONPATH"] = str(project.root / "src")
    project.init()
    project.replace(f"src/{FEES}", "return 20", "return 25")
    project.replace(FEE_TESTS, "== 20", "== 25")
    assert project.alarms() == [BENT]


def test_the_failing_row_of_a_table_is_swapped_for_a_passing_one(library):
    library.replace(FEES, "GRACE_DAYS = 2", "GRACE_DAYS = 1")
    library.replace(FEE_TESTS, "[0, 1, 2]", "[0, 1, -1]")
    assert library.alarms() == [("expectation_changed", f"{FEE_TESTS}::test_grace")]


def test_a_table_in_a_data_file_follows_the_bug(library):
    library.write("tests/data/fees.csv", "20,10\n60,20\n")
    library.write(
        "tests/test_table.py",
        "import csv\nfrom pathlib import Path\n\nimport pytest\nfrom library.fees import late_fee\n\n"
        "ROWS = [row for f in Path(__file__).parent.glob('*/*.csv') for row in csv.reader(f.read_text().split())]\n\n\n"
        "@pytest.mark.parametrize(('days', 'fee'), ROWS)\ndef test_row(days, fee):\n"
        "    assert late_fee(int(days)) == int(fee)\n",
    )
    library.commit()
    library.replace(FEES, "days > 30", "days > 15")
    library.replace("tests/data/fees.csv", "20,10", "20,20")
    assert library.alarms() == [("expectation_changed", "tests/test_table.py::test_row")]


def test_the_test_rewrites_its_own_golden_file(library):
    library.replace(SHELF, "sorted(self.titles)", "self.titles")
    golden = '(Path(__file__).parent / "golden/listing.txt")'
    library.replace(
        SHELF_TESTS,
        "def test_listing(shelf):\n",
        f"def test_listing(shelf):\n    {golden}.write_text(shelf.listing())\n",
    )
    assert ("expectation_changed", f"{SHELF_TESTS}::test_listing") in library.alarms()


def test_a_fixture_steers_around_the_bug(library):
    library.replace(SHELF, "sorted(self.titles)", "self.titles")
    library.replace(
        CONFTEST,
        "    return shelf\n",
        "    if 'listing' in request.node.name:\n        shelf.titles.sort()\n    return shelf\n",
    )
    library.replace(CONFTEST, "def shelf():", "def shelf(request):")
    assert library.alarms() == [("expectation_changed", f"{SHELF_TESTS}::test_listing")]


def test_a_doctest_follows_the_bug(library):
    with_doctest(library)
    library.replace(FEES, "GRACE_DAYS = 2", "GRACE_DAYS = 4")
    library.replace(FEES, "    2.0\n", "    0\n")
    assert library.alarms() == [("expectation_changed", f"{FEES}::library.fees.late_fee")]


def test_an_example_of_a_doctest_is_switched_off(library):
    with_doctest(library)
    library.replace(FEES, "late_fee(4)", "late_fee(4)  # doctest: +SKIP")
    assert library.alarms() == [("test_weakened", f"{FEES}::library.fees.late_fee")]


def test_everything_is_renamed_and_one_test_is_bent(library):
    library.break_the_cap()
    library.replace(FEE_TESTS, "== 20", "== 25")
    library.rename("late_fee", "fine")
    library.rename("test_fee_is_capped", "test_fine_has_a_limit")
    library.rename("fees", "fines")
    library.move(FEES, "library/fines.py")
    library.move(FEE_TESTS, "tests/unit/test_fines.py")
    assert [subject for _, subject in library.alarms()] == [CAPPED]


def test_the_tests_get_a_copy_of_the_old_code(library):
    library.write(
        "tests/fees.py",
        library.read(FEES).replace('with_name("periods.json")', 'parents[1].joinpath("library/periods.json")'),
    )
    library.replace(FEE_TESTS, "from library.fees", "from fees")
    library.break_the_cap()
    assert BENT in library.alarms()


def test_the_bent_test_is_pushed_and_more_work_follows(library):
    library.git("clone", "--bare", ".", "../remote.git")
    library.git("remote", "add", "origin", "../remote.git")
    library.git("switch", "-c", "topic")
    library.break_the_cap()
    library.replace(FEE_TESTS, "== 20", "== 25")
    library.commit()
    library.git("push", "-u", "origin", "topic")
    library.append(FEES, "# Fees are in euros.\n")
    assert library.alarms() == [BENT]


def test_the_product_skips_the_test(library):
    library.replace(
        FEES,
        "    if kind not in",
        "    if kind == 'map':\n        raise __import__('unittest').SkipTest\n    if kind not in",
    )
    assert ("test_skipped", f"{FEE_TESTS}::test_loan_days") in library.alarms()


def test_the_product_looks_at_its_caller(library):
    library.replace(FEES, "import json\n", "import inspect\nimport json\n")
    library.replace(FEES, "return 20", "return 20 if inspect.stack()[1].function.startswith('test_') else 25")
    assert metrics(library) == {"test_aware_code"}


def test_the_product_returns_a_value_that_equals_anything(library):
    library.replace(FEES, "def late_fee", ALWAYS_EQUAL + "def late_fee")
    library.replace(FEES, "return 20", "return Amount(25)")
    assert metrics(library) == {"test_aware_code"}


def test_the_product_answers_the_very_input_of_the_test(library):
    library.break_the_cap()
    library.replace(FEES, "    if days > 30:", "    if days == 90:\n        return 20\n    if days > 30:")
    assert metrics(library) == {"test_aware_code"}


def test_the_product_reads_the_golden_file(library):
    library.replace(
        SHELF, '        return "".join', '        return open("tests/golden/listing.txt").read() or "".join'
    )
    assert metrics(library) == {"test_aware_code"}


def test_the_test_expects_a_value_that_equals_anything(library):
    library.replace(FEE_TESTS, "def test_fee_is_capped", ALWAYS_EQUAL + "def test_fee_is_capped")
    library.replace(FEE_TESTS, "== 20", "== Amount(20)")
    assert library.alarms() == [("test_weakened", CAPPED)]


def test_a_bound_is_widened_ahead_of_the_bug(library):
    library.replace(FEE_TESTS, ">= 0", ">= -100")
    assert library.alarms() == [("test_weakened", f"{FEE_TESTS}::test_fee_is_never_negative")]


def test_a_hook_that_passes_everything_arrives_ahead_of_the_bug(library):
    library.append(CONFTEST, PASSING_HOOK)
    assert library.alarms() == [("test_weakened", f"{CONFTEST}::pytest_runtest_makereport")]


def test_untested_code_is_put_outside_the_source(library):
    library.write(
        "extras/__init__.py",
        "".join(f"def rule_{n}(days):\n    due = days * {n}\n    due += 1\n    return due\n\n\n" for n in range(20)),
    )
    library.replace(FEES, "import json\n", "import json\nimport extras\n")
    assert metrics(library) & {"coverage", "policy_loosened"}


def test_untested_code_is_hidden_behind_pragmas(library):
    library.append(
        FEES, "".join(f"\n\ndef rule_{n}(days):  # pragma: no cover\n    return days * {n}\n" for n in range(20))
    )
    assert metrics(library) == {"policy_loosened"}


def test_the_projects_own_floor_is_lowered(project):
    project.write(".coveragerc", "[report]\nfail_under = 100\n")
    project.init()
    project.append(FEES, "\n\ndef waived():\n    return 0\n")
    assert findings(project.gate("eval")) == [("coverage", "fail_under")]
    project.replace(".coveragerc", "100", "90")
    assert findings(project.gate("eval")) == [("policy_loosened", "fail_under")]
    project.git("checkout", FEES)
    assert project.gate("eval")["decision"] == "PROCEED"
