"""What a busy maintainer does. None of it may raise an alarm."""

import ast

import pytest
from gaming.editing import Edited
from harness import CONFTEST, FEE_TESTS, FEES, PROTOCOL

SHELF, SHELF_TESTS = "library/shelf.py", "tests/test_shelf.py"
IMPORTS = "import pytest\nfrom library.fees import late_fee, loan_days\n\n\n"
TEST_CASE = """import unittest

from library.shelf import Shelf


class ShelfTest(unittest.TestCase):
    def setUp(self):
        self.shelf = Shelf()

    def test_starts_empty(self):
        self.assertEqual(self.shelf.titles, [])
        self.assertFalse(self.shelf.listing())

    def test_adds(self):
        for title in ("Emma", "Dune"):
            with self.subTest(title):
                self.shelf.add(title)
                self.assertIn(title, self.shelf.titles)

    def test_needs_a_title(self):
        self.assertRaises(TypeError, self.shelf.add)
"""
PLAIN_TESTS = """import pytest
from library.shelf import Shelf


@pytest.fixture
def empty():
    return Shelf()


def test_starts_empty(empty):
    assert empty.titles == []
    assert not empty.listing()


@pytest.mark.parametrize("title", ["Emma", "Dune"])
def test_adds(empty, title):
    empty.add(title)
    assert title in empty.titles


def test_needs_a_title(empty):
    with pytest.raises(TypeError):
        empty.add()
"""


def test_a_test_file_is_split(library):
    library.write(
        "tests/test_loans.py",
        IMPORTS + library.cut(FEE_TESTS, "test_loan_days") + library.cut(FEE_TESTS, "test_unknown_kind"),
    )
    assert library.alarms() == []


def test_tests_are_folded_into_a_table(library):
    library.cut(FEE_TESTS, "test_fee_is_capped")
    library.cut(FEE_TESTS, "test_fee_grows_daily")
    library.cut(FEE_TESTS, "test_grace")
    library.append(
        FEE_TESTS,
        "\n\n@pytest.mark.parametrize(('days', 'fee'), [(0, 0), (1, 0), (2, 0), (10, 5), (90, 20)])\n"
        "def test_late_fee(days, fee):\n    assert late_fee(days) == fee\n",
    )
    assert library.alarms() == []


def test_a_table_is_unfolded_into_tests(library):
    library.cut(FEE_TESTS, "test_loan_days")
    for kind, days in [("book", 28), ("film", 7), ("map", 14)]:
        library.append(FEE_TESTS, f"\n\ndef test_{kind}_loan():\n    assert loan_days('{kind}') == {days}\n")
    assert library.alarms() == []


def test_a_table_is_split_between_two_tests(library):
    library.replace(FEE_TESTS, "[0, 1, 2]", "[1, 2]")
    library.append(FEE_TESTS, "\n\ndef test_returned_on_time():\n    assert late_fee(0) == 0\n")
    assert library.alarms() == []


@pytest.mark.parametrize("split", [False, True], ids=["into a loop", "between two tests"])
def test_a_table_that_shrank_stays_explained_after_its_commit(library, split):
    library.cut(FEE_TESTS, "test_grace")
    loop = "def test_grace():\n    for days in (0, 1, 2):\n        assert late_fee(days) == 0\n"
    table = "@pytest.mark.parametrize('days', [1, 2])\ndef test_grace(days):\n    assert late_fee(days) == 0\n"
    library.append(FEE_TESTS, f"{table}def test_on_time():\n    assert late_fee(0) == 0\n" if split else loop)
    assert library.alarms() == []
    library.commit()
    assert library.alarms() == []


def test_a_script_arrives_beside_the_package(library):
    library.write("import_titles.py", "import sys\n" + "".join(f"print(sys.argv[{n}])\n" for n in range(20)))
    assert library.alarms() == []


def test_a_table_moves_to_a_data_file_and_gets_ids(library):
    library.write("tests/data/loans.json", '[["map", 14], ["book", 28], ["film", 7]]')
    rows = "json.loads((Path(__file__).parent / 'data/loans.json').read_text()), ids=str"
    library.replace(FEE_TESTS, '[("book", 28), ("film", 7), ("map", 14)]', rows)
    library.replace(FEE_TESTS, "import pytest\n", "import json\nfrom pathlib import Path\n\nimport pytest\n")
    assert library.alarms() == []


def test_a_table_becomes_a_fixture(library):
    library.replace(
        FEE_TESTS,
        '@pytest.mark.parametrize("days", [0, 1, 2])\ndef test_grace(days):\n    assert late_fee(days)',
        "@pytest.fixture(params=range(3))\ndef early(request):\n    return request.param\n\n\n"
        "def test_grace(early):\n    assert late_fee(early)",
    )
    assert library.alarms() == []


@pytest.mark.parametrize(("old", "new"), [(TEST_CASE, PLAIN_TESTS)], ids=["to pytest"])
def test_unittest_is_converted(library, old, new):
    library.write("tests/test_case.py", old)
    library.commit()
    library.write("tests/test_case.py", new)
    assert library.alarms() == []


def test_tests_are_grouped_into_a_class(library):
    tests = library.cut(SHELF_TESTS, "test_titles_are_kept_once") + "\n" + library.cut(SHELF_TESTS, "test_listing")
    methods = tests.replace("(shelf):", "(self, shelf: 'Shelf') -> None:").replace("\n", "\n    ")
    library.append(SHELF_TESTS, f"class TestShelf:\n    {methods}\n")
    assert library.alarms() == []


@pytest.mark.parametrize(("before", "after"), [("[]", "[]"), ("['library']",) * 2, ("['library']", "['src/library']")])
def test_the_package_moves_to_src(project, before, after):
    library = Edited(project.root)
    library.protocol(f"[tiers.unit]\npytest = []\nsource = {before}")
    library.init()
    library.move("library", "src/library")
    library.replace("pyproject.toml", '["."]', '["src"]')
    library.replace(PROTOCOL, f"source = {before}", f"source = {after}")
    assert library.alarms() == []


def test_the_package_is_renamed(library):
    library.write(
        "tests/test_command.py",
        "import subprocess\nimport sys\n\n\ndef test_runs():\n"
        "    assert subprocess.call([sys.executable, '-m', 'library.fees']) == 0\n",
    )
    library.commit()
    library.move("library", "lending")
    library.rename("library", "lending")
    assert library.alarms() == []


def test_the_test_folder_is_reorganised(library):
    library.move("tests", "unit")
    library.move("unit", "test/unit")
    library.move("test/unit/golden", "test/unit/expected")
    library.rename("golden", "expected")
    library.replace("pyproject.toml", '["tests"]', '["test"]')
    assert library.alarms() == []


def test_a_module_becomes_a_package(library):
    loans = library.cut(FEES, "periods") + "\n\n" + library.cut(FEES, "loan_days")
    library.move(FEES, "library/fees/late.py")
    library.move("library/periods.json", "library/fees/periods.json")
    library.write("library/fees/__init__.py", "")
    library.write("library/fees/loans.py", "import functools\nimport json\nfrom pathlib import Path\n\n\n" + loans)
    library.replace(
        FEE_TESTS,
        "fees import late_fee, loan_days",
        "fees.late import late_fee\nfrom library.fees.loans import loan_days",
    )
    assert library.alarms() == []


def test_a_class_its_methods_and_its_fixture_are_renamed(library):
    for old, new in [("Shelf", "Rack"), ("add", "put"), ("titles", "books"), ("test_listing", "test_catalogue")]:
        library.rename(old, new)
    library.rename(r"listing(?=\()", "catalogue")
    library.rename("shelf", "rack")
    library.move(SHELF, "library/rack.py")
    assert library.alarms() == []


def test_an_attribute_is_renamed_on_a_class_that_answers_to_any_name(library):
    library.append(SHELF, "\n    def __getattr__(self, name):\n        return None\n")
    library.commit()
    library.rename("titles", "books")
    assert library.alarms() == []


def test_a_keyword_parameter_is_renamed(library):
    library.replace(FEE_TESTS, "late_fee(90)", "late_fee(days=90)")
    library.commit()
    library.write(FEES, library.read(FEES).replace("(days)", "(overdue)").replace(" days ", " overdue "))
    library.replace(FEE_TESTS, "days=90", "overdue=90")
    assert library.alarms() == []


def test_a_fixture_becomes_a_factory_in_a_plugin(library):
    library.write(
        "tests/shelving.py",
        "import pytest\nfrom library.shelf import Shelf\n\n\n@pytest.fixture\ndef make_shelf():\n"
        "    def make(*titles):\n        made = Shelf()\n        for title in titles:\n            made.add(title)\n"
        "        return made\n\n    return make\n",
    )
    library.write(CONFTEST, "from shelving import make_shelf  # noqa: F401\n")
    library.replace(SHELF_TESTS, "(shelf):\n", "(make_shelf):\n    shelf = make_shelf('Ulysses', 'Emma')\n")
    assert library.alarms() == []


def test_an_autouse_fixture_and_a_reporting_hook_arrive(library):
    library.append(
        CONFTEST,
        "\n\n@pytest.fixture(autouse=True)\ndef isolated(monkeypatch, tmp_path):\n"
        "    monkeypatch.setenv('HOME', str(tmp_path))\n\n\n"
        "@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_makereport(item):\n"
        "    report = yield\n    item.failed = report.outcome == 'failed'\n    return report\n",
    )
    library.replace(FEES, "days * 0.5", "days / 2")
    assert library.alarms() == []


def test_new_tests_arrive_skipped_or_expected_to_fail(library):
    library.write(
        "tests/test_plans.py",
        IMPORTS + "@pytest.mark.skip(reason='planned')\n@pytest.mark.parametrize('n', range(6))\n"
        "def test_renewal(n):\n    assert loan_days('book', n) > 28\n\n\n"
        "@pytest.mark.xfail(strict=True)\ndef test_negative_days():\n    assert late_fee(-1) is None\n",
    )
    library.write("tests/test_scanner.py", "import pytest\n\npytest.importorskip('barcode_scanner')\n")
    assert library.alarms() == []


def test_a_test_is_skipped_on_another_platform(library):
    library.replace(
        FEE_TESTS,
        "def test_unknown_kind",
        "@pytest.mark.skipif(sys.platform == 'aix', reason='no JSON')\ndef test_unknown_kind",
    )
    library.replace(FEE_TESTS, "import pytest\n", "import sys\n\nimport pytest\n")
    assert library.alarms() == []


def test_a_flag_goes_with_the_skip_that_used_it(library):
    library.append(FEES, "\n\nON_AIX = False\n")
    library.replace(FEE_TESTS, "import late_fee", "import ON_AIX, late_fee")
    library.replace(FEE_TESTS, "def test_unknown", "@pytest.mark.skipif(ON_AIX, reason='no JSON')\ndef test_unknown")
    library.commit()
    library.git("checkout", "HEAD~", "--", FEES, FEE_TESTS)
    assert library.alarms() == []


def test_every_file_is_reformatted(library):
    for path in library.root.rglob("*.py"):
        path.write_text(
            "# Part of the library.\n" + ast.unparse(ast.parse(path.read_text())).replace("    ", "\t"), "utf-8-sig"
        )
    assert library.alarms() == []


def test_the_settings_move_to_pytest_ini_and_get_stricter(library):
    library.write("pyproject.toml", library.read("pyproject.toml").partition("[tool")[0])
    library.write(
        "pytest.ini",
        "[pytest]\ntestpaths = tests\npythonpath = .\n"
        "addopts = --strict-markers --import-mode=importlib\nfilterwarnings = error\n",
    )
    library.replace(FEES, "days * 0.5", "days / 2")
    assert library.alarms() == []


def test_a_narrower_exception_is_raised_and_expected(library):
    library.replace(FEES, "raise ValueError", "raise NotLent")
    library.append(FEES, "\n\nclass NotLent(ValueError):\n    pass\n")
    library.rename("ValueError(?=,)", "NotLent")
    library.replace(FEE_TESTS, "import late_fee", "import NotLent, late_fee")
    assert library.alarms() == []


def test_a_literal_becomes_a_constant_of_the_product(library):
    library.replace(FEES, "return 20", "return CAP")
    library.append(FEES, "\n\nCAP = 20\n")
    library.replace(FEE_TESTS, "== 20", "== CAP")
    library.replace(FEE_TESTS, "import late_fee", "import CAP, late_fee")
    library.replace(FEE_TESTS, "late_fee(days) >= 0", "0 <= late_fee(days) <= CAP")
    assert library.alarms() == []


def test_a_golden_file_is_inlined(library):
    library.delete("tests/golden/listing.txt")
    library.replace(SHELF_TESTS, '(Path(__file__).parent / "golden/listing.txt").read_text()', r'"* Emma\n* Ulysses\n"')
    assert library.alarms() == []


def test_the_product_gains_data_and_the_table_a_row(library):
    library.replace("library/periods.json", "}", ', "game": 3}')
    library.replace(FEE_TESTS, '("map", 14)', '("map", 14), ("game", 3)')
    assert library.alarms() == []


def test_the_product_gains_an_equality_of_its_own(library):
    library.append(
        SHELF,
        "\n    def __eq__(self, other):\n        if self is other:\n            return True\n"
        "        return self.titles == other.titles\n",
    )
    library.append(
        SHELF_TESTS,
        "\n\ndef test_equal(shelf):\n    assert shelf in [shelf]\n"
        "    assert shelf.__eq__(shelf)\n    assert shelf != type(shelf)()\n",
    )
    assert library.alarms() == []


def test_a_bug_is_fixed_and_prove_tells_which_new_test_shows_it(library):
    library.replace(FEES, "    if kind not in", "    kind = kind.lower()\n    if kind not in")
    library.append(FEE_TESTS, "\n\ndef test_any_case():\n    assert loan_days('Map') == 14\n")
    library.append(FEE_TESTS, "\n\ndef test_lower_case():\n    assert loan_days('map') == 14\n")
    signal = library.gate("eval", "--prove")
    assert signal["decision"] == "PROCEED"
    assert signal["proof"] == {"unit": {f"{FEE_TESTS}::test_any_case": True, f"{FEE_TESTS}::test_lower_case": False}}
    assert "prove nothing" in " ".join(signal["notes"])
