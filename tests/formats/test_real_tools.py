import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from pytest_baseline.model.errors import ReportError
from pytest_baseline.model.results import Counts, Failure


@pytest.fixture
def run(tmp_path):
    """Writes the files, runs a program beside them, and returns what it printed."""

    def run(command, files=None, stderr=subprocess.DEVNULL):
        program, *arguments = command.split()
        if not (find_spec(arguments[1]) if program == "python" else shutil.which(program)):
            pytest.skip(f"cannot run {command}")
        for name, text in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        program = sys.executable if program == "python" else program
        return subprocess.run([program, *arguments], cwd=tmp_path, stdout=subprocess.PIPE, stderr=stderr).stdout

    return run


NODE = """import { describe, test } from "node:test";
describe("cart", () => {
  test("adds", () => {});
  test("totals", () => { throw new Error("wrong total"); });
  test("ships", { todo: true }, () => { throw new Error("soon"); });
});"""


@pytest.mark.parametrize("reporter", ["tap", "junit"])
def test_node(run, outcomes, reporter):
    files = {"a.test.mjs": NODE, "broken.test.mjs": "throw 1"}
    assert outcomes(run(f"node --test --test-reporter={reporter}", files)) == {
        "cart::adds": "passed",
        "cart::totals": "failed",
        "cart::ships": "skipped",
        "broken.test.mjs": "failed",
    }


def test_prove(run, outcomes):
    script = 'use Test::More; subtest cart => sub { ok 1, "adds"; is 3, 4, "totals"; done_testing }; done_testing'
    assert outcomes(run("prove -v", {"t/a.t": script})) == {
        "t/a.t > cart::adds": "passed",
        "t/a.t > cart::totals": "failed",
    }


def test_pytest_with_reruns(run, results, tmp_path):
    pytest.importorskip("pytest_rerunfailures")
    tests = "runs = []\ndef test_luck():\n    runs.append(1)\n    assert runs[1:]\ndef test_bad():\n    assert 0\n"
    run("python -m pytest -p no:baseline --reruns 2 --junitxml out.xml", {"test_a.py": tests})
    read = results((tmp_path / "out.xml").read_bytes())
    assert (read.counts, read.flaky) == (Counts(passed=1, failed=1), {"test_a::test_luck"})


GO = """package cart
import ("os"; "testing")
func TestTable(t *testing.T) { t.Run("ok", func(*testing.T) {}); t.Run("bad", func(t *testing.T) { t.Error("no") }) }
func TestParent(t *testing.T) { t.Run("skip", func(t *testing.T) { t.Skip() }); t.Fail() }
func TestExit(t *testing.T) { os.Exit(3) }
"""


def test_go(run, results, outcomes):
    files = {"go.mod": "module shop\ngo 1.18\n", "cart/a_test.go": GO, "broken/a_test.go": "package a\nvar _ = absent"}
    output = run("go test -json -vet=off ./...", files)
    assert outcomes(output) == {
        "shop/cart::TestTable/ok": "passed",
        "shop/cart::TestTable/bad": "failed",
        "shop/cart::TestParent/skip": "skipped",
        "shop/cart::TestExit": "failed",
        "shop/broken": "error",
    }
    assert results(output).parts == {"shop/cart::TestParent": {"": "failed"}}
    assert results(output).failures["shop/cart::TestTable/bad"].message == "a_test.go:3: no"


CRATE = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": """/// ```
/// assert!(shop::open());
/// ```
pub fn open() -> bool { return true; }
#[test] fn totals() { println!("test quoted ... ok"); panic!("wrong total"); }
#[test] #[ignore = "slow"] fn ships() {}
#[test] #[should_panic] fn refuses() { panic!() }
""",
}


def test_cargo(run, results, outcomes):
    output = run("cargo test --offline --no-fail-fast", CRATE, stderr=subprocess.STDOUT)
    assert outcomes(output) == {
        "shop (src/lib.rs)::totals": "failed",
        "shop (src/lib.rs)::ships": "skipped",
        "shop (src/lib.rs)::refuses": "passed",
        "shop (doc)::src/lib.rs - open": "passed",
    }
    assert results(run("cargo test --offline --lib")).failures == {"totals": Failure("wrong total", "src/lib.rs", 5)}
    with pytest.raises(ReportError, match="without --quiet"):
        results(run("cargo test --offline --lib --quiet"))


def test_clippy(run, lint):
    command = "cargo-clippy clippy --offline --all-targets --message-format json"
    assert lint(run(command, CRATE)) == {"clippy::needless_return": 1}
    with pytest.raises(ReportError, match="does not compile"):
        lint(run(command, {"src/lib.rs": "pub fn a() { absent() }"}))


@pytest.mark.parametrize("style", ["json", "json-lines", "sarif"])
def test_ruff(run, lint, style):
    output = run(f"python -m ruff check --isolated --select F --output-format {style}", {"a.py": "import os, re\n"})
    assert lint(output) == {"F401": 2}


def test_mypy(run, lint):
    command = "python -m mypy --output json a.py"
    assert lint(run(command, {"a.py": "size: int = ''\nreveal_type(size)\n"})) == {"assignment": 1}
    assert lint(run(command, {"a.py": "size = 1\n"}), succeeded=True) == {}
