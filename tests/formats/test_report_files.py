import json
import os
import subprocess
import sys

import pytest

from pytest_baseline import formats, hookspecs
from pytest_baseline.formats import catalogue, report
from pytest_baseline.formats.reader import LintReader
from pytest_baseline.model.errors import ReportError

GO = [{"Action": "run", "Test": "größe"}, {"Action": "fail", "Test": "größe"}, {"Action": "fail"}]
CTRF = {"results": {"tests": [{"name": "größe", "status": "failed", "suite": []}]}}
SAMPLES = {
    "junit": '<?xml version="1.0"?>\n<!-- <a> -->\n<testsuite><testcase name="größe"><failure/></testcase></testsuite>',
    "tap": "TAP version 13\n\nnot ok 1 - größe\n1..1",
    "go": "\n".join(json.dumps(event, ensure_ascii=False) for event in GO),
    "ctrf": json.dumps(CTRF, indent=1, ensure_ascii=False),
    "cargo": "running 1 test\ntest größe ... FAILED\n\nfailures:\n    größe\n\n"
    "test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured",
}
each_sample = pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)


@each_sample
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_windows_saves_it(outcomes, text, encoding):
    assert outcomes(f"{text}\n\n".replace("\n", "\r\n").encode(encoding)) == {"größe": "failed"}


@each_sample
def test_a_report_cut_anywhere_is_refused_in_one_line(results, text):
    for end in range(len(text)):
        with pytest.raises(ReportError, match=r"\A[^\n]*report0 [^\n]*\Z"):
            results(text[:end], succeeded=True)


def test_another_kind_is_named(results):
    with pytest.raises(ReportError, match=r"is a coverage report \(LCOV\), not a test report"):
        results("SF:a.js\nend_of_record\n")


def test_json_of_another_shape(results):
    with pytest.raises(ReportError, match="not valid CTRF"):
        results('{"results": {"tests": 3}}')


def test_a_folder_is_no_report(tmp_path):
    with pytest.raises(ReportError, match="cannot be read"):
        formats.read_lint([tmp_path], succeeded=True)


@pytest.mark.parametrize(("limit", "start"), [("MAX_BYTES", "junit"), ("MAX_DOCUMENT_BYTES", "ctrf")])
def test_an_oversized_report_is_refused_unread(save, tmp_path, limit, start):
    paths = save(SAMPLES[start])
    os.truncate(paths[0], getattr(report, limit) + 1)
    with pytest.raises(ReportError, match="is larger than"):
        formats.read_tests(paths, base=tmp_path, succeeded=True)


def test_entities_are_refused(results):
    with pytest.raises(ReportError, match="entities"):
        results('<!DOCTYPE testsuite [<!ENTITY a "b">]><testsuite><testcase name="&a;"/></testsuite>')


def test_a_dtd_is_not_loaded(outcomes, tmp_path):
    (dtd := tmp_path / "broken.dtd").write_text("<!not a DTD")
    text = f'<!DOCTYPE testsuite SYSTEM "{dtd.as_uri()}"><testsuite><testcase name="a"/></testsuite>'
    assert outcomes(text) == {"a": "passed"}


def test_an_extension_adds_a_format(lint, monkeypatch):
    class Extension:
        @hookspecs.hookimpl
        def baseline_report_reader(self):
            return LintReader("words", lambda report: report.has_line("spelling"), lambda report: report.lines())

    monkeypatch.setattr(hookspecs, "_installed", lambda: (Extension(),))
    monkeypatch.setattr(catalogue, "_readers", catalogue._readers.__wrapped__)
    assert lint("spelling\nspelling\n") == {"spelling": 2}


def test_importing_the_package_loads_no_parser():
    code = "import sys, pytest_baseline.formats; print('lxml' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
