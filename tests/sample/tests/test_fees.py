import pytest
from library.fees import late_fee, loan_days


def test_fee_is_capped():
    assert late_fee(90) == 20


def test_fee_grows_daily():
    assert late_fee(10) == 5


@pytest.mark.parametrize("days", [0, 1, 2])
def test_grace(days):
    assert late_fee(days) == 0


@pytest.mark.parametrize("days", range(0, 100, 5))
def test_fee_is_never_negative(days):
    assert late_fee(days) >= 0


@pytest.mark.parametrize(("kind", "days"), [("book", 28), ("film", 7), ("map", 14)])
def test_loan_days(kind, days):
    assert loan_days(kind) == days


def test_unknown_kind():
    with pytest.raises(ValueError, match="cannot lend"):
        loan_days("piano")
