"""Edits that reach a test by a way that no call of its own shows."""

import pytest
from harness import CONFTEST, FEE_TESTS, FEES, findings
from priming import RATE, RATES, failed, prime, two_tests

KEEPERS = {
    "cache under another name": "from functools import lru_cache as keep\n@keep\ndef get():\n    return rate()",
    "cached lambda": "import functools\nget = functools.cache(lambda: rate())",
    "cache through an alias": (
        "KEPT = {}\ndef get():\n    kept = KEPT\n    if 0 not in kept:\n        kept[0] = rate()\n    return kept[0]"
    ),
    "descriptor": (
        "class stored:\n    def __get__(self, owner, kind):\n        owner.__dict__['rate'] = rate()\n"
        "        return owner.rate\nclass Shop:\n    rate = stored()\nSHOP = Shop()\ndef get():\n    return SHOP.rate"
    ),
    "default factory": "import collections\nKEPT = collections.defaultdict(rate)\ndef get():\n    return KEPT[0]",
    "generator": "def rates():\n    while True:\n        yield 1\nALL = rates()\ndef get():\n    return next(ALL)",
    "thread": (
        "import queue, threading\nOUT = queue.Queue(1)\ndef work(out):\n    while True:\n        out.put(1)\n"
        "WORKER = threading.Thread(target=work, args=[OUT], daemon=True)\n"
        "def get():\n    WORKER.is_alive() or WORKER.start()\n    return OUT.get()"
    ),
    "process pool": (
        "import multiprocessing\ndef get():\n    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        return pool.apply(rate)"
    ),
}


@pytest.mark.parametrize("kind", KEEPERS)
def test_work_that_another_test_or_process_did_counts(gated, kind):
    prime(gated, {RATES: RATE + KEEPERS[kind] + "\n", "tests/test_rates.py": two_tests("get()", "get() == 1")})
    old, new = {"generator": ("yield 1", "yield 2"), "thread": ("put(1)", "put(2)")}.get(kind, ("return 1", "return 2"))
    gated.replace(RATES, old, new)
    assert failed(gated) == {"test_second"}


@pytest.mark.parametrize(
    "leak",
    ["TABLE.clear()", "del TABLE['a']", "table()['a'] = 2", "os.environ['SHUT'] = '1'", "own = table(); own.pop('a')"],
)
def test_an_edit_that_begins_to_leak_state_reaches_the_later_tests(gated, leak):
    code = f"import os\nTABLE = {{'a': 1}}\ndef table():\n    return TABLE\n{RATE}"
    check = "table() == {'a': 1} and 'SHUT' not in os.environ"
    prime(gated, {RATES: code, "tests/test_rates.py": two_tests("rate()", check)})
    gated.replace(RATES, "return 1", f"{leak}\n    return 1")
    assert failed(gated) == {"test_second"}
    gated.replace(FEES, "return 20", "return 20 + 0")  # alone, the failing test would pass
    assert failed(gated) == {"test_second"}


def test_a_test_that_begins_to_change_a_shared_fixture_reaches_its_other_users(gated):
    gated.append(CONFTEST, "\n\n@pytest.fixture(scope='session')\ndef stock():\n    return [1]\n")
    test = "def test_{}(stock):\n    assert stock == [1]\n"
    prime(gated, {"tests/test_a.py": test.format("a"), "tests/test_b.py": test.format("b")})
    gated.append("tests/test_a.py", "    stock.append(2)\n")
    assert failed(gated) == {"test_b"}


def test_a_template_that_a_library_keeps_counts_for_every_test(gated):
    code = "import jinja2\nPAGES = jinja2.Environment(loader=jinja2.FileSystemLoader('library'))\n"
    page = "PAGES.get_template('page.txt').render()"
    prime(gated, {RATES: code, "library/page.txt": "a", "tests/test_rates.py": two_tests(page, f"{page} == 'a'")})
    gated.write("library/page.txt", "b")
    assert failed(gated) == {"test_second"}


def test_two_functions_of_one_name_may_swap_bodies(gated):
    code = "import functools\nshow = functools.singledispatch(repr)\n"
    code += "@show.register\ndef _(x: int):\n    return {}\n@show.register\ndef _(x: str):\n    return {}\n"
    prime(gated, {RATES: code.format(1, 2), "tests/test_rates.py": two_tests("show('')", "show(0) == 1")})
    gated.write(RATES, code.format(2, 1))
    assert failed(gated) == {"test_second"}


def test_a_function_that_no_test_calls_can_still_break_the_import(gated):
    prime(gated, {FEES: gated.read(FEES) + "\n\n" + RATE})
    gated.replace(FEES, "def rate():\n    return 1", "def rate():\n    return await 1")
    assert FEE_TESTS in failed(gated)


def test_code_that_only_another_test_module_imports_is_still_run(gated):
    files = {
        RATES: "class Rate:\n    pass\n",
        "library/flat.py": "from .rates import Rate\nclass Flat(Rate):\n    def get(self):\n        return 1\n",
        "tests/test_flat.py": "import library.flat\ndef test_flat():\n    assert library.flat.Flat\n",
        "tests/test_rates.py": two_tests("pass", "all(kind().get() == 1 for kind in Rate.__subclasses__())"),
    }
    prime(gated, files)
    gated.replace("library/flat.py", "return 1", "return 2")
    assert failed(gated) == {"test_second"}


def test_a_new_test_module_can_clash_with_an_old_one(gated):
    prime(gated, {})
    gated.write("tests/more/test_fees.py", "def test_more():\n    assert 1 + 1 == 2\n")
    assert failed(gated) == {FEE_TESTS}


def test_a_new_test_module_can_bring_in_code_that_acts_on_import(gated):
    prime(gated, {RATES: "from . import fees\n\nfees.GRACE_DAYS = 0\n"})
    gated.write("tests/test_rates.py", "import library.rates\n\n\ndef test_rates():\n    assert library.rates\n")
    assert "test_grace[2]" in failed(gated)


def test_a_file_that_appears_in_an_ignored_folder_that_a_test_lists_counts(gated):
    prime(
        gated,
        {RATES: "import os\n", "out/a": "", "tests/test_rates.py": two_tests("pass", "len(os.listdir('out')) == 1")},
    )
    gated.write("out/b", "")
    assert failed(gated) == {"test_second"}


@pytest.mark.parametrize(
    ("check", "name"),
    [
        ("not any(k.startswith('LIBRARY_') for k, _ in os.environ.items())", "LIBRARY_X"),
        ("time.timezone != 18000", "TZ"),
    ],
)
def test_a_variable_that_is_not_read_by_name_counts(gated, check, name):
    gated.env["TZ"] = "UTC0"
    prime(gated, {RATES: "import os, time\n", "tests/test_rates.py": two_tests("pass", check)})
    gated.env[name] = "EST5"
    assert failed(gated) == {"test_second"}


def test_a_doctest_is_chosen_like_any_test(gated):
    gated.write("pytest.ini", "[pytest]\naddopts = --doctest-modules\npythonpath = .\n")
    doctest = '"""\n>>> from library.rates import rate\n>>> rate()\n1\n"""\n'
    prime(gated, {RATES: RATE, "tests/manual.py": doctest})
    gated.replace(RATES, "return 1", "return 2")
    assert failed(gated) == {"manual"}


def test_edits_reverts_and_branches_in_a_row(gated):
    prime(gated, {RATES: RATE, "tests/test_any.py": two_tests("rate()", "rate()")})
    gated.git("checkout", "-b", "work")
    gated.write("tests/test_rates.py", two_tests("pass", "rate() == 1"))
    assert not failed(gated)
    gated.replace(RATES, "return 1", "return 2")
    gated.commit()
    assert failed(gated) == {"test_second"}
    gated.git("checkout", "main")
    assert findings(gated.gate("check", "--affected")) == []
    gated.git("checkout", "work")
    assert failed(gated) == {"test_second"}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        (CONFTEST, "import sys\nsys.settrace(lambda *event: None)\n"),
        (CONFTEST, "import sys\n@pytest.fixture(autouse=True)\ndef untraced():\n    sys.settrace(None)\n"),
        (CONFTEST, "import sys\n@pytest.fixture(autouse=True)\ndef profiled():\n    sys.setprofile(None)\n"),
        ("pyproject.toml", 'addopts = "-p pytest_cov --cov=library"\n'),
    ],
    ids=["tracer from the start", "tracer in each test", "profiler in each test", "pytest-cov"],
)
def test_calls_are_heard_beside_another_tracer(gated, path, code):
    gated.append(path, code)
    prime(gated, {RATES: RATE + "def get():\n    return 1\n", "tests/test_rates.py": two_tests("pass", "get() == 1")})
    gated.replace(RATES, "get():\n    return 1", "get():\n    return rate()")
    assert not gated.gate("check", "--affected")["tiers"]["unit"]["affected"]["everything"]
    gated.replace(RATES, "return 1", "return 22")
    assert failed(gated) == {"test_second"}


@pytest.mark.parametrize(("decorator", "everything"), [("plain", False), ("unseen", True), ("jit", True)])
def test_a_decorator_that_was_seen_to_call_does_not_put_an_uncalled_function_in_doubt(gated, decorator, everything):
    code = "plain = unseen = jit = lambda function: function\n@plain\n@jit\n" + RATE
    code += f"@{decorator}\ndef spare():\n    return 5\n"
    prime(gated, {RATES: code, "tests/test_rates.py": two_tests("pass", "rate() == 1")})
    gated.replace(RATES, "return 5", "return 6")
    assert bool(gated.gate("check", "--affected")["tiers"]["unit"]["affected"]["everything"]) == everything


def test_a_conftest_file_in_another_folder_still_loads(gated):
    tests = {"tests/test_rates.py": two_tests("pass", "rate() == 1 and __import__('sys').ready")}
    prime(gated, {RATES: RATE, "tests/a/b/conftest.py": "import sys\nsys.ready = True\n", **tests})
    gated.replace(RATES, "return 1", "return 2 - 1")
    affected = gated.gate("check", "--affected")["tiers"]["unit"]
    assert list(affected["affected"]["tests"]) == ["tests/test_rates.py::test_second"]
    assert not affected["tests"]["failed"]


ON_IMPORT = "import pytest\nfrom library.rates import rate\n{}\n@pytest.mark.parametrize('n', range(rate()))\n"
ON_IMPORT += "def test_cases(n):\n    assert n == 0\n"


@pytest.mark.parametrize(
    ("statement", "importer", "everything"),
    [("", "", False), ("print(rate())", "", True), ("", "import test_rates\n", True)],
    ids=["alone", "acts on import", "imported"],
)
def test_what_a_test_module_runs_on_import_concerns_its_own_tests(gated, statement, importer, everything):
    prime(gated, {RATES: RATE, "tests/test_rates.py": ON_IMPORT.format(statement), "tests/test_z.py": importer})
    gated.replace(RATES, "return 1", "return 2")
    signal = gated.gate("check", "--affected")
    assert findings(signal) == [("test_failed", "tests/test_rates.py::test_cases[1]")]
    assert bool(signal["tiers"]["unit"]["affected"]["everything"]) == everything


@pytest.mark.parametrize("edited", [RATES, "tests/test_a.py"])
@pytest.mark.parametrize(("statement", "everything"), [("", False), ("print(SIZE)\n", True)])
def test_a_test_module_hands_a_change_on_to_those_that_import_it(gated, edited, statement, everything):
    test = "def test_{}():\n    assert SIZE {}\n"
    files = {
        RATES: RATE,
        "tests/test_a.py": "from library.rates import rate\nSIZE = rate() * 1\n" + test.format("a", "> 0"),
        "tests/test_b.py": f"from test_a import SIZE\n{statement}" + test.format("b", "> 0"),
        "tests/test_c.py": "from test_b import SIZE\n" + test.format("c", "== 1"),
    }
    prime(gated, files)
    gated.replace(edited, " 1\n", " 2\n")
    signal = gated.gate("check", "--affected")
    affected = signal["tiers"]["unit"]["affected"]
    assert ("test_failed", "tests/test_c.py::test_c") in findings(signal)
    assert (bool(affected["everything"]), len(affected["tests"])) == (everything, 0 if everything else 3)


def test_a_test_module_that_a_conftest_file_imports_concerns_every_test(gated):
    gated.append(CONFTEST, "from test_a import SIZE\n@pytest.fixture\ndef size():\n    return SIZE\n")
    module = "from library.rates import rate\nSIZE = rate()\ndef test_a():\n    assert SIZE\n"
    user = "def test_b(size):\n    assert size == 1\n"
    prime(gated, {RATES: RATE, "tests/test_a.py": module, "tests/test_b.py": user})
    gated.replace(RATES, "return 1", "return 2")
    assert failed(gated) == {"test_b"}


BUSY = "[rate() for _ in range(50_000)]"
LAZY = "class Shop:\n{}    def __init__(self):\n        self.kept = None\n    def get(self):\n"
LAZY += "        if self.kept is None:\n            self.kept = rate()\n        return self.kept\nSHOP = Shop()\n"


@pytest.mark.parametrize(
    ("code", "first", "second"),
    [
        (LAZY.format(""), "SHOP.get()", "SHOP.get()"),
        (LAZY.format("    __slots__ = ('kept',)\n"), "SHOP.get()", "SHOP.get()"),
        (LAZY.format("") + "import functools\nget = functools.cache(lambda: SHOP.get())", "SHOP.get(); get()", "get()"),
        (KEEPERS["descriptor"], "get()", "get()"),
    ],
    ids=["object", "object with slots", "object, then cache", "descriptor"],
)
def test_a_result_that_is_kept_late_in_a_busy_test_counts(gated, code, first, second):
    files = {RATES: f"{RATE}{code}\n", "tests/test_rates.py": two_tests(f"{BUSY}; {first}", f"{second} == 1")}
    prime(gated, files)
    gated.replace(RATES, "return 1", "return 2")
    assert failed(gated) == {"test_second"}


def test_what_a_busy_test_does_to_its_own_object_concerns_no_other_test(gated):
    tests = two_tests(f"{BUSY}; [spare() for _ in range(5_000)]; Shop().get()", "Shop().get() == 1")
    prime(gated, {RATES: RATE + LAZY.format("") + "def spare():\n    return 5\n", "tests/test_rates.py": tests})
    gated.replace(RATES, "return 5", "return 6")
    affected = gated.gate("check", "--affected")["tiers"]["unit"]["affected"]
    assert list(affected["tests"]) == ["tests/test_rates.py::test_first"]


def test_a_test_module_that_stops_skipping_itself_is_run(gated):
    module = "import pytest\nfrom library.rates import rate\nX = rate() == 1 and pytest.skip(allow_module_level=True)\n"
    prime(gated, {RATES: RATE, "tests/test_rates.py": module + "def test_now():\n    assert X\n"})
    gated.replace(RATES, "return 1", "return 2")
    assert failed(gated) == {"test_now"}


def test_what_a_class_sets_up_concerns_that_class_and_its_heirs(gated):
    classes = (
        "import unittest\nfrom library.rates import rate\nclass TestA(unittest.TestCase):\n    @classmethod\n"
        "    def setUpClass(cls):\n        cls.rate = rate()\n    def test_a(self):\n        pass\n"
        "    def test_b(self):\n        assert self.rate == 1\nclass TestHeir(TestA):\n    pass\n"
    )
    prime(gated, {RATES: RATE, "tests/test_rates.py": classes})
    gated.replace(RATES, "return 1", "return 2")
    tier = gated.gate("check", "--affected")["tiers"]["unit"]
    assert (len(tier["affected"]["tests"]), tier["tests"]["failed"]) == (4, 2)


@pytest.mark.parametrize(("constructor", "chosen"), [("self.table = {}", 1), ("pass", 2)], ids=["own", "shared"])
def test_a_class_level_table_is_shared_unless_each_instance_gets_its_own(gated, constructor, chosen):
    code = (
        f"class Shop:\n    table = {{}}\n    def __init__(self):\n        {constructor}\n    def get(self, make):\n"
        "        if 0 not in self.table:\n            self.table[0] = make()\n        return self.table[0]\n"
    )
    prime(gated, {RATES: RATE + code, "tests/test_rates.py": two_tests("Shop().get(rate)", "Shop().get(int) < 2")})
    gated.replace(RATES, "return 1", "return 2")
    tier = gated.gate("check", "--affected")["tiers"]["unit"]
    assert (len(tier["affected"]["tests"]), tier["tests"]["failed"]) == (chosen, chosen - 1)


def test_a_test_that_profiles_and_traces_keeps_its_profiler_and_is_still_chosen(gated):
    test = (
        "import sys\nfrom library.rates import rate\ndef test_both():\n    seen, tracer = [], sys.gettrace()\n"
        "    sys.setprofile(lambda frame, *event: seen.append(frame.f_code.co_name))\n    sys.settrace(None)\n"
        "    found = rate()\n    sys.setprofile(None)\n    sys.settrace(tracer)\n"
        "    assert 'rate' in seen and found == 1\n"
    )
    prime(gated, {RATES: RATE, "tests/test_rates.py": test})
    for value, failing in (("2 - 1", set()), ("2", {"test_both"})):
        gated.write(RATES, RATE.replace("1", value))
        assert failed(gated) == failing
