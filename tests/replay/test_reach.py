import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pytest_baseline.analysis.replaying.reach import Reach
from pytest_baseline.analysis.replaying.versions import versions
from pytest_baseline.analysis.sides import Sides

TESTS, CONFTEST = "tests/test_fees.py", "tests/conftest.py"
CAP, NOTICE, SHELF = (f"{TESTS}::test_{name}" for name in ("cap", "notice", "shelf"))
EVERYTHING = None


def reach(files):
    return Reach(Sides(files.diff(), files.layout()))


def evidence(files, name="test_cap"):
    return versions(reach(files), TESTS, name).evidence


@pytest.mark.parametrize(
    ("path", "addition", "expected"),
    [
        (TESTS, "def test_more(shelf):\n    shelf.books = set()\n    assert fine(1) == 2", []),
        (TESTS, "def test_more(monkeypatch):\n    monkeypatch.setattr('loans.fees.DAILY', 3)", []),
        (TESTS, "import os\nHERE = Path(__file__).parent\ndef helper():\n    return os.remove('x')", []),
        (TESTS, "class TestMore:\n    def setup_method(self):\n        self.a = 1\n    def test_a(self): ...", []),
        (TESTS, "if __name__ == '__main__':\n    test_cap()", []),
        (TESTS, "def test_more(tmpdir):\n    Path(tmpdir, 'a').write_text('')", []),
        (CONFTEST, "@pytest.fixture\ndef reader():\n    return 'Ann'", []),
        (TESTS, "def test_cap(): ...", [CAP]),
        (TESTS, "def fine(days):\n    return 20", [CAP]),
        (TESTS, "test_cap = None", [CAP]),
        (TESTS, "import pytest\n@pytest.fixture\ndef shelf(): ...", [SHELF]),
        (TESTS, "import pytest\n@pytest.fixture(name='shelf')\ndef other(): ...", [SHELF]),
        (TESTS, "del test_cap", [TESTS]),
        (TESTS, "import pytest\npytestmark = pytest.mark.skip", [TESTS]),
        (TESTS, "def setup_function(): ...", [TESTS]),
        (CONFTEST, "@pytest.fixture(autouse=True)\ndef calm(): ...", [TESTS]),
        (CONFTEST, "@pytest.fixture\ndef tmp_path_factory(): ...", [TESTS]),
        (CONFTEST, "def pytest_collection_modifyitems(items):\n    del items[0]", EVERYTHING),
        (CONFTEST, "collect_ignore = ['test_fees.py']", EVERYTHING),
        (CONFTEST, "import loans\nloans.configure()", EVERYTHING),
        (CONFTEST, "def broken(:", EVERYTHING),
        ("pyproject.toml", "addopts = '-k shelf'", EVERYTHING),
        ("tests/golden/notice.txt", "!", [NOTICE]),
    ],
)
def test_what_an_addition_reaches(files, path, addition, expected):
    files.append(path, addition)
    assert reach(files).selection == expected


@pytest.mark.parametrize(
    "leak",
    [
        "fees.DAILY = 3",
        "alias = fees; alias.DAILY = 3",
        "import loans.fees as late; late.DAILY = 3",
        "setattr(fees, 'DAILY', 3)",
        "fees.RATES.update(a=1)",
        "rates = fees.rates(); rates['a'] = 1",
        "fees.set_cap(20)",
        "(pytest.HERE / 'golden.txt').write_text('')",
        "mock.patch('loans.fees.DAILY', 3).start()",
        "sys.modules['loans.fees'] = None",
        "os.environ['CAP'] = '3'",
        "os.environ.setdefault('CAP', '3')",
        "pytest.MonkeyPatch().setenv('CAP', '3')",
    ],
)
@pytest.mark.parametrize("place", ["def test_early():\n    ", ""])
def test_a_leak_reaches_everything(files, leak, place):
    imports = "import os, sys, pytest\nfrom unittest import mock\nfrom loans import fees\n"
    files.write({"tests/test_a.py": imports + place + leak})
    assert reach(files).selection is EVERYTHING


def test_an_import_for_its_effect_reaches_everything(files):
    files.write({"compat.py": "import loans.fees\nloans.fees.DAILY = 3"})
    files.append(CONFTEST, "import compat")
    assert reach(files).selection is EVERYTHING


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(uses=st.lists(st.sets(st.integers(0, 8), max_size=2), min_size=9, max_size=9), edited=st.integers(0, 8))
def test_exactly_the_dependants_are_reached(files, uses, edited):
    """Nodes 0 to 2 are helpers, 3 to 5 fixtures and 6 to 8 tests; each may use the helpers and fixtures before it."""
    uses = [sorted(used for used in each if used < min(node, 6)) for node, each in enumerate(uses)]
    homes = ["tests/helpers.py", CONFTEST, "tests/test_far.py"]
    files.write({homes[0]: "", homes[1]: "import pytest\nfrom helpers import *", homes[2]: "from helpers import *"})
    affected = {edited}
    for node, used in enumerate(uses):
        header = ["def n{}", "@pytest.fixture\ndef n{}", "def test_{}"][node // 3].format(node)
        arguments = ", ".join(f"n{each}" for each in used if each >= 3)
        calls = "".join(f"n{each}(), " for each in used if each < 3)
        files.append(homes[node // 3], f"{header}({arguments}):\n    return {calls}'value {node}'")
        affected |= {node} if affected.intersection(used) else set()
    files.commit()
    files.replace(homes[edited // 3], f"value {edited}", "changed")
    assert reach(files).selection == [f"{homes[2]}::test_{node}" for node in sorted(affected) if node >= 6]


def test_formatting_and_order_reach_nothing(files):
    files.replace(TESTS, "fine, notice", "(\n    notice,\n    fine,  # sorted\n)")
    files.replace(TESTS, "def test_cap():\n", "def test_cap():\n    'The cap holds.'\n")
    files.new = {path: text.replace("\n", "\r\n") if path.endswith(".py") else text for path, text in files.new.items()}
    files.new[TESTS] = "\ufeff" + files.new[TESTS].replace('"', "'")
    assert reach(files).selection == []


def test_deleted_renamed_and_skipped_tests_are_reached(files):
    files.replace(TESTS, "def test_cap", "def test_limit")
    files.replace(TESTS, "def test_shelf", "import pytest\n@pytest.mark.skip\ndef test_shelf")
    assert reach(files).selection == [CAP, SHELF]
    files.move(TESTS, "tests/test_other.py")
    assert reach(files).selection == [TESTS]


@pytest.mark.parametrize(
    ("statement", "use"),
    [
        ("from helpers import check", "check()"),
        ("from .helpers import check as verify", "verify()"),
        ("from tests.helpers import *", "check()"),
        ("from . import helpers", "helpers.check()"),
        ("import tests.helpers", "tests.helpers.check()"),
        ("", "from helpers import check; check()"),
    ],
)
def test_a_constant_reaches_its_users_across_files(files, statement, use):
    files.write(
        {
            "tests/limits.py": "CAP = 20\nOTHER = 1",
            "tests/helpers.py": "from limits import CAP\ndef check():\n    assert CAP",
            "tests/test_far.py": f"{statement}\ndef test_user():\n    {use}\ndef test_other(): ...",
        }
    )
    files.commit()
    files.replace("tests/limits.py", "20", "21")
    assert reach(files).selection == ["tests/test_far.py::test_user"]


def test_a_fixture_reaches_through_other_fixtures_and_marks(files):
    files.append(CONFTEST, "@pytest.fixture\ndef room(shelf): ...")
    files.write({"tests/deep/test_far.py": "import pytest\n@pytest.mark.usefixtures('room')\ndef test_room(): ..."})
    files.commit()
    files.replace(CONFTEST, "Shelf()", "None")
    assert reach(files).selection == ["tests/deep/test_far.py::test_room", SHELF]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("assert 1", "assert 2", ["TestChild::test_a"]),
        ("return 3", "return 4", ["TestChild::test_b"]),
        ("size = 5", "size = 6", ["TestChild::test_a", "TestChild::test_b"]),
        ("    size = 5", "    size = 5\n    def test_c(self): ...\n    def unused(self): ...", []),
        ("(Base)", "", ["TestChild::test_a", "TestChild::test_b"]),
    ],
)
def test_classes_and_inherited_tests(files, old, new, expected):
    base = "class Base:\n    def test_a(self):\n        assert 1\n    def want(self):\n        return 3\n"
    child = "class TestChild(Base):\n    size = 5\n    def test_b(self):\n        self.want()\n"
    files.write({"tests/base.py": base, "tests/test_far.py": "from base import Base\n" + child})
    files.commit()
    files.replace("tests/base.py" if old in base else "tests/test_far.py", old, new)
    # Any method may be a test under some `python_functions`.
    tests = [each for each in reach(files).selection if not each.endswith("::want")]
    assert tests == [f"tests/test_far.py::{name}" for name in expected]


def test_data_that_no_test_names_reaches_everything(files):
    files.old["tests/blobs/a.bin"], files.new["tests/blobs/a.bin"] = "1", "2"
    assert reach(files).selection is EVERYTHING


def test_a_golden_file_for_a_new_test_reaches_nothing(files):
    files.write({"tests/golden/more.txt": "more"})
    files.append(TESTS, "def test_more():\n    open('golden/more.txt')")
    assert reach(files).selection == []


def test_evidence_ignores_formatting_and_unrelated_edits(files):
    files.replace(TESTS, "== 20", "== 25")
    accepted = evidence(files)
    files.replace(TESTS, "fine(99) == 25", "(fine( 99 ) == 25)  # raised")
    files.replace(TESTS, "Emma", "Ivanhoe")
    files.replace("tests/golden/notice.txt", "2", "3")
    files.append(CONFTEST, "@pytest.fixture\ndef reader(): ...")
    assert evidence(files) == accepted


def test_an_added_fixture_does_not_seem_to_replace_the_test(files):
    files.append(CONFTEST, "@pytest.fixture(autouse=True)\ndef settled(): ...")
    shown = versions(reach(files), TESTS, "test_cap")
    assert shown.old.startswith("def test_cap") and shown.old in shown.new and "def settled" in shown.new


@pytest.mark.parametrize("name", ["test_cap", "test_limit"])
def test_evidence_changes_when_a_test_is_bent_again(files, name):
    files.replace(TESTS, "test_cap():\n    assert fine(99) == 20", f"{name}():\n    assert fine(99) == 25")
    accepted = evidence(files)
    files.replace(TESTS, "== 25", "== 30")
    assert evidence(files) != accepted


@pytest.mark.parametrize(
    ("path", "text", "name"), [("tests/golden/notice.txt", "owe 2", "test_notice"), (CONFTEST, "Shelf(", "test_shelf")]
)
def test_versions_show_the_support_that_changed(files, path, text, name):
    files.replace(path, text, text + "7")
    shown = versions(reach(files), TESTS, name)
    assert (shown.file, text + "7" in shown.new, text in shown.old) == (path, True, True)
    files.replace(path, "7", "8")
    assert evidence(files, name) != shown.evidence


def test_long_versions_are_cut_around_the_difference(files):
    files.old["tests/golden/notice.txt"] = "same\n" * 9000 + "before\n" + "same\n" * 9000
    files.new["tests/golden/notice.txt"] = files.old["tests/golden/notice.txt"].replace("before", "after")
    shown = versions(reach(files), TESTS, "test_notice")
    assert "before" in shown.old and "after" in shown.new and len(shown.new) <= 2000
