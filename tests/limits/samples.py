"""A small, valid file of each kind that the gate parses, and the call that reads it."""

import json

from rules.situations import recorded, run

from pytest_baseline import formats
from pytest_baseline.agents.parts import Entry
from pytest_baseline.agents.settings import Settings
from pytest_baseline.model.change import Timing
from pytest_baseline.model.figures import Build, Coverage, Size
from pytest_baseline.model.measured import Measured, Saved
from pytest_baseline.store import accepted, baseline_file, contract_file, plain, protocol_file, snapshot_file

HEADER = "| Metric | Threshold | Direction |\n|---|---|---|\n"
UNIT = "```toml\n[tiers.unit]\npytest = []\n"
RUN = run(
    {"t.py::test_größe": "passed", "t.py::test_b[1]": "failed", "t.py::test_c": "skipped"},
    duration=1.5,
    coverage=Coverage(3, 4, 1, 2),
    build=Build(1.0, 2, 300, {"app-*.js": Size(200, 100)}),
    lint={"E501": 2},
)
BASELINE = baseline_file.serialize(recorded(RUN), None).decode()
SAVED = Saved("digest", None, (1, 2), {"unit": Measured(RUN, timing=Timing(1.0, 2.0, (("t.py::test_c", 0.5, 1.5),)))})


def tests(path):
    results = formats.read_tests([path], base=path.parent, succeeded=False)
    return results.counts, results.cases, results.parts, results.failures, results.seconds


def coverage(path):
    return formats.read_coverage([path], base=path.parent)


def lint(path):
    return formats.read_lint([path], succeeded=True)


def protocol(path):
    return protocol_file.parse(path.read_bytes())


def contract(path):
    return contract_file.parse("task.toml", path.read_bytes())


def record(path):
    return accepted.parse({"testing-accepted/a.toml": path.read_bytes()})


def baseline(path):
    """What can be read can also be updated."""
    parsed = baseline_file.parse(path.read_bytes())
    baseline_file.serialize(parsed, path.read_bytes())
    return parsed


def _installed(name, entry):
    def read(path):
        settings = Settings(name, path.read_bytes().decode("utf-8", "surrogateescape"), {})
        settings.put(entry)
        installed = settings.get(entry), settings.get(entry._replace(keys=("model",), mark=""))
        settings.drop(entry)
        return installed

    return read


jsonc = _installed("settings.json", Entry(None, ("hooks", "Stop"), {"command": "ours"}, "ours"))
toml_settings = _installed("config.toml", Entry(None, ("servers", "ours"), {"command": "ours"}))
snapshot = snapshot_file.load


def _lines(*events):
    return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events)


def _document(value):
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"


OWN = {
    "protocol": (
        protocol,
        f'# Größe\n<!-- a -->\n{UNIT}timeout = 60\nenv = {{ A = "1" }}\n[tiers.web]\ncwd = "web"\ntest = "npm test"\n'
        f'test_report = ["out/*.xml"]\nneeds = "unit"\n[severity]\nlint = "STOP"\n```\n\n{HEADER}'
        "| Coverage (web) | > 2.5% change | Any |\n| Lint warnings | > 0 increase | Up only |\n",
    ),
    "baseline": (baseline, BASELINE),
    "record": (record, 'metric = "lint"\nreason = "größe"\ndate = "2027-01-10"\nfigure = 2.0\nuntil = "2027-02-01"\n'),
    "contract": (
        contract,
        'goal = "Größe"\nallowed = ["library/"]\nmax_files = 3\n[criteria.fee]\ntests = "t.py::test_a"\n'
        'fails_before = true\n[criteria.lint]\ncommand = "ruff check"\ntimeout = 2.5\n',
    ),
    "snapshot": (snapshot, _document({"snapshot": 1, **plain.dump(SAVED)})),
    "jsonc": (jsonc, '{\n  // a\n  "model": "größe", /* b */\n  "hooks": {"Stop": [{"command": "x\\"y"}, 1,]},\n}\n'),
    "toml settings": (toml_settings, 'model = "größe"\n\n# a\n[servers.other]\nargs = ["a", 1]\n'),
}
_JEST = {"ancestorTitles": ["a"], "title": "größe", "status": "failed", "duration": 3, "location": {"line": 2}}
# In each, the last test fails.
TESTS = {
    "junit": '<?xml version="1.0"?>\n<testsuites>\n<testsuite name="s" tests="2">\n'
    '<testcase classname="c" name="a" time="0.1"/>\n<testcase name="größe" file="t.js" line="3">\n'
    '<failure message="no">&lt;b</failure>\n</testcase>\n</testsuite>\n</testsuites>\n',
    "trx": '<TestRun>\n<Results>\n<UnitTestResult testId="1" testName="C.a" outcome="Passed" duration="0:00:01.5"/>\n'
    '<UnitTestResult testId="2" testName="größe" outcome="Failed"/>\n</Results>\n<UnitTest id="1">\n'
    '<TestMethod className="C, v1"/>\n</UnitTest>\n<ResultSummary outcome="Failed">\n<Counters/>\n</ResultSummary>\n'
    "</TestRun>\n",
    "nunit": '<test-run>\n<test-suite name="s">\n<test-case name="a" fullname="s.a" result="Passed" duration="0.1"/>\n'
    '<test-case name="größe" result="Failed">\n<failure><message>no</message></failure>\n</test-case>\n'
    "</test-suite>\n</test-run>\n",
    "xunit": '<assemblies>\n<assembly>\n<test type="C" name="C.a" result="Pass" time="0.1"/>\n'
    '<test type="C" name="größe" result="Fail"/>\n</assembly>\n</assemblies>\n',
    "tap": "TAP version 14\n1..3\nok 1 - a # time=3ms\nok 2 - b # SKIP\n    ok 1 - c\n    not ok 2 - größe\n      ---\n"
    "      location: 't.js:3:1'\n      error: |\n        no\n      ...\n    1..2\nnot ok 3 - d\n",
    "go": _lines(
        {"Action": "run", "Package": "p", "Test": "A"},
        {"Action": "pass", "Package": "p", "Test": "A", "Elapsed": 0.1},
        {"Action": "run", "Package": "p", "Test": "B/größe"},
        {"Action": "output", "Package": "p", "Test": "B/größe", "Output": "no\n"},
        {"Action": "fail", "Package": "p", "Test": "B/größe"},
        {"Action": "fail", "Package": "p"},
    ),
    "libtest": "     Running unittests src/lib.rs (target/debug/deps/shop-0123456789abcdef)\n\nrunning 3 tests\n"
    "test a ... ok\ntest b ... ignored\ntest größe ... FAILED\n\nfailures:\n\n---- größe stdout ----\n"
    "thread 'größe' panicked at src/lib.rs:3:1:\nno\n\nfailures:\n    größe\n\n"
    "test result: FAILED. 1 passed; 1 failed; 1 ignored; 0 measured\n",
    "ctrf": _document({"results": {"tests": [{"name": "größe", "status": "failed", "line": 2, "filePath": "t.js"}]}}),
    "jest": _document(
        {
            "numFailedTestSuites": 1,
            "numTotalTests": 1,
            "testResults": [{"name": "t.js", "status": "failed", "assertionResults": [_JEST]}],
        }
    ),
}
_SUMMARY = {"lines": {"total": 4, "covered": 3}, "branches": {"total": 2, "covered": 1}}
COVERAGE = {
    "lcov": "TN:\nSF:größe.js\nDA:1,1\nDA:2,0\nBRDA:1,0,0,1\nBRDA:1,0,1,-\nLF:2\nLH:1\nend_of_record\n",
    "go profile": "mode: set\np/größe.go:1.2,3.4 2 1\np/größe.go:5.2,6.4 1 0\n",
    "cobertura": '<coverage lines-valid="2" lines-covered="1">\n<sources><source>src</source></sources>\n<packages>\n'
    '<class filename="größe.py"><lines>\n<line number="1" hits="1" condition-coverage="50% (1/2)"/>\n'
    '<line number="2" hits="0"/>\n</lines></class>\n</packages>\n</coverage>\n',
    "jacoco": '<report>\n<package name="p">\n<sourcefile name="größe">\n<line nr="1" ci="1" mi="0" cb="1" mb="1"/>\n'
    '</sourcefile>\n</package>\n<counter type="LINE" covered="1" missed="0"/>\n</report>\n',
    "istanbul": _document({"total": _SUMMARY, "größe.js": _SUMMARY}),
}
_SPAN = {"file_name": "a.rs", "byte_start": 1}
LINT = {
    "checkstyle": '<checkstyle>\n<file name="a">\n<error severity="warning" source="größe"/>\n</file>\n</checkstyle>\n',
    "sarif": _document({"runs": [{"tool": {"driver": {"rules": [{"id": "größe"}]}}, "results": [{"ruleIndex": 0}]}]}),
    "eslint": _document([{"filePath": "a.js", "messages": [{"ruleId": "größe"}]}]),
    "ruff": _document([{"code": "größe", "filename": "a.py", "location": {}}]),
    "mypy": _lines({"file": "a.py", "hint": None, "code": "größe", "severity": "error"}),
    "clippy": _lines(
        {
            "reason": "compiler-message",
            "message": {"code": {"code": "größe"}, "level": "warning", "message": "no", "spans": [_SPAN]},
        },
        {"reason": "build-finished"},
    ),
}
REPORTS = {
    name: (read, text)
    for read, texts in ((tests, TESTS), (coverage, COVERAGE), (lint, LINT))
    for name, text in texts.items()
}
ALL = OWN | REPORTS
