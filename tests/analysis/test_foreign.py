"""Moves and renames, told from names alone."""

import pytest

from pytest_baseline.analysis import foreign
from pytest_baseline.model.inventory import Entry
from pytest_baseline.model.results import Results


def moved(old, new):
    results = Results(cases={test: {"": "passed"} for test in new})
    return foreign.compare(dict.fromkeys(old, Entry()), results).moved


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["menu::opens"], ["nav::opens"]),
        (["a.ts::Menu > opens"], ["a.ts::Navigation > opens"]),
        (["a::Menu opens", "a::Menu closes"], ["a::Side bar opens", "a::Side bar closes"]),
        (["menu::opens"], ["menu::should open on click"]),
        (["cart::TestTotal"], ["cart::TestCartTotal"]),
        (["cart::recieves_payment"], ["cart::receives_payment"]),
        (["menu::closes", "menu::opens"], ["nav::closes", "nav::opens slowly"]),
    ],
)
def test_a_move_or_a_clear_rename(old, new):
    assert moved(old, new) == {before: (after,) for before, after in zip(old, new, strict=True)}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["menu::opens"], ["menu::closes"]),
        (["form::accepts a long name"], ["form::rejects a long name"]),
        (["form::shows an error"], ["form::does not show an error"]),
        (["tax::case 1"], ["tax::case 2"]),
        (["menu::opens", "nav::opens"], ["nav::opens"]),
    ],
)
def test_another_test_explains_nothing(old, new):
    assert moved(old, new) == {}


def test_one_new_test_explains_one_loss():
    assert len(moved(["a::opens", "b::opens"], ["c::opens"])) == 1
