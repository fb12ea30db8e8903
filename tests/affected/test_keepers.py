"""Which functions keep results and for whom, and which modules act on import."""

import pytest

from pytest_baseline.analysis.impact.outline import outline


def audience(code, name):
    return next(unit.audience for unit in outline(code.encode()).units if unit.name.rpartition(".")[2] == name)


def method(*lines, name="get", head=""):
    return f"{head}class Shop:\n    def {name}(self, key):\n" + "".join(f"        {line}\n" for line in lines)


FILLS = ("if key not in table:", "    table[key] = make()")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (("table = self.table", *FILLS), "object self"),
        (("table = self.cache", *FILLS), "callers"),
        (("table = self.shop.table", *FILLS), "callers"),
        (("table = self.table", "table = table or tables()", *FILLS), "callers"),
        (("table = tables()", *FILLS), "callers"),
        (("table = tables()", "table[key] = (", "    table.get(key) or make())"), "callers"),
        (("table = tables()", "table[key] = make()", "return table.get(0)"), ""),
        (("table = {}", *FILLS), ""),
    ],
)
def test_a_table_under_a_local_name(lines, expected):
    assert audience(method(*lines) + "    def __init__(self):\n        self.table = {}\n", "get") == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (("self.rate = make() if key else 0", "use(self.rate)"), ""),
        (("self.rate = self.rate or make()",), "object self"),
        (("if not hasattr(self, 'rate'):", "    self.rate = make()"), "object self"),
        (("self.rate = RATES", "if key not in self.rate:", "    self.rate[key] = make()"), "callers"),
    ],
)
def test_a_constructor_keeps_nothing_in_what_it_always_sets(lines, expected):
    code = method(*lines, name="__init__") + "    def reset(self):\n        self.rate = None\n"
    assert audience(code, "__init__") == expected


@pytest.mark.parametrize(
    ("test", "called", "expected"),
    [("self.rate", "load", "object self"), ("self.rate > key", "load", ""), ("self.rate", "show", "")],
)
def test_a_method_keeps_only_what_it_asks_for_and_has_another_one_set(test, called, expected):
    code = method(f"return {test} or self.{called}()") + "    def load(self):\n        self.rate = make()\n"
    assert audience(code, "get") == expected


@pytest.mark.parametrize(("special", "expected"), [("__set__", "object self"), ("__call__", "callers")])
def test_a_descriptor_that_takes_each_instances_value_is_no_shared_table(special, expected):
    head = f"class Kind:\n    def {special}(self, owner, value):\n        pass\n"
    code = method("if key not in self.table:", "    self.table[key] = make()", head=head)
    assert audience(code + "    first = Kind()\n    table = first\n", "get") == expected


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("note()", ""),
        ("return [note() for _ in 'ab']", ""),
        ("return note", "callers"),
        ("return lambda: note()", "callers"),
        ("return (note() for _ in 'ab')", "callers"),
        ("yield note()", "callers"),
        ("return locals()", "callers"),
        ("def other():\n        note()\n    return other", "callers"),
        ("class Other:\n        def get(self):\n            note()\n    return Other", "callers"),
    ],
)
@pytest.mark.parametrize("change", ["seen.append(make())", "nonlocal seen; seen = make()"])
def test_an_inner_function_keeps_nothing_if_it_ends_with_the_outer_call(change, use, expected):
    assert audience(f"def outer():\n    seen = []\n    def note():\n        {change}\n    {use}\n", "note") == expected


@pytest.mark.parametrize(
    "code",
    [
        "def outer(seen):\n    def note():\n        seen.append(make())\n    note()\n",
        "def wrap():\n    seen = []\n    def outer():\n        def note():\n            seen.append(make())\n"
        "        note()\n    return outer\n",
    ],
    ids=["handed in", "from further out"],
)
def test_an_inner_function_keeps_what_it_stores_in_a_longer_lived_object(code):
    assert audience(code, "note") == "callers"


@pytest.mark.parametrize(
    ("statement", "acts"),
    [
        ("size: int = rate()", False),
        ("a, b = rates()", False),
        ("pytest.importorskip('numpy')", False),
        ("shop = Shop()\nshop.stock(1)\nshop.name = 'a'", False),
        ("cases = []\nfor n in range(3):\n    cases.append(n)", False),
        ("try:\n    import numpy\nexcept ImportError:\n    numpy = None", False),
        ("if __name__ == '__main__':\n    unittest.main()", False),
        ("if __name__ != '__main__':\n    install()", True),
        ("if __name__ == '__main__':\n    pass\nelse:\n    install()", True),
        ("try:\n    import numpy\nexcept ImportError:\n    numpy = None\nnumpy.seterr()", True),
        ("shop = shops()\nshop.stock(1)", True),
        ("shop = Shop()\nshop.registry.add(1)", True),
        ("for n in range(3):\n    TABLE[n] = n", True),
        ("a, os.sep = rates()", True),
        ("install()", True),
        ("old = os.environ.pop('MODE')", True),
        ("patched = patch('os.sep').start()", True),
        ("@handlers.register\ndef handle():\n    pass", True),
        ("class Cases:\n    random.seed(1)", True),
        ("class Cases:\n    table = {}\n    table['a'] = set('ab')", False),
        ("def test_it():\n    os.environ.pop('MODE')", False),
    ],
)
def test_what_counts_as_acting_on_import(statement, acts):
    assert bool(outline(f"{statement}\n".encode()).effects) == acts


@pytest.mark.parametrize(
    ("before", "counts"),
    [
        ("RATE = 1", True),
        ("BASE = 1\nRATE = BASE * 3", True),
        ("class Rates:\n    base = 1\nRATE = Rates.base", True),
        ("RATE = []\nRATE.append(1)", True),
        ("from v1 import RATE", True),
        ("RATE = 3\nOTHER = 1", False),
        ("RATE = 3\ndef test_1():\n    assert RATE", False),
    ],
)
def test_what_an_acting_statement_draws_on_is_part_of_its_effect(before, counts):
    old, new = (outline(f"{each}\ninstall(RATE)\n".encode()) for each in (before, before.replace("1", "2")))
    assert (old.effects != new.effects) == counts
