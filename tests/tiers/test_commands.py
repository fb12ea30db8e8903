"""What a tier's test, lint and build commands amount to."""

import json
import os
import shutil
import subprocess

import pytest

from pytest_baseline.model.results import Counts

GREEN = '<testsuite><testcase classname="menu" name="opens"/></testsuite>'
RED = GREEN.replace("/>", '><failure message="stuck"/></testcase>')
WARNING = json.dumps([{"filePath": "a.js", "messages": [{"ruleId": "no-var"}, {"ruleId": "no-var"}, {"ruleId": "eq"}]}])


def problems(run):
    return [problem.metric for problem in run.problems]


@pytest.fixture
def reporting(measure, tmp_path):
    def reporting(report, then="", kind="test"):
        (tmp_path / "sample").write_text(report)
        return measure(**{kind: f"cp sample out/report; {then}", f"{kind}_report": ("out/report",)})

    return reporting


@pytest.mark.parametrize(
    ("report", "then", "expected"),
    [
        (GREEN, "", []),
        (RED, "", []),
        (RED, "exit 1", []),
        (RED, "exit 200", []),
        ("    ok 1 - child\n    1..1\nnot ok 1 - parent\n1..1\n", "exit 1", []),
        (GREEN, "exit 1", ["run_incomplete"]),
        (RED, "kill -9 $$", ["run_incomplete"]),
        ("<testsuite/>", "", ["run_incomplete"]),
        ("1..2\nok 1 - a\nBail out! no database\n", "", ["run_incomplete"]),
        ("1..2\nok 1 - a\n", "", ["run_incomplete"]),
        ("", "", ["not_measured"]),
        (GREEN[:-9], "", ["not_measured"]),
        ("all is well", "", ["not_measured"]),
        ("", "exit 1", ["run_incomplete", "not_measured"]),
    ],
)
def test_the_report_and_the_exit_code_must_agree(reporting, report, then, expected, tmp_path):
    run = reporting(report, then)
    assert problems(run) == expected
    assert not any(str(tmp_path) in problem.message for problem in run.problems)


def test_a_report_of_an_earlier_run_is_absent(reporting, measure):
    assert reporting(GREEN).results.counts == Counts(passed=1)
    run = measure(test="true", test_report=("out/report",))
    assert run.results is None and "an older one is there" in run.problems[0].message


def test_a_glob_takes_only_what_this_run_wrote(reporting, measure):
    reporting(RED)
    run = measure(test=f"echo '{GREEN}' > out/second", test_report=("out/*",))
    assert (run.results.counts, run.problems) == (Counts(passed=1), ())


def test_absent_coverage_is_not_measured(measure):
    [problem] = measure(test="true", coverage_report=("lcov.info",)).problems
    assert problem[:2] == ("not_measured", "coverage")


def test_without_a_report_the_exit_code_is_the_result(measure):
    assert measure(test="true").results.counts == Counts(passed=1)
    assert measure(test="exit 3").results.counts == Counts(failed=1)
    absent = measure(test="no-such-program")
    assert (absent.results, problems(absent)) == (None, ["run_incomplete"])


def test_a_long_log_is_cut_and_kept_whole_on_disk(measure, tmp_path):
    message = measure(test="echo first; seq 200000; echo last; exit 1").results.failures["exit code"].message
    assert len(message) < 3000
    assert all(part in message for part in ("\nfirst\n", "bytes cut", "200000\nlast", ".baseline/logs/app-test.log"))
    assert len((tmp_path / ".baseline/logs/app-test.log").read_text().splitlines()) == 200002


@pytest.mark.skipif(not (os.path.isdir("/proc") and shutil.which("setsid")), reason="needs Linux")
def test_a_timeout_ends_the_whole_tree(measure, tmp_path):
    (tmp_path / "stay.sh").write_text("trap '' TERM; echo $$ >> pids; exec sleep 60")
    child, session, daemon = "sh stay.sh &", "setsid sh stay.sh &", "(setsid sh stay.sh &);"
    run = measure(test=f"{child} {session} {daemon} wait", timeout=1)
    assert problems(run) == ["run_incomplete"] and "timed out" in run.problems[0].message
    pids = (tmp_path / "pids").read_text().split()
    states = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True, text=True).stdout
    assert len(pids) == 3 and all(state.startswith("Z") for state in states.split())


@pytest.mark.parametrize(
    ("report", "then", "expected"),
    [
        (WARNING, "exit 1", {"eq": 1, "no-var": 2}),
        ("[]", "", {}),
        ("[]", "exit 2", None),
        ("", "", None),
        (WARNING[:-5], "exit 1", None),
        (WARNING, "kill -9 $$", None),
    ],
)
def test_lint_is_counted_by_rule_and_a_crash_is_never_zero(reporting, report, then, expected):
    run = reporting(report, then, kind="lint")
    assert (run.lint, problems(run)) == (expected, ["not_measured"] * (expected is None))


@pytest.mark.parametrize(("lint", "expected"), [("true", []), ("exit 1", ["lint"]), ("no-such-tool", ["not_measured"])])
def test_a_linter_without_a_report(measure, lint, expected):
    assert problems(measure(lint=lint)) == expected


def test_a_missing_critical_file_is_a_finding(measure):
    build = "mkdir -p dist/assets && echo 1 > dist/assets/app-1.js && echo 22 > dist/app.js.map"
    run = measure(build=build, artifacts=("dist",), critical=("app-*.js", "*.css"))
    assert (run.build.files, run.build.size, list(run.build.critical)) == (1, 2, ["app-*.js"])
    assert [problem[:2] for problem in run.problems] == [("not_measured", "*.css")]
    assert problems(measure(build="exit 1", artifacts=("dist",))) == ["build_failed"]


def test_a_failed_build_is_named_by_its_cause(measure):
    [problem] = measure(build="echo '[ERROR] No symbol total'; echo '[ERROR] See the help'; exit 1").problems
    assert problem.message == "the build command exited 1: [ERROR] No symbol total"
