"""Nothing is paid for until it is used."""

import sys

import pytest

HEAVY = {"pytest", "lxml", "jinja2", "rich", "coverage", "argparse", "subprocess"}


def imported(project, *arguments):
    done = project.run(sys.executable, "-X", "importtime", *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize("options", [[], ["--affected", "--json"]])
def test_a_cached_check_loads_no_library(gated, options):
    gated.gate("check", *options)
    assert gated.gate("check", *options)["cached"]  # which also settles the stamps of files that were just written
    loaded = imported(gated, "-m", "pytest_baseline", "check", *options)
    assert not loaded & HEAVY - imported(gated, "-c", "pass")


def test_the_unused_plugin_loads_nothing_else_of_ours(gated):
    gated.write("tests/test_loaded.py", "import sys\n\ndef test_it():\n    print(*sorted(sys.modules))\n")
    modules = gated.pytest("-s", "tests/test_loaded.py").stdout.split()
    assert [name for name in modules if name.startswith("pytest_baseline.")] == ["pytest_baseline.plugin"]
