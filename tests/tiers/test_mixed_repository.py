"""One repository of Python, a Vite front end, Go and Rust, gated from a bare `init` with no edit by hand."""

import json
import shutil
from pathlib import Path

import pytest
from harness import BASELINE, Project

NODE_MODULES = Path(__file__).parents[1] / "tools" / "node_modules"
pytestmark = pytest.mark.skipif(
    not (NODE_MODULES.is_dir() and shutil.which("go") and shutil.which("cargo")),
    reason="needs go, cargo, and `npm ci` in tests/tools",
)

PYTHON, WEB, GO, RUST = "tests/test_loans.py", "web/src/cart.test.js", "tool/slug_test.go", "engine/src/lib.rs"
FILES = {
    ".gitignore": "__pycache__/\nnode_modules\ndist/\ntarget/\nCargo.lock\n",
    "pyproject.toml": '[project]\nname = "loans"\nversion = "1"\n[tool.pytest.ini_options]\npythonpath = ["."]\n',
    "loans/__init__.py": "def due(day):\n    return day + 14\n",
    PYTHON: """from loans import due

def test_due():
    assert due(1) == 15

def test_zero():
    assert due(0) > 0

def test_order():
    assert due(2) > due(1)
""",
    "web/package.json": json.dumps(
        {
            "type": "module",
            "scripts": {"test": "vitest", "build": "vite build", "lint": "eslint ."},
            "devDependencies": {"vitest": "*", "vite": "*", "eslint": "*", "@vitest/coverage-v8": "*"},
        }
    ),
    "web/eslint.config.js": "export default [{rules: {'no-var': 'error', 'no-console': 'warn'}}];\n",
    "web/index.html": '<script type="module" src="/src/cart.js"></script>\n',
    "web/src/cart.js": "export const total = (a, b) => a + b;\nconsole.log(total(1, 2));\n",
    WEB: """import {describe, expect, it} from 'vitest';
import {total} from './cart.js';

describe('cart', () => {
  it('adds prices', () => {
    expect(total(1, 2)).toBe(3);
  });
  it('starts empty', () => { expect(total(0, 0)).toBe(0); });
  it('keeps one price', () => { expect(total(4, 0)).toBe(4); });
});
""",
    "tool/go.mod": "module example.org/tool\n\ngo 1.20\n",
    "tool/slug.go": """package tool

import "strings"

func Slug(s string) string { return strings.ReplaceAll(s, " ", "-") }
""",
    GO: """package tool

import "testing"

func TestSlug(t *testing.T) {
	if Slug("a b") != "a-b" {
		t.Error("no dash")
	}
}
func TestEmpty(t *testing.T) { if Slug("") != "" { t.Fail() } }
func TestWord(t *testing.T) { if Slug("a") != "a" { t.Fail() } }
""",
    "engine/Cargo.toml": '[package]\nname = "engine"\nversion = "0.1.0"\nedition = "2021"\n',
    RUST: """pub fn double(n: u8) -> u8 { n * 2 }

#[test]
fn doubles() {
    assert_eq!(double(2), 4);
}
#[test] fn zero() { assert_eq!(double(0), 0); }
#[test] fn grows() { assert!(double(1) > 1); }
""",
}


def ids(python, web, go, rust):
    return {
        ("unit", f"{PYTHON}::{python}"),
        ("web", f"src/cart.test.js::cart > {web}"),
        ("tool", f"example.org/tool::{go}"),
        ("engine", f"engine (src/lib.rs)::{rust}"),
    }


def named(signal, metric):
    return {(found["tier"], found["subject"]) for found in signal["violations"] if found["metric"] == metric}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("mixed") / "project")
    for name, content in FILES.items():
        project.write(name, content)
    (project.root / "web/node_modules").symlink_to(NODE_MODULES)
    project.git("init", "-b", "main")
    project.first = project.init()
    return project


@pytest.fixture
def mixed(recorded):
    yield recorded
    recorded.git("checkout", ".")


def test_a_bare_init_leads_to_proceed(mixed):
    tiers = mixed.first["tiers"]
    assert {name: tier["tests"]["passed"] for name, tier in tiers.items()} == dict.fromkeys(
        ("unit", "web", "tool", "engine"), 3
    )
    assert all(tiers[name]["coverage"]["lines_covered"] for name in ("unit", "web", "tool"))
    assert tiers["web"]["lint"]["by_rule"] == {"no-console": 1}
    assert "assets/index*.js" in mixed.read(BASELINE)
    assert mixed.gate("eval", cwd="web/src")["decision"] == "PROCEED"
    assert mixed.git("status", "--porcelain") == ""
    assert mixed.gate("check")["cached"]


def test_a_regression_in_each_tier_is_named(mixed):
    mixed.replace("loans/__init__.py", "14", "13")
    mixed.replace("web/src/cart.js", "a + b", "a - b")
    mixed.append("web/src/cart.js", f"var banner = '{'sale ' * 200}';\nglobalThis.banner = banner;\n")
    mixed.replace("tool/slug.go", '"-"', '"_"')
    mixed.replace(RUST, "n * 2", "n * 3")
    signal = mixed.gate("eval")
    assert signal["decision"] == "STOP"
    assert named(signal, "test_failed") == ids("test_due", "adds prices", "TestSlug", "doubles")
    assert named(signal, "lint") == {("web", "no-var")}
    assert ("web", "assets/index*.js") in named(signal, "artifact_size")


def test_deleted_and_skipped_tests_are_caught(mixed):
    mixed.replace(PYTHON, "def test_zero():\n    assert due(0) > 0\n", "import pytest\n@pytest.mark.skip")
    mixed.replace(WEB, "it('starts empty'", "// it('starts empty'")
    mixed.replace(WEB, "it('keeps", "it.skip('keeps")
    mixed.replace(GO, "func TestEmpty", "// func TestEmpty")
    mixed.replace(GO, "TestWord(t *testing.T) {", "TestWord(t *testing.T) { t.Skip();")
    mixed.replace(RUST, "#[test] fn zero", "// #[test] fn zero")
    mixed.replace(RUST, "fn grows", "#[ignore] fn grows")
    signal = mixed.gate("eval")
    assert signal["decision"] == "REVIEW"
    assert named(signal, "test_missing") == ids("test_zero", "starts empty", "TestEmpty", "zero")
    assert named(signal, "test_skipped") == ids("test_order", "keeps one price", "TestWord", "grows")


def test_renamed_tests_are_quiet(mixed):
    mixed.replace(PYTHON, "test_due", "test_a_loan_lasts_a_fortnight")
    mixed.replace(WEB, "adds prices", "sums two items")
    mixed.replace(GO, "TestSlug", "TestDashesReplaceSpaces")
    mixed.replace(RUST, "fn doubles", "fn two_becomes_four")
    assert mixed.gate("eval")["violations"] == []


def test_code_that_does_not_compile_is_one_cause_and_no_missing_tests(mixed):
    mixed.append("web/src/cart.js", "const = ;\n")
    mixed.append("tool/slug.go", "var _ = absent\n")
    mixed.append(RUST, "pub fn other() { absent() }\n")
    signal = mixed.gate("eval")
    assert named(signal, "test_failed") == {("web", "src/cart.test.js"), ("tool", "example.org/tool")}
    assert named(signal, "build_failed") == {("web", "build")}
    assert not named(signal, "test_missing")
    [rust] = [found for found in signal["violations"] if found["metric"] == "run_incomplete"]
    assert "cannot find function `absent`" in rust["log"]
