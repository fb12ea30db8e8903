import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rules.situations import PASSING, recorded, run

from pytest_baseline.model.baseline import Baseline, ChangelogEntry, Marks
from pytest_baseline.model.errors import GateError
from pytest_baseline.model.figures import Build, Coverage, CoverageScope, Size
from pytest_baseline.model.inventory import Entry
from pytest_baseline.model.protocol import DEFAULT_THRESHOLDS, Policy, Threshold
from pytest_baseline.model.results import Counts
from pytest_baseline.store.baseline_file import parse, serialize, unchanged_since

AWKWARD = [
    "a",
    "é",
    "::",
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
    "\x1b",
    "\x85",
    "\ud800",
    "<&\"'",
    "]]>",
    "\\u{41}",
    "\n>>>>>>> ",
]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=3).map("".join)
numbers = st.integers(0, 10**12)
seconds = st.integers(0, 10**6).map(lambda hundredths: hundredths / 100)
digests = st.sampled_from(["", "0123456789ab"])


def some(keys, values, least=0):
    return st.dictionaries(keys, values, min_size=least, max_size=2)


marks = st.builds(
    Marks,
    counts=st.builds(Counts, numbers, numbers, numbers, numbers),
    duration=st.none() | seconds,
    machine=digests,
    coverage=st.builds(Coverage, numbers, numbers, numbers, numbers, numbers),
    scope=st.none() | st.builds(CoverageScope, st.tuples(texts), st.tuples(texts, texts)),
    build=st.none() | st.builds(Build, seconds, numbers, st.none() | numbers, some(texts, st.just(Size(2, 1)))),
    lint=st.none() | some(texts, numbers),
    inventory=some(texts, st.builds(Entry, st.integers(1, 9), digests, digests)),
    unpassed=some(texts, some(digests, st.sampled_from(["failed", "error", "skipped"]), 1)),
)
limits = st.builds(Threshold, st.sampled_from([0, 2.5, math.inf]), st.just("any"))
prose = texts.map("({})".format)
baselines = st.builds(
    Baseline,
    number=st.integers(1, 2000),
    lineage=digests,
    updated=st.just("2027-01-10T00:00:00Z"),
    tiers=some(texts, some(st.sampled_from(["linux-py3.11", "windows"]), marks, 1)),
    policy=st.builds(
        Policy,
        st.fixed_dictionaries({(metric, ""): limits for metric in DEFAULT_THRESHOLDS}),
        some(st.just("lint"), st.just("STOP")),
        st.sampled_from(["enforce", "advise"]),
    ),
    settings=some(texts, some(st.just("pytest"), st.lists(texts, max_size=2), 1)),
    changelog=st.tuples(st.builds(ChangelogEntry, st.just("BL-001"), prose, prose, prose, st.booleans())),
)
BASELINE = recorded(run(PASSING | {"t.py::test_login[hunter2]": "failed"}, duration=1.5))
CONTENT = serialize(BASELINE, None)


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(baselines)
def test_round_trip(baseline):
    content = serialize(baseline, None)
    assert parse(content) == baseline
    assert serialize(parse(content), content) == content


def test_a_function_takes_one_line_and_its_parameters_are_hashed():
    assert b"hunter2" not in CONTENT
    more = recorded(run(PASSING | {f"t.py::test_many[{number}]": "passed" for number in range(500)}))
    assert serialize(more, None).count(b"test_many") == 1


@pytest.mark.parametrize(
    "saved",
    [
        CONTENT.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + CONTENT,
        b"\n\n" + CONTENT,
        CONTENT.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
        CONTENT.replace(b">BL-001<", b">\n  BL-001\n<"),
    ],
    ids=["crlf", "bom", "blank lines", "utf-16", "reformatted"],
)
def test_as_editors_save_it(saved):
    assert parse(saved) == parse(CONTENT)


def test_comments_unknown_elements_and_line_endings_survive_an_update():
    guests = [b"<!-- ask the team -->", b'<Owner team="tools">Platform</Owner>', b"<Budget>3</Budget>"]
    content = CONTENT.replace(b"<Policy>", guests[0] + guests[1] + b"<Policy>")
    content = content.replace(b"</UnitTests>", guests[2] + b"</UnitTests>").replace(b"\n", b"\r\n")
    updated = serialize(recorded(run(), parse(content)), content)
    assert [updated.count(guest) for guest in guests] == [1, 1, 1]
    assert updated.count(b"\n") == updated.count(b"\r\n")
    assert parse(updated).id == "BL-002"


def test_the_changelog_keeps_ten_entries_and_names_artifacts_first():
    baseline = BASELINE
    for size in range(1, 13):
        baseline = recorded(run(lint={"E1": size}, build=Build(1.0, 1, size * 1000, {})), baseline)
    changelog = parse(serialize(baseline, CONTENT)).changelog
    assert [entry.id for entry in changelog] == [f"BL-{number:03d}" for number in range(13, 3, -1)]
    assert changelog[0].changes == "unit: all artifacts 11.0 kB to 12.0 kB; unit: lint warnings 11 to 12"


def test_a_reason_that_looks_like_a_conflict_is_text():
    entry = BASELINE.changelog[0]._replace(reason="see\n<<<<<<< ours")
    assert parse(serialize(replace(BASELINE, changelog=(entry,)), None)).changelog == (entry,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not well-formed"),
        (CONTENT[:400], "not well-formed"),
        (b"<project/>", "no TestingBaseline"),
        (CONTENT.replace(b"  <Policy>", b"<<<<<<< HEAD\n  <Policy>"), "conflict markers.*merge"),
        (CONTENT.replace(b'version="1"', b'version="2"'), "format version 2.*upgrade"),
        (CONTENT.replace(b"<Passed>40", b"<Passed>many"), r"xml:\d+: <Passed> cannot hold 'many'"),
        (CONTENT.replace(b"<Duration>1.50", b"<Duration>inf"), "<Duration> cannot hold"),
        (CONTENT.replace(b"<TestingBaseline", b'<!DOCTYPE a [<!ENTITY b "c">]><TestingBaseline'), "DOCTYPE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_gets_one_line(content, message):
    with pytest.raises(GateError, match=message) as error:
        parse(content)
    assert "\n" not in str(error.value)


def test_a_writer_learns_that_another_came_first(tmp_path):
    (tmp_path / "testing-baseline.xml").write_bytes(CONTENT)
    for read, expected in ((CONTENT, True), (b"older", False)):
        with unchanged_since(tmp_path, read) as unchanged:
            assert unchanged is expected


def test_guests_among_the_tests_survive_and_so_do_their_lookalikes():
    baseline = recorded(run({f"{file}.py::test_{name}": "passed" for file in "abcd" for name in "xy"}))
    lookalike = '<Inventory><File name="d.py"><Test name="test_kept"/></File></Inventory>'
    content = serialize(baseline, None).decode().replace("<Policy>", f"<Tier>{lookalike}</Tier><Policy>")
    for file, test in {"a": '<!-- slow --><Test name="test_x"', "b": '<Test owner="tools" name="test_x"'}.items():
        content = content.replace(f'"{file}.py">\n        <Test name="test_x"', f'"{file}.py">{test}')
    content = content.replace('<File name="c.py"', '<File team="web" name="c.py"')
    updated = serialize(baseline, content.encode())
    assert parse(updated) == parse(serialize(baseline, None))
    for kept in (
        b'"a.py">\n        <!-- slow -->\n        <Test name="test_x"/>\n',
        b'"b.py">\n        <Test name="test_x" owner="tools"/>\n',
        b'"c.py" team="web">\n        <Test name="test_x"/>\n',
        b'<Test name="test_kept"/>',
    ):
        assert kept in updated
