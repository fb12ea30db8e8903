"""Results that one test computes and a later one is given, in the forms that people write."""

import pytest
from harness import CONFTEST
from priming import RATE, RATES, failed, prime, two_tests

SINGLETON = """
class Shop:
    _one = None
    def __new__(cls):
        if cls._one is None:
            cls._one = super().__new__(cls)
            {}
        return cls._one
    def __init__(self):
        if {}:
            return
        self.ready = True
        self.rate = rate()
def get():
    return Shop().rate
"""
FRESH = """
class State:
    rate = None
TABLE, STATE = {{}}, State()
class Shop({}):
    def __init__(self, given=TABLE):
        {}
    def get(self):
        {}
def get():
    return Shop().get()
"""
SHARED = """
class Shop:
    def load(self):
        self.rate = rate()
        return self.rate
    def get(self):
        {}
        return self.rate
SHOP = Shop()
def get():
    return SHOP.get()
"""
FILL = "if 0 not in {0}:\n            {0}[0] = rate()\n        return {0}[0]"
ALIAS = "table = self.table\n        " + FILL.format("table")
LAZY = "if {0}.rate is None:\n            {0}.rate = rate()\n        return {0}.rate"
TRY = "try:\n            table[0]\n        except KeyError:\n            table[0] = rate()\n        return table[0]"
INNER = "table = TABLE\n        def find():\n            " + "{}\n        return find()"

FORMS = {
    "singleton with a flag": SINGLETON.format("cls._one.ready = False", "self.ready"),
    "singleton with hasattr": SINGLETON.format("", "hasattr(self, 'ready')"),
    "shared __dict__": FRESH.format("", "self.__dict__ = TABLE", LAZY.format("self")).replace(
        "):\n    def", "):\n    rate = None\n    def"
    ),
    "global table, by a local name": FRESH.format("", "self.table = TABLE", ALIAS),
    "given table, by a local name": FRESH.format("", "self.table = given", ALIAS),
    "inherited table, by a local name": "from .base import Base\n" + FRESH.format("Base", "pass", ALIAS),
    "global table": FRESH.format("", "self.table = TABLE", FILL.format("self.table")),
    "table with KeyError": FRESH.format("", "pass", f"table = TABLE\n        {TRY}"),
    "inner function": FRESH.format(
        "", "pass", INNER.format("0 in TABLE or table.update({0: rate()}); return table[0]")
    ),
    "attribute of an attribute": FRESH.format("", "self.state = STATE", LAZY.format("self.state")),
    "attribute of a local": FRESH.format("", "pass", "state = STATE\n        " + LAZY.format("state")),
    "hasattr and a loader": SHARED.format("if not hasattr(self, 'rate'):\n            self.load()"),
    "early return and a loader": SHARED.format(
        "if self.rate is not None:\n            return self.rate\n        self.load()"
    ).replace("class Shop:", "class Shop:\n    rate = None"),
    "flag and a loader": SHARED.format("self.prepare()").replace(
        "    def load(self):",
        "    ready = False\n    def prepare(self):\n        if self.ready:\n            return\n        self.load()\n"
        "    def load(self):\n        self.ready = True",
    ),
    "or a loader": SHARED.format("return getattr(self, 'rate', None) or self.load()"),
    "AttributeError and a loader": SHARED.format(
        "try:\n            self.rate\n        except AttributeError:\n            self.load()"
    ),
    "awaited loader": (
        "import asyncio\nclass Shop:\n    rate = None\n    async def load(self):\n        self.rate = rate()\n"
        "    async def get(self):\n        if self.rate is None:\n            await self.load()\n"
        "        return self.rate\nSHOP = Shop()\ndef get():\n    return asyncio.run(SHOP.get())\n"
    ),
    "frozen": SHARED.format("if not hasattr(self, 'rate'):\n            object.__setattr__(self, 'rate', rate())"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_kept_result_counts_for_the_test_that_is_given_it(gated, form):
    files = {RATES: RATE + FORMS[form], "library/base.py": "class Base:\n    table = {}\n"}
    prime(gated, {**files, "tests/test_rates.py": two_tests("get()", "get() == 1")})
    gated.replace(RATES, "return 1", "return 2")
    assert failed(gated) == {"test_second"}


def test_a_shared_fixture_depends_on_one_that_it_asks_for_by_name(gated):
    fixtures = "from library.rates import rate\n@pytest.fixture(scope='session')\ndef base():\n    return rate()\n"
    fixtures += "@pytest.fixture(scope='session')\ndef chosen(request):\n    return request.getfixturevalue('base')\n"
    gated.append(CONFTEST, fixtures)
    tests = "def test_a(base):\n    pass\ndef test_b(chosen):\n    pass\ndef test_c(chosen):\n    assert chosen == 1\n"
    prime(gated, {RATES: RATE, "tests/test_rates.py": tests})
    gated.replace(RATES, "return 1", "return 2")
    assert failed(gated) == {"test_c"}


def test_a_test_module_that_begins_to_patch_on_import_reaches_the_others(gated):
    first = "import pytest\npatch = pytest.MonkeyPatch()\ndef test_a():\n    assert patch\n"
    second = "import os\ndef test_b():\n    assert 'SHUT' not in os.environ\n"
    prime(gated, {"tests/test_a.py": first, "tests/test_b.py": second})
    gated.append("tests/test_a.py", "patch.setenv('SHUT', '1')\n")
    assert failed(gated) == {"test_b"}
