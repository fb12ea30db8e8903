"""A test in another language is followed to any name while its text stays the same."""

import pytest

from pytest_baseline.analysis import foreign
from pytest_baseline.model.change import Diff
from pytest_baseline.model.inventory import Entry
from pytest_baseline.model.results import Results


def moved(old, new, before, after):
    diff = Diff(["a"], {"a": "modified"}, lambda _: before.encode(), lambda _: after.encode())
    return foreign.compare({old: Entry()}, Results(cases={new: {"": "passed"}}), [lambda: diff]).moved


@pytest.mark.parametrize(
    ("source", "prefix", "titles"),
    [
        ("  it('NAME', () => {\n    check(1);\n  });", "a::cart > ", ("adds up", "gives a sum")),
        ('test("NAME", () => check(1));', "a::the cart ", ("adds up", "gives a sum")),
        ("func NAME(t *testing.T) {\r\n\r\n\tcheck(1)\r\n}", "a::", ("TestAdds", "TestSum")),
        ('\tt.Run("NAME", func(t *testing.T) { check(1) })', "a::TestCart/", ("adds_up", "gives_a_sum")),
        ("    fn NAME() {\n        check(1);\n    }", "a::tests::", ("adds", "sum")),
        ("  public void NAME()\n  {\n    check(1);\n  }", "Cart::", ("Adds", "Sum")),
    ],
)
def test_the_same_text_is_a_rename_and_other_text_is_not(source, prefix, titles):
    old, new = (prefix + title for title in titles)
    before, after = (source.replace("NAME", title.replace("_", " ")) for title in titles)
    assert moved(old, new, before, after) == {old: (new,)}
    assert moved(old, new, before, after.replace("check(1)", "check(2)")) == {}


def test_a_test_that_gets_subtests_is_not_missing():
    results = Results(cases={name: {"": "passed"} for name in ("a::TestSum/one", "a::TestSum/two", "a::TestSummary")})
    assert foreign.compare({"a::TestSum": Entry()}, results).moved == {
        "a::TestSum": ("a::TestSum/one", "a::TestSum/two")
    }
