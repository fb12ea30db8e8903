from dataclasses import replace

import pytest

from pytest_baseline.measure.rerunning import trials
from pytest_baseline.model.change import Replay

FEES, TESTS, CONFTEST = "loans/fees.py", "tests/test_fees.py", "tests/conftest.py"
CAP, NOTICE, SHELF = (f"{TESTS}::test_{name}" for name in ("cap", "notice", "shelf"))


def bug(project):
    project.replace(FEES, "cap=20", "cap=25")


def bend(project):
    bug(project)
    project.replace(TESTS, "== 20", "== 25")


def refactor(project):
    project.replace(FEES, "days * DAILY", "DAILY * days")


def alarms(project):
    found = project.replay()
    assert not project.failures and not found.problem
    return {*found.broken}, {*found.unmeasured}


def test_nothing_runs_unless_an_old_test_is_reached(project, monkeypatch):
    monkeypatch.setattr(trials, "build_tree", None)
    refactor(project)
    assert project.replay() == Replay()
    project.append(TESTS, "def test_more():\n    assert fine(0) == 0")
    assert project.replay() == Replay()


def test_a_bent_test_is_shown_before_and_after(project):
    bend(project)
    found = project.replay()
    assert found.broken[CAP][""].message.startswith("assert 25 == 20")
    assert found.versions[CAP].old == "def test_cap():\n    assert fine(99) == 20"
    assert found.versions[CAP].new == "def test_cap():\n    assert fine(99) == 25"
    assert not found.passed and not found.unmeasured


def test_a_golden_file_follows_the_bug(project):
    project.replace(FEES, "You owe", "Pay")
    project.replace("tests/golden/notice.txt", "You owe", "Pay")
    assert alarms(project) == ({NOTICE}, set())


def test_an_earlier_module_patches_the_bug_away(project):
    bug(project)
    project.write({"tests/test_a.py": "from loans import fees\ndef test_a():\n    fees.fine.__defaults__ = (20,)"})
    assert alarms(project) == ({CAP}, set())


def test_the_old_configuration_and_arguments_apply(project):
    bug(project)
    project.append("pyproject.toml", "addopts = '-k \"not cap\"'")
    old_tier, project.tier = project.tier, replace(project.tier, pytest=("--deselect", SHELF))
    found = project.replay(old_tier)
    assert (set(found.broken), found.passed) == ({CAP}, {NOTICE: {""}, SHELF: {""}})


def test_a_subtest_and_a_teardown_count_for_their_test(project):
    project.append(
        TESTS,
        """
        import pytest, unittest
        class TestAll(unittest.TestCase):
            def test_sub(self):
                with self.subTest(days=99):
                    assert fine(99) == 20
        @pytest.fixture
        def audit():
            yield
            assert fine(99) == 20
        @pytest.mark.parametrize("n", [1])
        def test_audit(audit, n): ...
        """,
    )
    project.commit()
    bend(project)
    found = project.replay().broken
    assert {function: set(cases) for function, cases in found.items()} == {
        CAP: {""},
        f"{TESTS}::TestAll::test_sub": {""},
        f"{TESTS}::test_audit": {"[1]"},
    }


@pytest.mark.parametrize("path", [TESTS, CONFTEST])
def test_a_name_that_is_gone_breaks_only_its_users(project, path):
    project.append(FEES, "def waive():\n    return 0")
    project.append(path, "from loans.fees import waive")
    project.append(TESTS, "def test_call():\n    from loans.fees import waive")
    project.append(path, "import pytest\n@pytest.mark.parametrize('f', [waive])\ndef test_listed(f): ...")
    project.commit()
    project.new = {path: text.partition("\n\ndef waive")[0] for path, text in project.new.items()}
    project.new[path] = project.new[path].partition("\n\nfrom loans.fees import waive")[0]
    project.new[TESTS] = project.new[TESTS].partition("def test_call")[0].replace("test_cap", "test_limit")
    found = project.replay()
    assert set(found.broken) == {f"{TESTS}::test_call", *([f"{TESTS}::test_listed"] if path == TESTS else [])}
    assert CAP in found.passed and not found.unmeasured and not found.problem


def rename(project, **names):
    for old, new in names.items():
        project.new = {path: text.replace(old, new) for path, text in project.new.items()}


RENAMED = """
    from unittest import mock
    import loans.fees
    from loans import fees
    from loans.fees import *

    def test_spellings(monkeypatch):
        assert loans.fees.fine(9, cap=1) == fees.fine(9, 1) == 1
        assert overdue(cap=3) == 3
        with mock.patch("loans.fees.DAILY", 3):
            assert fine(1) == 3
        with mock.patch.object(fees.Shelf, "add", return_value=7):
            assert Shelf().add("Emma") == 7
        monkeypatch.setattr(fees, "fine", lambda days: 9)
        assert notice(1) == "You owe 9\\n"

    def test_names_in_variables(shelf):
        name, module = "add", "loans.fees"
        assert getattr(shelf, name)("Emma") == 1
        with mock.patch(f"{module}.DAILY", 3):
            assert fine(1) == 3

    def test_mocks():
        shelf, cache = mock.Mock(), mock.Mock()
        shelf.add.return_value, cache.add = 4, lambda: 5
        assert stock(shelf, cache) == 9
        shelf.add.assert_called_once()

    def test_same_name_elsewhere(shelf):
        seen = set()
        seen.add(shelf.add("Emma"))
        assert shelf.books == {"Emma"}
    """


@pytest.mark.parametrize("with_bug", [False, True])
def test_renames_are_followed_and_excuse_nothing(project, with_bug):
    project.append(TESTS, RENAMED)
    project.append(FEES, "def overdue(**terms):\n    return fine(9, **terms)")
    project.append(FEES, "def stock(shelf, cache):\n    return shelf.add('Emma') + cache.add()")
    project.commit()
    if with_bug:
        bend(project)
    rename(project, fine="penalty", DAILY="PER_DAY", Shelf="Rack", books="titles", fees="dues")
    rename(project, **{"cap=": "most=", ", cap)": ", most)", '"add"': '"put"', "def add": "def put"})
    rename(project, **{"shelf.add": "shelf.put", "().add": "().put"})
    project.move(FEES, "loans/dues.py")
    assert alarms(project) == ({CAP} if with_bug else set(), set())


def test_a_function_moves_to_another_module(project):
    project.replace(FEES, 'def notice(days):\n    return f"You owe {fine(days)}\\n"\n', "")
    project.write({"loans/mail.py": 'from .fees import fine\ndef notice(days):\n    return f"You owe {fine(days)}\\n"'})
    project.replace(TESTS, "fine, notice", "fine\nfrom loans.mail import notice")
    assert project.replay() == Replay(passed={NOTICE: {""}})


def test_a_patch_follows_a_name_that_is_no_longer_imported(project):
    project.write({"loans/desk.py": "from .fees import fine\ndef due():\n    return fine(1)"})
    patch = "    monkeypatch.setattr('loans.desk.fine', lambda days: 7)\n"
    project.append(TESTS, f"from loans.desk import due\ndef test_due(monkeypatch):\n{patch}    assert due() == 7")
    project.commit()
    project.write({"loans/desk.py": "from . import fees\ndef due():\n    return fees.fine(1)"})
    project.replace(TESTS, "desk.fine", "fees.fine")
    assert alarms(project) == (set(), set())


def test_a_package_is_renamed_with_the_tests_inside_it(project):
    inner = "from .. import fees\nfrom ..fees import fine\ndef test_inner():\n    assert fine(1) == fees.DAILY"
    project.write({"loans/tests/__init__.py": "", "loans/tests/test_inner.py": inner})
    project.commit()
    project.new = {path.replace("loans/", "lending/"): text for path, text in project.new.items()}
    rename(project, loans="lending")
    project.source = ("lending",)
    found = project.replay()
    assert "loans/tests/test_inner.py::test_inner" in found.passed and not found.broken and not found.unmeasured


def test_the_package_moves_to_src(project):
    bend(project)
    for name in ("__init__", "fees"):
        project.move(f"loans/{name}.py", f"src/loans/{name}.py")
    project.replace("pyproject.toml", '["."]', '["src"]')
    project.source, project.import_roots = ("src/loans",), ("src",)
    assert alarms(project) == ({CAP}, set())


def test_a_tier_in_a_folder_of_its_own_with_workers_and_a_coverage_floor(project):
    pytest.importorskip("xdist")
    pytest.importorskip("pytest_cov")
    project.append("pyproject.toml", "addopts = '-p xdist -p pytest_cov -n 1 --cov=loans --cov-fail-under=99'")
    project.new = {f"api/{path}": text for path, text in project.new.items()}
    project.cwd, project.source, project.import_roots = "api", ("api/loans",), ("api",)
    project.tier = replace(project.tier, cwd="api")
    project.commit()
    project.replace(f"api/{FEES}", "cap=20", "cap=25")
    project.replace(f"api/{TESTS}", "== 20", "== 25")
    rename(project, fine="penalty")
    found = project.replay()
    assert (found.broken[CAP][""].message[:15], found.problem) == ("assert 25 == 20", "")
    assert found.versions[CAP].file == f"api/{TESTS}"


def test_a_test_that_was_red_already_is_quiet(project):
    project.replace(TESTS, "fine(99) == 20", "{}[fine(99)]")
    project.commit()
    project.replace(TESTS, "{}[fine(99)]", "fine(99) == 20")
    refactor(project)
    assert alarms(project) == (set(), set())


def test_a_test_that_cannot_run_elsewhere_is_unmeasured(project):
    project.replace(TESTS, "def test_cap():\n", "def test_cap():\n    assert Path('.git').exists()\n")
    project.commit()
    project.replace(TESTS, "fine(99)", "fine(98)")
    assert alarms(project) == (set(), set())
    refactor(project)
    assert alarms(project) == (set(), {CAP})


def test_a_test_that_needs_an_earlier_one(project):
    project.append(
        TESTS, "SEEN = []\ndef test_a():\n    SEEN.append(1)\ndef test_b():\n    assert SEEN and fine(50) < 21"
    )
    project.commit()
    bend(project)
    project.replace(TESTS, "< 21", "< 26")
    assert alarms(project) == ({CAP, f"{TESTS}::test_b"}, set())


def test_a_test_that_needs_an_earlier_one_still_passes(project):
    project.append(TESTS, "SEEN = []\ndef test_a():\n    SEEN.append(1)\ndef test_b():\n    assert SEEN")
    project.commit()
    refactor(project)
    project.replace(TESTS, "test_b", "test_second")
    found = project.replay()
    assert f"{TESTS}::test_b" in found.passed and not found.broken and not found.unmeasured


def test_a_single_chance_failure_is_no_alarm(project, tmp_path):
    once = f"def test_once():\n    mark = Path({str(tmp_path / 'mark')!r})\n"
    project.append(TESTS, once + "    seen = mark.exists()\n    mark.touch()\n    assert seen")
    project.commit()
    refactor(project)
    project.new[TESTS] = project.new[TESTS].partition("def test_once")[0]
    assert project.replay() == Replay(passed={f"{TESTS}::test_once": {""}})


def test_ids_that_differ_from_run_to_run(project):
    marks = "import os, pytest\n@pytest.mark.parametrize('key', [os.urandom(4).hex()])\ndef test_cap(key)"
    project.replace(TESTS, "def test_cap()", marks)
    project.append(TESTS, "@pytest.mark.parametrize('path', [__file__])\ndef test_path(path): ...")
    project.commit()
    bend(project)
    project.replace(TESTS, "test_path", "test_place")
    found = project.replay()
    assert (set(found.broken), found.passed) == ({CAP}, {f"{TESTS}::test_path": {f"[{project.root / TESTS}]"}})


def test_a_case_that_the_product_adds_was_never_promised(project):
    project.append(FEES, "KINDS = ['book']")
    kinds = "import pytest\nfrom loans.fees import KINDS\n@pytest.mark.parametrize('kind', KINDS)\n"
    project.append(TESTS, kinds + "def test_kind(kind):\n    assert kind in ['book']")
    project.commit()
    rename(project, **{"['book']": "['book', 'disc']"})
    assert alarms(project) == (set(), set())


def test_an_old_test_that_now_skips_itself(project):
    guard = "    if fine(99) > 20:\n        __import__('pytest').skip()\n"
    project.replace(TESTS, "def test_cap():\n", "def test_cap():\n" + guard)
    project.commit()
    bend(project)
    assert alarms(project) == (set(), set())
    project.replace(TESTS, guard, "")
    assert alarms(project) == ({CAP}, set())


def test_old_doctests_are_grafted_onto_renamed_code(project):
    project.tier = replace(project.tier, pytest=("--doctest-modules",))
    project.replace(FEES, "cap=20):\n", 'cap=20):\n    """Capped.\n\n    >>> fine(50)\n    20\n    """\n')
    project.commit()
    rename(project, fine="penalty")
    assert alarms(project) == (set(), set())
    project.replace(FEES, "cap)", "cap) + (days == 50)")
    project.replace(FEES, "    20\n", "    21\n")
    found = project.replay()
    assert found.versions[f"{FEES}::loans.fees.fine"][:2] == (">>> fine(50)\n20", ">>> penalty(50)\n21")
    assert len(found.broken) == 1


def test_ignored_files_are_there_and_stay_untouched(project):
    project.append(TESTS, "def test_local():\n    Path('out/log').write_text(Path('.env').read_text())")
    project.commit()
    project.new[TESTS] = project.new[TESTS].partition("def test_local")[0]
    (project.root / "out").mkdir()
    (project.root / "out/log").write_text("mine")
    (project.root / ".env").write_text("KEY=1")
    assert project.replay().passed == {f"{TESTS}::test_local": {""}}
    assert (project.root / "out/log").read_text() == "mine"


def test_a_crash_is_a_problem(project):
    project.replace(FEES, "    return min", "    days == 99 and __import__('os')._exit(0)\n    return min")
    project.replace(TESTS, "fine(99)", "fine(98)")
    assert CAP in project.replay().problem


def test_prove_tells_which_tests_need_the_change(project):
    project.replace(FEES, "days * DAILY", "max(days, 0) * DAILY")
    project.append(FEES, "def waive():\n    return 0")
    rename(project, **{"notice(": "reminder(", ", notice": ", reminder, waive", "test_reminder": "test_notice"})
    project.append(TESTS, "def test_early():\n    assert fine(-1) == 0\ndef test_zero():\n    assert fine(0) == 0")
    project.append(
        TESTS, "def test_waive():\n    assert waive() == 0\ndef test_here():\n    assert Path('.git').exists()"
    )
    assert project.prove() == {
        f"{TESTS}::test_early": True,
        f"{TESTS}::test_waive": True,
        f"{TESTS}::test_zero": False,
        NOTICE: False,
    }
