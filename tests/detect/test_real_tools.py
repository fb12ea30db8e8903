"""Each proposed command is run as written, on a project with one passing and one failing test."""

import os
import subprocess

import pytest

from pytest_baseline.formats import read_coverage, read_lint, read_tests
from pytest_baseline.model.protocol import Tier

ADD = "function add(a, b) {\n  return a + b;\n}\n"
CASES = "it('adds', () => assert.equal(add(1, 2), 3));\nit('breaks', () => assert.equal(add(1, 2), 4));\n"
COMMON_JS = {
    "add.js": ADD + "module.exports = add;\n",
    "test/add.test.js": "const assert = require('assert'), add = require('../add');\n" + CASES,
}


@pytest.fixture
def run(tmp_path):
    def run(tier, command, reports=()):
        """Whether the command succeeded, and the reports that it wrote."""
        folder = tmp_path / tier.cwd
        for pattern in reports:
            for old in folder.glob(pattern):
                os.utime(old, (1, 1))
            if "*" not in os.path.dirname(pattern):
                (folder / pattern).parent.mkdir(parents=True, exist_ok=True)
        done = subprocess.run(command, shell=True, cwd=folder, env=os.environ | tier.env, stdin=subprocess.DEVNULL)
        return not done.returncode, lambda patterns: [
            file for pattern in patterns for file in folder.glob(pattern) if file.stat().st_mtime > 1
        ]

    return run


@pytest.fixture
def check(run, tmp_path):
    def check(tier, covered=True, failing=1):
        succeeded, written = run(tier, tier.test, tier.test_report + tier.coverage_report)
        results = read_tests(written(tier.test_report), base=tmp_path / tier.cwd, succeeded=succeeded)
        assert (results.counts.passed, results.counts.failed + results.counts.errors) == (1, failing)
        assert any("breaks" in name.lower() for name in results.failures)
        assert bool(tier.coverage_report) == covered
        if covered:
            assert read_coverage(written(tier.coverage_report), base=tmp_path / tier.cwd)[0].lines_covered

    return check


@pytest.fixture
def lint(run):
    def lint(tier):
        succeeded, written = run(tier, tier.lint, tier.lint_report)
        return read_lint(written(tier.lint_report), succeeded=succeeded)

    return lint


def test_ruff_fixes_nothing_and_leaves_no_cache(need, detect, lint, tmp_path):
    need("ruff")
    settings = "[tool.ruff]\nfix = true\nlint.select = ['F']"
    (tier,) = detect({"pyproject.toml": settings, "a.py": "import os\n", "test_a.py": ""}).tiers
    assert lint(tier) == lint(tier) == {"F401": 1}
    assert not (tmp_path / ".ruff_cache").exists()


def test_vitest_vite_and_eslint(need, detect, check, lint, run, tmp_path):
    need("vitest", "vite", "eslint")
    scripts = {"test": "vitest --watch", "build": "vite build", "lint": "eslint . --fix --cache --max-warnings 0"}
    (tier,) = detect(
        {
            "web/package.json": {"type": "module", "scripts": scripts, "devDependencies": {"vitest": "*"}},
            "web/eslint.config.js": "export default [{rules: {'no-var': 'error', 'no-console': 'warn'}}];",
            "web/index.html": '<script type="module" src="/add.js"></script>',
            "web/add.js": f"export {ADD}var sum = add(1, 2);\nconsole.log(sum);\n",
            "web/add.test.js": "import {it, assert} from 'vitest';\nimport {add} from './add';\n" + CASES,
        }
    ).tiers
    check(tier)
    succeeded, written = run(tier, tier.build)
    assert succeeded and len(written([f"{tier.artifacts[0]}/{tier.critical[0]}"])) == 1
    assert lint(tier) == {"no-console": 1, "no-var": 1}
    assert not (tmp_path / "web/.eslintcache").exists()


@pytest.mark.parametrize("runner", ["jest", "vitest"])
def test_a_moved_root_and_unasked_thresholds_break_nothing(need, detect, run, runner):
    need(runner)
    settings = {
        "jest.config.js": "module.exports = {rootDir: 'src', coverageThreshold: {global: {functions: 100}}};",
        "vitest.config.mjs": "export default {root:'src', test: {globals: true, coverage: {thresholds: {lines: 99}}}}",
    }
    code = {
        "src/a.js": "function unused() {\n  return 1;\n}",
        "src/a.test.js": "it('loads', () => { require('./a'); });",
    }
    (tier,) = detect({"package.json": {"scripts": {"test": runner}}, **settings, **code}).tiers
    succeeded, written = run(tier, tier.test, tier.test_report)
    assert succeeded and written(tier.test_report) and written(tier.coverage_report)


def test_jest_names_a_file_that_fails_to_load(need, detect, check):
    need("jest")
    manifest = {"scripts": {"test": "eslint . && NODE_ENV=test jest --watch"}}
    (tier,) = detect({"package.json": manifest, **COMMON_JS, "test/load.test.js": "require('absent');"}).tiers
    check(tier, failing=2)


@pytest.mark.parametrize("script", ["mocha -R dot --bail 'test/**/*.js'", "c8 --reporter=text mocha"])
def test_mocha(need, detect, check, script):
    need("mocha", "c8")
    (tier,) = detect({"package.json": {"scripts": {"test": script}, "devDependencies": {"c8": "*"}}, **COMMON_JS}).tiers
    check(tier)


@pytest.mark.parametrize("scripts", [{}, {"test": "node --experimental-test-coverage --test test/add.test.js"}])
def test_node_test(need, detect, check, scripts):
    need("node")
    test = "const {it} = require('node:test');\n" + COMMON_JS["test/add.test.js"]
    (tier,) = detect({"package.json": {"scripts": scripts}, **COMMON_JS, "test/add.test.js": test}).tiers
    check(tier, covered=bool(scripts))


def test_bun(need, detect, check):
    need("bun")
    (tier,) = detect({"package.json": {"scripts": {"test": "bun test"}}, **COMMON_JS}).tiers
    check(tier)


def test_go(need, detect, check):
    need("go")
    tests = "func TestAdds(t *testing.T) { Add(1, 2) }\nfunc TestBreaks(t *testing.T) { t.Fail() }\n"
    (tier,) = detect(
        {
            "tool/go.mod": "module example.org/tool\ngo 1.20\n",
            "tool/add.go": "package tool\nfunc Add(a, b int) int { return a + b }\n",
            "tool/add_test.go": f'package tool\nimport "testing"\n{tests}',
        }
    ).tiers
    check(tier)


def test_cargo_workspace_and_clippy(need, detect, check, lint):
    need("cargo", "cargo-clippy")
    crate = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'
    (tier,) = detect(
        {
            "Cargo.toml": '[workspace]\nmembers = ["a", "b"]\nresolver = "2"\n',
            "clippy.toml": "",
            "a/Cargo.toml": crate.format("a"),
            "a/src/lib.rs": "#[test]\nfn breaks() { panic!() }\n",
            "b/Cargo.toml": crate.format("b"),
            "b/src/lib.rs": "pub fn one() -> u8 { return 1; }\n#[test]\nfn adds() {}\n",
        }
    ).tiers
    check(tier, covered=False)
    assert lint(tier) == lint(tier) == {"clippy::needless_return": 1}


def test_vitest_writes_the_json_of_jest(need, write, check):
    need("vitest")
    write(COMMON_JS)
    command = "npx --no-install vitest run --globals --reporter=json --outputFile=run.json"
    check(Tier("web", test=command, test_report=("run.json",)), covered=False)
