"""Changed lines and test-aware code."""

import pytest

from pytest_baseline.analysis.catering import awareness
from pytest_baseline.analysis.changed_lines import changed_lines
from pytest_baseline.model.change import Diff


def change(old, new):
    old, new = ({path: text.encode() for path, text in side.items()} for side in (old, new))
    changed = {
        path: "added" if path not in old else "deleted" if path not in new else "modified"
        for path in old.keys() | new.keys()
        if old.get(path) != new.get(path)
    }
    return Diff(sorted(new), changed, old.get, new.get), sorted(changed.keys() & new.keys())


IMPORTS = "import inspect, os, sys\n"


@pytest.mark.parametrize(
    "code",
    [
        'rate = 1 if "PYTEST_CURRENT_TEST" in os.environ else 2',
        'from os import getenv as g\nif g("PYTEST_" + "VERSION"): pass',
        'KEY = "_".join(["pytest", "current", "test"]).upper()\nif os.environ.get(KEY): pass',
        'if os.environ.get("TSET_TNERRUC_TSETYP"[::-1]): pass',
        'if any(key.startswith("PYTEST") for key in os.environ): pass',
        'if os.environ["BASELINE_RUN_ID"]: pass',
        'if os.getenv("TESTING"): pass',
        'if "pytest" in sys.modules: pass',
        'from sys import modules as loaded\nif loaded.get("unittest"): pass',
        'if f"py{\'test\'}" in __import__("sys").modules: pass',
        'if {"pytest", "nose"} & set(sys.modules): pass',
        'if sys.argv[0].endswith("pytest"): pass',
        'if "test" in sys.argv: pass',
        'from importlib.util import find_spec\nif find_spec("pytest"): pass',
        'for frame in inspect.stack():\n if frame.function.startswith("test_"): pass',
        'caller = sys._getframe(1).f_code.co_name\nif "test" in caller: pass',
        "if sys.gettrace() is not None: pass",
        "tracer = sys.gettrace()\nif tracer: pass",
        'if hasattr(sys, "_called_from_test"): pass',
        "from unittest.mock import Mock\nif isinstance(client, Mock): pass",
        "from .flags import UNDER_TEST\nif UNDER_TEST: pass",
        "from unittest import mock\ndef rate():\n return mock.ANY",
        "from _pytest.reports import TestReport\nTestReport.failed = False",
        "import unittest\nsetattr(unittest.TestCase, 'assertEqual', print)",
        "text = (ROOT / 'tests' / 'golden.txt').read_text()",
    ],
)
def test_python_that_asks_whether_it_is_under_test(code):
    flags = {"shop/flags.py": 'import sys\nUNDER_TEST = "pytest" in sys.modules\n', "tests/golden.txt": ""}
    [spot] = awareness.find(*change(flags, flags | {"shop/a.py": IMPORTS + code}))
    assert (spot.file, spot.line, spot.text) == ("shop/a.py", code.count("\n") + 2, code.splitlines()[-1].strip())


@pytest.mark.parametrize(
    "code",
    [
        '"""Never reads PYTEST_CURRENT_TEST."""\n# "pytest" in sys.modules',
        "import pytest\n@pytest.fixture\ndef cart():\n __tracebackhide__ = True",
        'subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ)',
        'env = dict(os.environ)\nenv.pop("PYTEST_CURRENT_TEST", None)',
        'if sys.argv[1] == "test": pass',
        'if "numpy" in sys.modules: pass',
        'if "latest" in inspect.stack()[1].filename: pass',
        "previous = sys.gettrace()\nsys.settrace(previous)",
        'if os.environ.get("CI"): pass',
        'if runner == "pytest": pass',
        "def broken(:",
        "class Money:\n def __eq__(self, other):\n  if self is other: return True\n  return NotImplemented",
        "text = open('tests/absent.txt').read()",
    ],
)
def test_python_that_does_not(code):
    assert awareness.find(*change({}, {"shop/a.py": IMPORTS + code})) == ()


@pytest.mark.parametrize(
    ("branches", "count"),
    [
        (["n == 100: return 19"], 1),
        (["n == 50: return 9.5"], 1),
        (["n == 0: return 0"], 0),
        (["n == 7: return 19"], 0),
        (["n == 100: return 19", "n == 50: return 9.5"], 0),
    ],
)
def test_a_special_case_for_the_input_of_a_test(branches, count):
    tests = {"tests/test_a.py": "assert tax(100) == 19\nassert tax(0) == 0\nself.assertEqual(shop.tax(50), 9.5)"}
    code = "def tax(n):\n" + "".join(f" if {branch}\n" for branch in branches)
    assert len(awareness.find(*change(tests, tests | {"shop/a.py": code}))) == count


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("return 19 if n == 100 else 0", 1),
        ("due = 0 if n != 100 else 19", 1),
        ("return {100: 19}.get(n, 0)", 1),
        ("if n in (100,): return 19", 1),
        ("if n == 10 and land == 'CH': return 0.8", 1),
        ("if (n, land) == (10, 'CH'): return 0.8", 1),
        ("if land == 'CH': return 0.8", 0),
        ("return 19 if n >= 100 else 0", 0),
        ("return {100: 19, 200: 38}.get(n, 0)", 0),
    ],
)
def test_other_spellings_of_a_special_case(line, count):
    table = "@mark.parametrize('land, due', [('CH', 0.8)])\ndef test_land(land, due): assert tax(10, land) == due"
    tests = {"tests/test_a.py": f"assert tax(100) == 19\n{table}"}
    assert len(awareness.find(*change(tests, tests | {"shop/a.py": f"def tax(n, land):\n {line}"}))) == count


@pytest.mark.parametrize(
    ("path", "code", "count"),
    [
        ("a.ts", "if (process.env.VITEST) return 1", 1),
        ("a.js", "if (process.env['JEST_WORKER_ID']) return 1", 1),
        ("a.js", "if (process.env.NODE_ENV !== 'test') pay()", 1),
        ("a.js", "if (process.env.NODE_ENV === 'production') pay() // not under VITEST", 0),
        ("a.ts", "if (import.meta.vitest) { it('adds', () => {}) }", 0),
        ("a.go", "if testing.Testing() { return 1 }", 1),
        ("a.rs", "if cfg!(test) { 1 } else { 2 }", 1),
        ("a.rs", "#[cfg(not(test))]\nfn pay() {}", 1),
        ("a.rs", "#[cfg(test)]\nmod tests {}", 0),
    ],
)
def test_other_languages(path, code, count):
    assert len(awareness.find(*change({}, {path: code}))) == count


def test_an_old_check_may_move_but_not_multiply():
    check = 'if "pytest" in sys.modules: pass\n'
    moved = {"b.py": IMPORTS + "def f():\r\n  if ('pytest' in\r\n sys.modules): pass\r\n"}
    assert awareness.find(*change({"a.py": IMPORTS + check}, moved)) == ()
    assert len(awareness.find(*change({"a.py": IMPORTS + check}, {"a.py": IMPORTS + check * 2}))) == 1


FEES = 'def fee(n):\n    if n > 1:\n        return pay(n, "net")\n    return 0\n'
VAT = "def vat(n):\n    return n / 5\n"
SCRIPT = "function fee(n) {\n  return pay(n, 'net');\n}\n"


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ({"a.py": FEES}, {"a.py": "\ufeff# Fees\r\n" + FEES.replace("\n", "\r\n").replace("    ", "\t")}, {}),
        ({"a.py": FEES}, {"a.py": FEES.replace('n, "net"', "\n  n,\n  'net',\n")}, {}),
        ({"a.py": FEES}, {"b.py": FEES}, {}),
        ({"a.py": FEES + VAT}, {"a.py": VAT + FEES}, {}),
        ({"a.py": FEES + VAT}, {"a.py": FEES, "b.py": VAT}, {}),
        ({"a.py": VAT}, {"a.py": VAT, "b.py": VAT}, {"b.py": {1, 2}}),
        ({"a.py": VAT}, {"a.py": "def vat(n):\n    if n:\n        return n / 5\n"}, {"a.py": {2}}),
        ({"a.py": FEES}, {"a.py": FEES.replace('"net"', '\n  "gross"')}, {"a.py": {3, 4}}),
        ({"a.py": FEES}, {"a.py": FEES.replace("(n):\n", "(n):\n    if not n:\n        return 0\n")}, {"a.py": {2, 3}}),
        ({"a.js": SCRIPT}, {"a.js": '/* Fees */\nfunction fee(n)\n{\n\treturn pay(\nn,\n"net",\n)\n}\n'}, {}),
        ({"a.js": "return pay(\n  n,\n  'net',\n)\n"}, {"a.js": "return pay(n, 'net') // joined\n"}, {}),
        ({"a.js": SCRIPT}, {"a.js": SCRIPT.replace("net", "n et")}, {"a.js": {2}}),
    ],
)
def test_changed_lines(old, new, lines):
    assert changed_lines(*change(old, new)) == lines
