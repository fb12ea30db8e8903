import pytest

from pytest_baseline.model.errors import GateError
from pytest_baseline.model.finding import Acceptance
from pytest_baseline.store import accepted


def test_any_text_comes_back_as_it_was(tmp_path):
    records = {
        Acceptance("test_missing", "unit", '../t.py::test_"é"', "a\n<<<<<<< b\x7f\\ 🙂", "2027-01-10", "0 left"),
        Acceptance("coverage", "", "lines", "why", "2027-01-10", figure=0.0),
    }
    accepted.save(tmp_path, records)
    stored = accepted.load(tmp_path)
    assert set(stored.values()) == records
    accepted.delete(tmp_path, stored)
    assert not (tmp_path / "testing-accepted").exists()


@pytest.mark.parametrize("line", ["until = 'never'", "figure = 'low'", "colour = 'red'", "until ="])
def test_a_damaged_record_is_refused(line):
    with pytest.raises(GateError, match=r"a\.toml is no record"):
        accepted.parse({"a.toml": f"metric = 'flaky'\nreason = 'why'\ndate = 2027-01-10\n{line}".encode()})
