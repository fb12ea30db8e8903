"""How the reports grow with the number of tests and findings. Needs git, playwright and Chromium."""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from pytest_baseline.gate.history import MOST_REVISIONS
from pytest_baseline.gate.report import report
from pytest_baseline.gate.signalling.reporting import with_verdict
from pytest_baseline.model.baseline import Baseline, Marks
from pytest_baseline.model.finding import Finding
from pytest_baseline.model.inventory import Entry, digest
from pytest_baseline.model.protocol import Protocol
from pytest_baseline.model.results import Counts
from pytest_baseline.model.verdict import Verdict
from pytest_baseline.render.html import html
from pytest_baseline.render.markdown import markdown
from pytest_baseline.store.baseline_file import serialize

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from harness import BASELINE, Project


def timed(name, work, *args, **options):
    started = time.perf_counter()
    result = work(*args, **options)
    print(f"  {name:<24}{time.perf_counter() - started:6.2f} s")
    return result


def with_history(root, tests):
    project = Project.sample(root)
    project.protocol('[tiers.unit]\npytest = ["tests"]')
    marks = Marks(Counts(len(tests)), inventory={test: Entry(body=digest(test)) for test in tests})
    content = serialize(Baseline(1, "lineage", "", {"unit": {"linux": marks}}), None)
    for number in range(1, MOST_REVISIONS + 1):
        project.write(BASELINE, content.replace(b"BL-001", b"BL-%03d" % number))
        project.commit()
    return project


with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
    page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    for count in (10_000, 100_000):
        print(f"{count:,} tests, each a finding")
        tests = [f"tests/test_{number // 100}.py::test_case_{number}" for number in range(count)]
        root = with_history(Path(folder, str(count)), tests).root
        signal = timed("read the history", report, str(root))
        findings = tuple(Finding("test_failed", "unit", test, "assert 25 == 20", "STOP") for test in tests)
        signal = with_verdict(signal | {"advisory": False}, Verdict(findings, ()), Protocol({}))
        timed("Markdown", markdown, signal)
        timed("Markdown for a comment", markdown, signal, limit=65_536)
        (root / "report.html").write_bytes(timed("HTML", html, signal).encode())
        timed("load in Chromium", page.goto, (root / "report.html").as_uri())
        timed("open the long list", page.locator(".card.rest summary").click)
        timed("paint it", page.screenshot)
