import json

import pytest

from pytest_baseline.model.errors import ReportError


def sarif(**run):
    return json.dumps({"runs": [{"tool": {"driver": {"rules": [{"id": "indexed"}]}}, **run}]})


def test_sarif_counts_what_is_not_suppressed(lint):
    results = [
        {"ruleId": "open", "suppressions": []},
        {"ruleId": "open", "suppressions": [{"kind": "external", "status": "rejected"}]},
        {"ruleId": "quiet", "suppressions": [{"kind": "inSource"}]},
        {"ruleId": "fine", "kind": "pass"},
        {"ruleId": "gone", "baselineState": "absent"},
        {"ruleIndex": 0},
        {},
    ]
    assert lint(sarif(results=results)) == {"open": 2, "indexed": 1, "": 1}


def test_eslint_counts_a_file_that_does_not_parse(lint):
    messages = [{"ruleId": None, "fatal": True}, {"ruleId": "eqeqeq"}]
    files = [{"filePath": "a.js", "messages": messages, "suppressedMessages": [{"ruleId": "no-var"}]}]
    assert lint(json.dumps(files)) == lint(json.dumps({"results": files})) == {"": 1, "eqeqeq": 1}


def test_reports_add_up(lint):
    report = '<checkstyle><file><error source="a"/><error source="b" severity="ignore"/></file></checkstyle>'
    assert lint(report, "[]", report) == {"a": 2}


@pytest.mark.parametrize("clean", ["[]", "[\r\n]\r\n", "\n", "<checkstyle/>", sarif(results=[])])
def test_no_findings_is_zero_only_if_the_linter_succeeded(lint, clean):
    assert lint(clean, succeeded=True) == {}
    with pytest.raises(ReportError):
        lint(clean, succeeded=False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (sarif(), "did not finish"),
        (sarif(results=[], invocations=[{"executionSuccessful": False}]), "did not finish"),
        ('{"runs": []}', "no run"),
        ("<checkstyle><exception/></checkstyle>", "crashed"),
        ('{"reason":"compiler-artifact"}\n', "no end"),
        ("Traceback (most recent call last):\n", "no known lint format"),
    ],
)
def test_a_crash_is_never_zero_warnings(lint, text, cause):
    with pytest.raises(ReportError, match=cause):
        lint(text, succeeded=True)
