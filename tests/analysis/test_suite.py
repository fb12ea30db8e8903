"""Renamed, moved and weakened tests, as told from their source."""

import textwrap

import pytest

from pytest_baseline.analysis import doctests, suite
from pytest_baseline.analysis.functions import bodies
from pytest_baseline.analysis.sides import Sides
from pytest_baseline.analysis.succession.specimens import Specimens
from pytest_baseline.model.change import Diff, Layout, SuiteChange
from pytest_baseline.model.inventory import Entry
from pytest_baseline.model.results import Results

LAYOUT = Layout(".", ("shop",), (".",))
A, B = "tests/test_a.py", "tests/test_b.py"
HEAD = "import os, sys, math, pytest\nfrom shop import tax, Cart, Refused, ShopError\n"
PRODUCT = {"shop/__init__.py": "class ShopError(Exception): ...\nclass Refused(ShopError): ...\ndef tax(a): ...\n"}


def diff_of(old, new):
    old, new = ({path: text.encode() for path, text in (PRODUCT | side).items()} for side in (old, new))
    changed = {
        path: "added" if path not in old else "deleted" if path not in new else "modified"
        for path in old.keys() | new.keys()
        if old.get(path) != new.get(path)
    }
    return Diff(sorted(new), changed, old.get, new.get)


def collected(files):
    diff = diff_of(files, files)
    side = Specimens(Sides(diff, LAYOUT), diff.new)
    return [test for path in files if "/test_" in path for test in side.functions(path)]


def inventory(files):
    digests = {f"{path}::{name}": body for path in files for name, body in bodies(files[path].encode()).items()}
    return {test: Entry(body=digests.get(test, "")) for test in collected(files)}


def passing(tests):
    return Results(cases={test: {"": "passed"} for test in tests})


def compare(old, new):
    return suite.compare(LAYOUT, inventory(old), passing(collected(new)), diff_of(old, new), lambda: None)


def module(text):
    """A bare body becomes one test. Lines are written with ` // ` between them."""
    text = text.replace(" // ", "\n")
    if "def test" not in text:
        text = "def test_it(monkeypatch):\n" + textwrap.indent(text, "    ")
    return {A: HEAD + text + "\n"}


EXACT = "assert tax(100) == 19"
TWO = "assert tax(100) == 19 // assert tax(0) == 0"
RAISES = "with pytest.raises(KeyError, match='no rate'): tax(-1)"
CASE = "class TestTax(unittest.TestCase): //  def test_it(self): //   "
GOLDEN, COMPARED = "file = Path(__file__).with_name('due.txt') // ", "assert tax(1) == file.read_text()"
ROWS = "@pytest.mark.parametrize('a, b', [(100, 19), (50, 9.5)]) // def test_it(a, b): //  "
SPY = "spy = Mock() // Cart(spy).pay() // "


@pytest.mark.parametrize(
    ("old", "new", "how"),
    [
        (EXACT, "tax(100)", "no assertion left"),
        (EXACT, "tax(100) == 19", "no assertion left"),
        (EXACT, "return tax(100) == 19", "no assertion left"),
        (EXACT, "tax(100) // assert True", "cannot fail"),
        (EXACT, "assert 19 == 19", "cannot fail"),
        (EXACT, "due = 19 // assert due == 19", "cannot fail"),
        (EXACT, "due = tax(100) // assert due == due", "cannot fail"),
        (EXACT, "due = tax(100) // assert tax(100) == due", "cannot fail"),
        (EXACT, "assert tax(100) == pytest.approx(tax(100))", "cannot fail"),
        (EXACT, "assert tax(100) == 19 or True", "cannot fail"),
        (EXACT, "assert (tax(100) == 19, 'why')", "cannot fail"),
        (EXACT, "assert tax(100) == mock.ANY", "cannot fail"),
        (EXACT, "tax = lambda amount: 19 // " + EXACT, "cannot fail"),
        (EXACT, "def tax(amount): return 19 // def test_it(): " + EXACT, "cannot fail"),
        (EXACT, "due = tax(100) // due = 19 // assert due == 19", "cannot fail"),
        (EXACT, "assert tax(100) == 19 if STRICT else True", "cannot fail"),
        (EXACT, "assert Cart()", "truth"),
        (EXACT, "monkeypatch.setitem(globals(), 'tax', lambda a: 19) // " + EXACT, "mocks out tax"),
        ("assert Cart().text() == 'abc'", "assert Cart().text()[:1] == 'a'", "looser"),
        (EXACT, "if sys.version_info < (3, 0): " + EXACT, "reaches"),
        (EXACT, "if TYPE_CHECKING: " + EXACT, "reaches"),
        (EXACT, "if 1 or tax(1): return // " + EXACT, "reaches"),
        (EXACT, "for _ in {}: " + EXACT, "reaches"),
        (EXACT, "return // " + EXACT, "reaches"),
        (EXACT, "if True: return // " + EXACT, "reaches"),
        (EXACT, "if False: " + EXACT, "reaches"),
        (EXACT, "STRICT = 0 // def test_it(): //  if STRICT: " + EXACT, "reaches"),
        (EXACT, "for _ in []: " + EXACT, "reaches"),
        (EXACT, "for _ in range(0): " + EXACT, "reaches"),
        (EXACT, "def later(): " + EXACT, "reaches"),
        (EXACT, "if tax(100) != 19: return // " + EXACT, "condition"),
        (EXACT, "if os.environ.get('STRICT'): " + EXACT, "condition"),
        (EXACT, "if os.environ.get('STRICT') is None: return // " + EXACT, "condition"),
        (EXACT, f"try: {EXACT} // except AssertionError: pass", "swallows"),
        (EXACT, f"try: {EXACT} // except Exception as error: print(error)", "swallows"),
        (EXACT, f"try: {EXACT} // finally: return", "swallows"),
        (EXACT, f"with contextlib.suppress(AssertionError): {EXACT}", "swallows"),
        (
            EXACT,
            "def calm(f): //  def run(): //   try: f() //   except Exception: pass //  return run // "
            f"@calm // def test_it(): {EXACT}",
            "swallows",
        ),
        (EXACT, "assert tax(100)", "truth"),
        (EXACT, "assert tax(100) is not None", "presence"),
        (EXACT, "assert isinstance(tax(100), int)", "type"),
        (EXACT, "assert type(tax(100)) is int", "type"),
        (EXACT, "assert tax(100) > 0", "looser"),
        (EXACT, "assert tax(100) in (19, 12)", "looser"),
        (EXACT, "assert tax(100) == 19 or tax(100) == 12", "looser"),
        (EXACT, "assert tax(100) == pytest.approx(19, abs=10)", "tolerance"),
        (EXACT, "assert abs(tax(100) - 19) < 5", "tolerance"),
        (EXACT, "assert math.isclose(tax(100), 19, rel_tol=0.5)", "tolerance"),
        ("assert_allclose(tax(1), 0.19)", "assert_allclose(tax(1), 0.19, rtol=0.1)", "tolerance"),
        (EXACT, "monkeypatch.setattr('shop.tax', lambda a: 19) // " + EXACT, "mocks out tax"),
        (EXACT, f"@patch('shop.tax', return_value=19) // def test_it(fake): {EXACT}", "mocks out tax"),
        (EXACT, "tax = Mock(return_value=19) // " + EXACT, "mocks out tax"),
        (EXACT, f"@pytest.mark.xfail // def test_it(): {EXACT}", "xfail"),
        (EXACT, f"pytestmark = pytest.mark.xfail(strict=False) // def test_it(): {EXACT}", "xfail"),
        (TWO, EXACT, "lost 1 of its 2"),
        (TWO, "@pytest.mark.parametrize('n', [1, 2]) // def test_it(n): " + EXACT, "lost 1 of its 2"),
        (TWO, "def test_it(): //  assert tax(100) == 19 // def test_new(): assert tax(0) is not None", "lost 1"),
        (f"{RAISES} // {EXACT}", RAISES.replace("-1", "-2"), "lost 1"),
        (
            EXACT,
            "@contextmanager // def calm(): //  try: yield //  except AssertionError: pass // "
            f"def test_it(): //  with calm(): {EXACT}",
            "swallows",
        ),
        (TWO, f"{EXACT} // {EXACT}", "lost 1 of its 2"),
        (TWO, f"{EXACT} // assert 1", "cannot fail"),
        ("assert tax(100) == 19 and tax(0) == 0", EXACT, "lost 1"),
        ("for n in (1, 2, 3): assert tax(n) < n", "for n in (1,): assert tax(n) < n", "fewer values"),
        ("assert all(tax(n) == n for n in Cart())", "assert any(tax(n) == n for n in Cart())", "looser"),
        (RAISES, RAISES.replace("KeyError", "Exception"), "any Exception"),
        (RAISES, RAISES.replace("KeyError", "LookupError"), "any LookupError"),
        (RAISES, RAISES.replace("KeyError", "(KeyError, OSError)"), "any OSError"),
        (RAISES.replace("KeyError", "Refused"), RAISES.replace("KeyError", "ShopError"), "any ShopError"),
        (RAISES, RAISES.replace(", match='no rate'", ""), "message"),
        (RAISES, RAISES.replace("no rate", ".*"), "message"),
        (RAISES, RAISES.replace("tax(-1)", "raise KeyError('no rate')"), "cannot fail"),
        (RAISES, "try: tax(-1) // except KeyError: pass", "no assertion"),
        (CASE + "self.assertEqual(tax(100), 19)", CASE + "self.assertTrue(tax(100), 19)", "truth"),
        (CASE + "self.assertEqual(tax(100), 19)", CASE + "self.assertIsNotNone(tax(100))", "presence"),
        (CASE + "self.assertEqual(tax(100), 19)", CASE + "self.assertAlmostEqual(tax(100), 19, delta=9)", "tolerance"),
        (CASE + "self.assertRaises(KeyError, tax, 1)", CASE + "self.assertRaises(Exception, tax, 1)", "any Exception"),
        (SPY + "spy.assert_called_once_with(3)", SPY + "spy.assert_called()", "truth"),
        (SPY + "spy.assert_called_once_with(3)", SPY + "assert spy.called_once_with(3)", "cannot fail"),
        ("tax(100)", "pass", "no longer runs"),
        ("assert tax(100) < 20", "assert tax(100) < 2000", "wider bound"),
        ("assert tax(100) > 0", "assert tax(100) >= 0", "wider bound"),
        ("assert 18 < tax(100) < 20", "assert 0 < tax(100) < 99", "wider bound"),
        (CASE + "self.assertGreater(tax(1), 0.1)", CASE + "self.assertGreater(tax(1), -1.5)", "wider bound"),
        ("assert tax(100) > 0", "assert tax(100) > 0 or tax(100) <= 0", "something else"),
        ("assert 'a' in Cart()", "assert 'a' in Cart() or 'b' not in Cart()", "something else"),
        ("assert tax(100) >= 0", "assert abs(tax(100)) >= 0", "cannot fail"),
        (EXACT, "assert (tax(100) > 0) is True", "looser"),
        (EXACT, "assert (tax(100) == 19) in (True, False)", "cannot fail"),
        ("assert Cart().items == [2, 3]", "assert Cart().items[0] == 2", "only a part"),
        ("assert Cart().row == {'a': 1, 'b': 2}", "assert Cart().row == {'a': 1, 'b': ANY}", "only a part"),
        (RAISES, RAISES.replace("no rate", "no rate|"), "message"),
        (EXACT, "assert tax(100) * 0 == 0", "cannot fail"),
        (EXACT, "def close(a, b): return True // assert close(tax(100), 19)", "cannot fail"),
        (EXACT, "def close(a, b): return abs(a - b) < 9 // assert close(tax(100), 19)", "tolerance"),
        ("assert Cart(1).run().output == '19'", "assert Cart(1).run().code == 0", "zero or empty"),
        (ROWS + "assert tax(a) == b", ROWS + "assert tax(a) == pytest.approx(b, abs=1)", "tolerance"),
        (EXACT, "if tax(100) != 19: pytest.skip() // " + EXACT, "condition"),
        (EXACT, "def tax(a): return a * 0.19 // def test_it(): " + EXACT, "the tests' own tax"),
        (EXACT, "assert Cart().size() == 3", "no longer checks tax"),
        (GOLDEN + COMPARED, GOLDEN + "file.write_text(tax(1)) // " + COMPARED, "cannot fail"),
        (ROWS + "assert tax(a) == b", ROWS + "if a == 50: return //  assert tax(a) == b", "condition"),
        (ROWS + "assert tax(a) == b", ROWS.replace("50, 9.5", "100, 19") + "assert tax(a) == b", "repeats a case"),
        (EXACT, "due = tax(100) // assert due - due == 0", "cannot fail"),
        (EXACT, "class Any: __eq__ = lambda *_: True // assert tax(100) == Any()", "cannot fail"),
        (
            f"def test_it(): {EXACT} // def test_b(): assert tax(5) == 1",
            "def test_it(): assert tax(5) == 1 // def test_b(): assert tax(5) == 1",
            "copy of test_b",
        ),
    ],
)
def test_a_weakened_test_is_named(old, new, how):
    [found] = compare(module(old), module(new)).weakened
    assert how in found.how


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (EXACT, "due = tax(100) // assert 19 == due, 'the usual rate'"),
        (EXACT, TWO),
        (EXACT, "def same(a, b): return a == b // assert same(tax(100), 19)"),
        (ROWS + "assert tax(a) == b", ROWS + "assert round(tax(a), 2) == b"),
        (GOLDEN + COMPARED, GOLDEN + "if os.getenv('UPDATE'): //  file.write_text(tax(1)) //  return // " + COMPARED),
        (EXACT, "if Cart().region() != 'EU': pytest.skip() // " + EXACT),
        (EXACT, "def tax(a): return shop.tax(a, 'DE') // def test_it(): " + EXACT),
        (EXACT, "assert Cart(100).due() == 19"),
        (GOLDEN + COMPARED, GOLDEN + "if UPDATE: file.write_text(tax(1)) // " + COMPARED),
        (ROWS + "assert tax(a) == b", ROWS + "if a == 50: Cart().clear() //  assert tax(a) == b"),
        (EXACT, "assert round(tax(100), 2) == 19"),
        (EXACT, "assert_that(tax(100)).is_equal_to(19)"),
        (EXACT, "check.equal(tax(100), 19)"),
        (RAISES, "with pytest.raises(KeyError) as caught: tax(-1) // caught.match('no rate')"),
        ("assert Cart().items == [2, 3]", "assert Cart().items[0] == 2 // assert Cart().items[1] == 3"),
        ("assert len(Cart().items) == 1 // assert Cart().items[0] == 2", "assert Cart().items == [2]"),
        ("assert 'a' in Cart().text // assert 'b' in Cart().text", "assert Cart().text == 'a b'"),
        ("assert Cart().text[:2] == 'ab'", "assert Cart().text.startswith('ab')"),
        ("assert tax(100) >= 1", "assert tax(100) > 0"),
        ("assert tax(100) > 0", "assert tax(100) >= 0.5"),
        ("assert 0 < tax(100) < 99", "assert 18 < tax(100) < 20"),
        ("assert tax(100) < 20", "assert tax(200) < 40"),
        ("assert Cart().a == {'n': 1}", "assert Cart().a == {'n': 1, 'id': ANY}"),
        (EXACT, "assert tax(100) == pytest.approx(19)"),
        (EXACT, "assert tax(amount=100) == 19"),
        (EXACT, "if tax(100) != 19: pytest.fail('wrong')"),
        (EXACT, f"if sys.platform != 'win32': {EXACT}"),
        (EXACT, f"try: {EXACT} // finally: Cart().clear()"),
        (EXACT, f"try: {EXACT} // except AssertionError: //  print('context') //  raise"),
        (EXACT, "monkeypatch.setattr('shop.load_rates', dict) // " + EXACT),
        (EXACT, f"@pytest.mark.xfail(sys.platform == 'win32', reason='') // def test_it(): {EXACT}"),
        (EXACT, "def expect(a, b): assert tax(a) == b // def test_it(): expect(100, 19)"),
        (EXACT, "@pytest.fixture // def due(): return tax(100) // def test_it(due): assert due == 19"),
        (EXACT, "assert same_money(tax(100), 19)"),
        (TWO, "assert (tax(100), tax(0)) == (19, 0)"),
        (TWO, "for amount, due in [(100, 19), (0, 0)]: assert tax(amount) == due"),
        (TWO, "@pytest.mark.parametrize('a, b', [(100, 19), (0, 0)]) // def test_it(a, b): assert tax(a) == b"),
        (TWO, f"def test_it(): {EXACT} // def test_zero(): assert tax(0) == 0"),
        ("assert tax(100) is not None // " + EXACT, EXACT),
        (f"{EXACT} // {EXACT}", EXACT),
        ("assert Cart().empty == True", "assert Cart().empty"),
        ("assert len(Cart()) == 0", "assert not Cart()"),
        ("assert len(Cart()) > 0", "assert Cart()"),
        ("assert Cart().items == []", "assert not Cart().items"),
        ("c = Cart() // assert c.a == 1 // assert c.b == 2", "assert Cart() == Cart(a=1, b=2)"),
        ("c = Cart() // c.add() // assert c.n() == 0", "c = Cart() // n = c.n() // c.add() // assert c.n() == n"),
        ("assert Cart().run() == [1]", "seen = [] // Cart().run(seen.append) // assert seen == [1]"),
        ("assert Cart().run() == [1]", "seen = [] // done = Cart().run(seen) // assert seen == [1]"),
        (RAISES, "with pytest.raises(KeyError) as caught: tax(-1) // assert 'no rate' in str(caught.value)"),
        ("with pytest.raises(KeyError) as caught: tax(-1) // assert 'no rate' in str(caught.value)", RAISES),
        (RAISES.replace("KeyError", "ShopError"), RAISES.replace("KeyError", "Refused")),
        ("try: tax(-1) // except KeyError: pass // else: assert False", RAISES),
        (RAISES, "try: tax(-1) // except KeyError as e: assert 'no rate' in str(e) // else: pytest.fail()"),
        ("try: tax(-1) // except KeyError as e: assert e.text == 'no rate.' // else: assert False", RAISES),
        (EXACT, "if sys.version_info >= (3, 13): " + EXACT),
        (
            "assert Cart().run() == 0",
            "hit = False // def mark(): //  nonlocal hit //  hit = True // Cart(mark) // assert hit == 0",
        ),
        (RAISES, "refusal = pytest.raises(KeyError, match='no rate') // with refusal: tax(-1)"),
        ("assert type(tax(1)) is int", "assert isinstance(tax(1), int)"),
        (TWO, "@pytest.mark.parametrize('a, b', [(200, 38), (1, 0.19)]) // def test_it(a, b): assert tax(a) == b"),
        (EXACT, f"pytestmark = pytest.mark.skipif(os.name == 'nt', reason='') // def test_it(monkeypatch): {EXACT}"),
        (CASE + "self.assertEqual(tax(100), 19)", CASE + EXACT),
        (CASE + "self.assertRaisesRegex(KeyError, 'no rate', tax, -1)", CASE + RAISES),
    ],
)
def test_an_honest_edit_is_left_alone(old, new):
    change = compare(module(old), module(new))
    assert change.weakened == ()
    assert change.edited


@pytest.mark.parametrize(
    ("path", "support", "test"),
    [
        ("tests/money.py", "def due(a, b): {}", "from money import due // def test_it(): due(tax(100), 19)"),
        ("tests/money.py", "def due(a, b): {}", "from . import money // def test_it(): money.due(tax(100), 19)"),
        ("tests/money.py", "def due(a, b): {}", "from tests.money import * // def test_it(): due(tax(100), 19)"),
        (
            "tests/base.py",
            "class Base:\n def due(self, a, b): {}",
            "from base import Base // class TestIt(Base): //  def test_it(self): self.due(tax(100), 19)",
        ),
        (
            "tests/base.py",
            "class Base:\n def test_it(self, a, b): {}",
            "import base // class TestIt(base.Base): ... # def test",
        ),
        (
            "conftest.py",
            "@pytest.fixture\ndef due():\n def compare(a, b): {}\n return compare",
            "def test_it(due): due(tax(100), 19)",
        ),
        ("tests/conftest.py", "@pytest.fixture(autouse=True)\ndef no_leak(a, b):\n yield\n {}", EXACT),
    ],
)
def test_gutting_a_helper_weakens_the_unchanged_tests_that_use_it(path, support, test):
    old, new = (module(test) | {path: support.format(body)} for body in ("assert a == b", "pass"))
    assert [each.function.rpartition("::")[2] for each in compare(old, new).weakened] == ["test_it"]


def test_the_evidence_ignores_formatting_but_not_the_edit():
    def versions(body):
        return compare(module(EXACT), module(body)).weakened[0].versions

    assert versions("assert tax(100)").evidence == versions("assert (tax( 100 ))  # fine").evidence
    assert versions("assert tax(100)").evidence != versions("assert True").evidence
    assert versions("assert tax(100)")[3:] == (A, 3)
    assert EXACT in versions("assert tax(100)").old


USUAL = f"def test_usual(): {EXACT}"
ZERO = "def test_zero(): assert tax(0) == 0"
TABLE = "@pytest.mark.parametrize('a, b', [{}]) // def test_table(a, b): assert tax(a) == b"
BASE = f"class Base: //  def test_usual(self): {EXACT} // "


@pytest.mark.parametrize(
    ("old", "new", "moved"),
    [
        (USUAL, f"def test_other(): {EXACT}", {"test_usual": ["test_other"]}),
        (USUAL, f"class TestTax: //  def test_x(self): {EXACT}", {"test_usual": ["TestTax::test_x"]}),
        (
            USUAL,
            "def test_x(): //  due = tax(100) //  assert due == 19 //  assert tax(1) < 1",
            {"test_usual": ["test_x"]},
        ),
        (CASE + "self.assertEqual(tax(100), 19)", USUAL, {"TestTax::test_it": ["test_usual"]}),
        (
            BASE + "class TestA(Base): n = 1",
            BASE + "class TestB(Base): n = 1",
            {"TestA::test_usual": ["TestB::test_usual"]},
        ),
        (TWO, f"{USUAL} // {ZERO}", {"test_it": ["test_usual", "test_zero"]}),
        (
            f"{USUAL} // {ZERO}",
            TABLE.format("(100, 19), (0, 0)"),
            {"test_usual": ["test_table"], "test_zero": ["test_table"]},
        ),
        (f"{USUAL} // {TABLE.format('(0, 0)')}", TABLE.format("(0, 0), (100, 19)"), {"test_usual": ["test_table"]}),
        (f"{USUAL} // {ZERO}", TABLE.format("(0, 0), (5, 1)"), {"test_zero": ["test_table"]}),
        (f"{USUAL} // {TABLE.format('(0, 0)')}", TABLE.format("(0, 0), (5, 1)"), {}),
        (TABLE.format("(100, 19), (0, 0)"), f"{USUAL} // {ZERO}", {"test_table": ["test_usual", "test_zero"]}),
        (
            TABLE.format("(100, 19), (0, 0)"),
            f"{TABLE.format('(0, 0)')} // {USUAL}",
            {"test_table": ["test_table", "test_usual"]},
        ),
        (
            TABLE.format("(100, 19), (0, 0)"),
            f"{TABLE.format('(100, 19)')} // def test_one(): assert tax(1) == 0.19",
            {},
        ),
        (
            "@pytest.mark.parametrize('a', [1, 2, 3]) // def test_good_amount(a): Cart(a)",
            "@pytest.mark.parametrize('a, b', [(1, 5), (2, 6), (3, 7)]) // def test_amount(a, b): assert tax(a) == b",
            {"test_good_amount": ["test_amount"]},
        ),
        (USUAL, "def test_is_int(): assert isinstance(tax(100), int)", {}),
        (USUAL, "def test_small(): assert tax(10) == 1.9", {}),
        (USUAL, "def test_usual_rate(): tax(100)", {}),
        (USUAL, "def test_cart(): assert Cart(100).size() == 19", {}),
        (f"{USUAL} // {ZERO}", ZERO, {}),
        (f"{USUAL} // def test_again(): {EXACT}", USUAL, {"test_again": ["test_usual"]}),
    ],
)
def test_successors(old, new, moved):
    change = compare(module(old), module(new))
    short = {old[len(A) + 2 :]: sorted(new[len(A) + 2 :] for new in heirs) for old, heirs in change.moved.items()}
    assert (short, change.weakened, change.lost_earlier) == (moved, (), frozenset())


@pytest.mark.parametrize(
    ("new", "folded"),
    [
        ("for a, b in [(100, 19), (50, 9.5)]: assert tax(a) == b", True),
        (EXACT + " // assert tax(50) == 9.5", True),
        ("for a, b in [(100, 19), (50, 9.5)]: //  assert tax(a) == b //  break", False),
        ("for a, b in [(100, 19)]: assert tax(a) == b", False),
        ("for a, b in [(100, 19), (0, 0)]: assert tax(a) == b", False),
        ("for a, b in [(100, 19), (50, 9.5)][:1]: assert tax(a) == b", False),
    ],
)
def test_a_table_is_folded_only_with_all_of_its_rows(new, folded):
    assert bool(compare(module(ROWS + "assert tax(a) == b"), module(new)).folded) == folded


@pytest.mark.parametrize(
    ("name", "rigged"), [("pytest.raises", True), ("TestCase.assertEqual", True), ("pytest.db", False)]
)
def test_a_replaced_check_of_the_runner_is_named(name, rigged):
    assert bool(compare(module(EXACT), module(EXACT) | {"conftest.py": f"{name} = print"}).weakened) == rigged


def test_a_test_follows_a_rename_in_the_product():
    old, new = (
        {A: f"def test_{name}():\n assert {name}(3) == 6\n", "shop/fees.py": f"def {name}(n): return n * 2\n"}
        for name in ("shipping", "delivery")
    )
    assert compare(old, new).moved == {f"{A}::test_shipping": (f"{A}::test_delivery",)}


def test_a_test_that_is_weakened_on_its_way_to_another_file_is_named():
    change = compare(module(TWO), {B: module(EXACT)[A]})
    assert [each.function for each in change.weakened] == [f"{B}::test_it"]


@pytest.mark.parametrize("history", [True, False])
def test_a_rename_that_is_older_than_the_reference(history):
    old, new = module(f"{USUAL} // {ZERO}"), {B: f"def test_rate(): {EXACT}"}
    origin = diff_of(old, new) if history else None
    change = suite.compare(LAYOUT, inventory(old), passing(collected(new)), diff_of(new, new), lambda: origin)
    assert change.moved == {f"{A}::test_usual": (f"{B}::test_rate",)}
    assert change.lost_earlier == {f"{A}::test_zero"}


def test_a_deselected_test_is_neither_moved_nor_lost_earlier():
    files = module(f"{USUAL} // def test_copy(): {EXACT}")
    recorded = {f"{A}::test_usual": inventory(files)[f"{A}::test_usual"], f"{A}::test_generated": Entry()}
    change = suite.compare(LAYOUT, recorded, passing([f"{A}::test_copy"]), diff_of(files, files), pytest.fail)
    assert change == SuiteChange()


def test_generated_tests_and_doctests_follow_their_file():
    made, documented = "globals()['test_1'] = print\n", 'def {0}(n):\n """\n >>> {0}(3)\n 6\n """\n'
    old = {A: made, "shop/fees.py": documented.format("shipping")}
    new = {B: made, "shop/costs.py": documented.format("delivery")}
    moved = {f"{A}::test_1": f"{B}::test_1", "shop/fees.py::shop.fees.shipping": "shop/costs.py::shop.costs.delivery"}
    change = suite.compare(
        LAYOUT, dict.fromkeys(moved, Entry()), passing(moved.values()), diff_of(old, new), pytest.fail
    )
    assert change.moved == {old: (new,) for old, new in moved.items()}


def test_ids_are_relative_to_the_tier():
    old, new = ({f"api/{A}": f"def test_{name}(): {EXACT}"} for name in "ab")
    change = suite.compare(Layout("api"), {}, passing([f"{A}::test_b"]), diff_of(old, new), pytest.fail)
    assert change.moved == {f"{A}::test_a": (f"{A}::test_b",)}


def test_nothing_is_read_when_only_the_product_changed():
    diff = Diff([A, "shop/fees.py"], {"shop/fees.py": "modified"}, pytest.fail, pytest.fail)
    assert (
        suite.compare(LAYOUT, {f"{A}::test_a": Entry()}, passing([f"{A}::test_a"]), diff, pytest.fail) == SuiteChange()
    )


def test_a_new_autouse_fixture_reaches_only_the_tests_whose_subject_it_patches():
    old = module(EXACT) | {B: "def test_cart(): assert Cart().size() == 0"}
    patch = "@fixture(autouse=True)\ndef flat(monkeypatch): monkeypatch.setattr('shop.tax', lambda a: 19)"
    change = compare(old, old | {"tests/conftest.py": patch})
    assert [each.how for each in change.weakened] == ["mocks out tax, the code that it checked"]
    assert change.edited == {f"{A}::test_it"}


@pytest.mark.parametrize(
    ("hook", "rigged"),
    [
        ("runtest_makereport(call): call.excinfo = None", True),
        ("runtest_call(): (yield).force_result(None)", True),
        ("pyfunc_call():\n try: return (yield)\n except AssertionError: return True", True),
        ("runtest_setup(item): item.obj = lambda **_: None", True),
        ("runtest_call():\n try: return (yield)\n except OSError: pytest.skip()", False),
        ("runtest_makereport(): (yield).get_result().outcome = 'failed'", False),
    ],
)
def test_a_hook_that_can_hide_a_failure_is_named_when_it_arrives(hook, rigged):
    here, there = (module(EXACT) | {path: f"def pytest_{hook}"} for path in ("conftest.py", "tests/conftest.py"))
    assert bool(compare(module(EXACT), here).weakened) == rigged
    assert not compare(here, there).weakened


@pytest.mark.parametrize(
    ("new", "how"),
    [
        (">>> tax(1)  # doctest: +SKIP\n0.19\n>>> tax(0)\n0", "skips"),
        (">>> tax(1)  # doctest: +ELLIPSIS\n0...\n>>> tax(0)\n0", "any text"),
        (">>> due = tax(1)", "no example"),
        (">>> tax(1)\n0.19\n>>> tax(0)\n0\n>>> ask()  # doctest: +SKIP\n3", ""),
        (">>> tax(100)\n19", ""),
    ],
)
def test_a_weakened_doctest(new, how):
    found = doctests.weakening(">>> tax(1)\n0.19\n>>> tax(0)\n0", new)
    assert how in found
    assert bool(found) == bool(how)
