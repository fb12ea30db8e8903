"""Shapes on which a careless parser takes minutes or gigabytes. Here each takes well under a second."""

import signal

import pytest
from limits import samples
from limits.samples import BASELINE, HEADER, UNIT, baseline, contract, coverage, jsonc, protocol, record, toml_settings

from pytest_baseline.analysis.lexing import code_lines
from pytest_baseline.measure.joining import join
from pytest_baseline.model.errors import GateError
from pytest_baseline.model.protocol import Tier

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a cap on CPU time")
N = 450_000
report = samples.tests
CARGO = "running 1 test\n{}\ntest result: ok. 1 passed; 0 failed; 0 ignored; 0 measured\n".format
ENVIRONMENTS = "".join(f'<Environment name="e{index}"/>' for index in range(101))

READ = {
    "spaces after a fence": (protocol, lambda: f"```{' ' * N}`"),
    "a word after a fence": (protocol, lambda: f"```{'a' * N}`"),
    "tildes": (protocol, lambda: f"{'~' * N}`"),
    "a wide header over many rows": (protocol, lambda: "a|" * 100_000 + "\n" + "b|c\n" * 10_000),
    "many rows": (protocol, lambda: HEADER + "|Coverage|5%|\n" * 10_000),
    "comments in settings": (jsonc, lambda: '{"a": 1' + "/*,*/" * 20_000 + "}"),
    "spaces in a test's line": (report, lambda: CARGO(f"test a ... ok\ntest b{' ' * N}c")),
    "brackets in a target": (report, lambda: CARGO("test a ... ok") + " Running " + "a (b/" * N),
    "panics": (report, lambda: CARGO(f"test a ... ok\nfailures:\n---- a stdout ----\nthread{' panicked at a' * N}")),
    "slashes in a name": (report, lambda: f'{{"Action": "run", "Test": "{"a/" * N}"}}\n{{"Action": "pass"}}'),
    "escaped quotes": (lambda path: code_lines("a.js", path.read_bytes()), lambda: '\\"' * N),
}
REFUSED = {
    "a dotted key": (protocol, lambda: f"{UNIT}{'a.' * N}a = 1\n```", ":4: .*more than 32 parts"),
    "a quoted key": (contract, lambda: "'a' . " * 99_000 + "a = 1", "more than 32 parts"),
    "a table's name": (toml_settings, lambda: f"[{'a.' * N}a]", "more than 32 parts"),
    "lists in the protocol": (protocol, lambda: f"{UNIT}a = {'[' * N}\n```", "nested"),
    "lists in a record": (record, lambda: f"a = {'[' * N}", "nested"),
    "digits": (protocol, lambda: f"{UNIT}timeout = {'1' * N}\n```", "toml block is invalid"),
    "lists in settings": (jsonc, lambda: "[" * N, "cannot edit"),
    "lists in a snapshot": (samples.snapshot, lambda: "[" * N, "no snapshot"),
    "elements in the baseline": (baseline, lambda: BASELINE.replace("<Metadata>", "<a>" * N), "depth"),
    "environments": (baseline, lambda: BASELINE.replace("<Inventory>", f"{ENVIRONMENTS}<Inventory>"), "environments"),
    "lists in a report": (report, lambda: f'{{"results": {{"tests": {"[" * N}', "nested more than|cut off"),
    "suites": (report, lambda: '<testsuite><testcase name="a"/>' * 200 + "</testsuite>" * 200, "nested more than 100"),
    "subtests": (report, lambda: f"1..1\n{'    ' * 101}ok 1\nok 1", "nested more than 100"),
    "a line": (report, lambda: f"1..1\nok 1 - {'a' * 20_000_000}", "a line of more than 20 MB"),
    "long blocks": (coverage, lambda: "mode: set\n" + "a.go:1.1,99999.1 1 1\n" * 9000, "too many lines"),
    "sources": (coverage, lambda: "<coverage><packages/>" + "<source/>" * 1001 + "</coverage>", "source folders"),
}


@pytest.fixture(autouse=True)
def _capped():
    """Ends a parser that would run for minutes. It is no measure of speed."""
    earlier = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("still parsing after 20 s of CPU time"))
    signal.setitimer(signal.ITIMER_VIRTUAL, 20)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, earlier)


@pytest.mark.parametrize(("read", "text"), READ.values(), ids=READ)
def test_an_awkward_file_is_read(read, text, save):
    assert read(save(text()))


@pytest.mark.parametrize(("read", "text", "message"), REFUSED.values(), ids=REFUSED)
def test_a_file_past_a_limit_is_refused(read, text, message, save):
    with pytest.raises(GateError, match=message):
        read(save(text()))


def test_a_long_suite_name_is_not_repeated_whole_for_each_test(save):
    cases = report(save(f'<testsuite name="{"s" * N}"><testcase name="a"/></testsuite>'))[1]
    assert list(cases) == ["s" * 1000 + "::a"]


def test_a_billion_absent_shards_are_not_listed():
    joined = join(Tier("unit", pytest=()), [samples.SAVED._replace(shard=(1, 10**9))], "digest", None)
    assert joined.run.problems[0].message == "only 1 of 1,000,000,000 shards are given"
