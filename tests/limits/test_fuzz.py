"""Whatever a file holds, reading it gives a result or the gate's own error. BASELINE_FUZZ sets the rounds."""

import os
import random
import re
from contextlib import suppress

import pytest
from limits import samples

from pytest_baseline.model.errors import GateError

ROUNDS = int(os.environ.get("BASELINE_FUZZ", 150))
TOKEN = re.compile(r'"[^"\n]*"|[\w.]+|.', re.DOTALL)
VALUES = [
    "",
    "0",
    "-1",
    "1.5",
    "1e999",
    "nan",
    "NaN",
    "inf",
    "9" * 30,
    "9" * 5000,
    "²",
    "true",
    "null",
    "[]",
    "{}",
    "[[1]]",
]
ODD = [
    *VALUES,
    *(f'"{value}"' for value in (*VALUES, "\\u0000", "\\ud800", "..", "/", "*")),
    *"\0\r\n\t\"'\\|<>&#:,{[é",
]


def mutated(text, chance):
    pieces = TOKEN.findall(text) if chance.random() < 0.8 else text.splitlines(keepends=True)
    for _ in range(chance.choice((1, 1, 2, 4))):
        at = chance.choices(
            range(len(pieces)), [1 if len(piece) == 1 and not piece.isalnum() else 5 for piece in pieces]
        )[0]
        odd, other = chance.choice(ODD), chance.choice(pieces)
        pieces[at] = chance.choice(("", odd, odd, odd, other, pieces[at] + other, pieces[at] + odd, pieces[at].upper()))
    content = bytearray("".join(pieces).encode())
    if content and chance.random() < 0.1:
        content[chance.randrange(len(content))] = chance.randrange(256)
    return bytes(content)


@pytest.mark.parametrize("kind", samples.ALL)
def test_a_damaged_file_is_read_or_refused_in_one_line(kind, tmp_path):
    (read, text), chance, path, refused = samples.ALL[kind], random.Random(kind), tmp_path / "file", 0
    for _ in range(ROUNDS):
        path.write_bytes(mutated(text, chance))
        try:
            read(path)
        except GateError as error:
            assert "\n" not in str(error)
            refused += 1
    assert 0 < refused < ROUNDS


@pytest.mark.parametrize("kind", samples.TESTS)
def test_a_test_report_that_is_cut_off_is_never_a_pass(kind, tmp_path):
    content, path = samples.TESTS[kind].encode(), tmp_path / "file"
    for end in range(len(content)):
        path.write_bytes(content[:end])
        with suppress(GateError):
            assert samples.tests(path)[0].failed, content[:end]


@pytest.mark.parametrize(
    "kind", ["baseline", "snapshot", "jsonc", "lcov", "cobertura", "jacoco", "istanbul", *samples.LINT]
)
def test_a_file_that_has_an_end_is_refused_without_it(kind, tmp_path):
    (read, text), path = samples.ALL[kind], tmp_path / "file"
    for end in range(1, len(text.rstrip()), 1 + len(text) // 400):
        path.write_bytes(text[:end].encode())
        with pytest.raises(GateError):
            read(path)
