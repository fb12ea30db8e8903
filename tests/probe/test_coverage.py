"""The gate's coverage is coverage.py's, under the project's own settings, and pytest-cov's is left alone."""

import json
import sys

import pytest
from harness import FEES, findings

WORK = """\
def in_process(count):
    if count:
        count += 1
    return count


def in_thread():
    return 2


def in_pool(number):
    return number * 2


def in_greenlet(parent):
    parent.switch()
    return 3


def never():  # pragma: no cover
    return 4


if __name__ == "__main__":
    print(in_process(1))
"""
TESTS = """\
import multiprocessing, subprocess, sys, threading
import pytest
from library import work

def test_process():
    assert subprocess.check_output([sys.executable, "-m", "library.work"]).strip() == b"2"

def test_thread():
    thread = threading.Thread(target=work.in_thread)
    thread.start()
    thread.join()

def test_pool():
    pool = multiprocessing.get_context("spawn").Pool(1)
    assert pool.map(work.in_pool, [1]) == [2]
    pool.close()
    pool.join()

def test_greenlet():
    greenlet = pytest.importorskip("greenlet")
    other = greenlet.greenlet(work.in_greenlet)
    other.switch(greenlet.getcurrent())
    assert other.switch() == 3
"""
LOOPS = """\
def odd(numbers): return [each for each in numbers if each % 2]


def halves(numbers):
    for each in numbers:
        if each > 1:
            each //= 2
        yield each
"""
LOOP_TESTS = """\
import sys
from library.loops import halves, odd

def watched(function):
    # None unless it is the gate that monitors.
    if hasattr(sys, "monitoring") and sys.monitoring.get_tool(4) == "pytest-baseline":
        return bool(sys.monitoring.get_local_events(4, function.__code__) & sys.monitoring.events.LINE)

def test_one_line():
    assert odd(range(4)) == [1, 3] and not watched(odd)

def test_last_line_comes_late():
    assert list(halves([])) == [] and watched(halves) is not False
    assert list(halves([4])) == [2] and not watched(halves)
    assert list(halves([1])) == [1]
"""


@pytest.fixture
def busy(project):
    project.write("library/work.py", WORK)
    project.write("library/unused.py", "import os\n\nHOME = os.sep\n")
    project.write("tests/test_work.py", TESTS)
    project.append("pyproject.toml", 'filterwarnings = ["error"]\n')
    return project


def reported(project):
    totals = json.loads(project.run(sys.executable, "-m", "coverage", "json", "-q", "-o", "-").stdout)["totals"]
    return [totals.get(key) for key in ("covered_lines", "num_statements", "covered_branches", "num_branches")]


def measured(signal):
    [tier] = signal["tiers"].values()
    assert tier["tests"]["failed"] == tier["tests"]["errors"] == 0
    return list(tier["coverage"].values())


def use_pytest_cov(project, *plugins):
    for plugin in ("pytest_cov.plugin", *plugins):
        pytest.importorskip(plugin)
        project.env["PYTEST_PLUGINS"] += f",{plugin}"


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "branch = true",
        'patch = ["subprocess"]\nbranch = true\nrelative_files = true',
        'concurrency = ["multiprocessing", "thread"]',
        'concurrency = ["greenlet", "thread"]\nbranch = true',
        'omit = ["*/unused.py"]\n[tool.coverage.report]\nexclude_also = ["if __name__"]',
    ],
    ids=["lines", "branches", "subprocesses", "multiprocessing", "greenlets", "exclusions"],
)
def test_figures_equal_those_of_coverage_py(busy, settings):
    if "greenlet" in settings:
        pytest.importorskip("greenlet")
    busy.append("pyproject.toml", f'[tool.coverage.run]\nsource = ["library"]\n{settings}\n')
    signal = busy.gate("init")
    assert not list(busy.root.glob(".coverage*"))
    assert busy.run(sys.executable, "-m", "coverage", "run", "-m", "pytest").returncode == 0
    busy.run(sys.executable, "-m", "coverage", "combine")
    assert measured(signal) == reported(busy)


@pytest.mark.parametrize("settings", ["", "branch = true"], ids=["lines", "branches"])
def test_a_function_is_watched_until_its_last_line_has_run(project, settings):
    project.write("library/loops.py", LOOPS)
    project.write("tests/test_loops.py", LOOP_TESTS)
    project.append("pyproject.toml", f'[tool.coverage.run]\nsource = ["library"]\n{settings}\n')
    signal = project.gate("init")
    assert project.run(sys.executable, "-m", "coverage", "run", "-m", "pytest").returncode == 0
    assert measured(signal) == reported(project)


@pytest.mark.parametrize("options", ["--cov=library", "--cov=library --cov-branch -n 2"])
def test_pytest_cov_in_addopts_keeps_its_figures(busy, options):
    use_pytest_cov(busy, "xdist.plugin")
    busy.append("pyproject.toml", f'addopts = "{options}"\n')
    assert busy.pytest().returncode == 0
    alone = reported(busy)
    busy.delete(".coverage")
    assert measured(busy.gate_in_pytest("--baseline-init")) == alone
    assert reported(busy) == alone


@pytest.mark.parametrize("settings", ["", "branch = true"])
def test_typed_cov_changes_neither_side(project, settings):
    use_pytest_cov(project)
    project.append("pyproject.toml", f"[tool.coverage.run]\n{settings}\n")
    recorded = measured(project.init())
    project.pytest("--cov=library")
    alone = reported(project)
    project.delete(".coverage")
    signal = project.gate_in_pytest("--baseline-eval", "--cov=library")
    assert (signal["decision"], measured(signal), reported(project)) == ("PROCEED", recorded, alone)


def test_paths_map_a_copy_back_to_the_source(project):
    project.write(".gitignore", "__pycache__/\n.coverage*\nstaged/\n")
    project.write(
        "tests/test_staged.py",
        "import runpy, shutil\n\ndef test_staged():\n"
        "    shutil.copytree('library', 'staged/library', dirs_exist_ok=True)\n"
        "    runpy.run_path('staged/library/tool.py')\n",
    )
    project.write("library/tool.py", "A = 1\nB = 2\n")
    project.append("pyproject.toml", '[tool.coverage.run]\ninclude = ["*/library/*"]\n')
    project.append("pyproject.toml", '[tool.coverage.paths]\nsource = ["library", "staged/library"]\n')
    signal = project.gate("init")
    project.run(sys.executable, "-m", "coverage", "run", "-m", "pytest")
    assert measured(signal) == reported(project)


@pytest.mark.parametrize(
    "setting", ["[tool.coverage.report]\nfail_under = 99", 'addopts = "--cov --cov-fail-under=99"']
)
def test_fail_under_is_review(project, setting):
    use_pytest_cov(project)
    project.append("pyproject.toml", setting + "\n")
    project.init()
    project.append(FEES, "\n\ndef unused():\n    return 1\n")
    signal = project.gate("eval")
    assert (signal["decision"], findings(signal)) == ("REVIEW", [("coverage", "fail_under")])
