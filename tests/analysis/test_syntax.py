"""Parsing, and digests that are stored in baselines."""

import pytest

from pytest_baseline.analysis.functions import bodies
from pytest_baseline.analysis.syntax import fingerprint, parse

SAMPLE = b"""
class A(B, metaclass=M):
    async def f(self, a, /, *, b=u'x', c) -> None:
        print(f"{a!r:>{b}} {a=} {a:{b}}" "text" f'{a:}', {**a, None: 0x10}, '\\U0001fae8', a[1:, ::2])
"""


def test_a_fingerprint_is_the_same_on_every_python():
    assert fingerprint(parse(SAMPLE)) == "e50cb0c826f0"


def test_formatting_is_ignored():
    assert fingerprint(parse(b'def f(a):\n    return ("x" "y", a)\n')) == fingerprint(
        parse(b"\xef\xbb\xbfdef f(a,):\r\n\t'Says why.'\r\n\treturn 'xy', a  # so\r\n")
    )


@pytest.mark.parametrize(
    ("one", "other"), [("1", "1.0"), ("1", "True"), ("a", "'a'"), ("a[1:]", "a[:1]"), ("f(a)(b)", "f(a, b)")]
)
def test_meaning_is_not(one, other):
    assert fingerprint(parse(f"x = {one}".encode())) != fingerprint(parse(f"x = {other}".encode()))


@pytest.mark.parametrize(
    "source", [b"def (", b"\0", b"'\xff'", b"(" * 5000, b"x = " + b"-" * 100_000 + b"1"], ids=range(5)
)
def test_bad_source_has_no_tree(source):
    assert parse(source) is None


@pytest.mark.filterwarnings("error")
def test_warnings_stay_inside():
    assert parse(rb"x = '\d'")


def test_a_body_survives_a_rename_and_a_move_into_a_class():
    found = bodies(b"def test_a(x): f(x)\ndef test_b(x): g(x)\nclass TestC:\n def test_c(self, x): f(x)\n")
    assert found["test_a"] == found["TestC::test_c"] != found["test_b"]
