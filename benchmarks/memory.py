"""Reads the costliest known shape of each input at its limit, under a cap on memory and CPU time. Linux only.

Usage: python benchmarks/memory.py [PART OF A NAME...]

It writes files of up to 1,000 MB, one at a time. tests/limits/test_capped.py has the inputs past the limits.
"""

import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))
from harness import Project  # noqa: E402
from limits.capped import MB, capped, fill  # noqa: E402
from limits.samples import BASELINE, UNIT  # noqa: E402

MEMORY, SECONDS = 6000 * MB, 120
READ = """
import sys
from pathlib import Path
from limits import samples
from pytest_baseline.gate.signals import attempt
def read():
    getattr(samples, sys.argv[1])(Path("input"))
    return {"summary": "read"}
print(attempt(read)["summary"])
"""
TOP, _, REST = BASELINE.partition('<File name="t.py">')
BEFORE, AFTER = f'{TOP}<File name="t.py">', REST
TEST = '\n        <Test name="test_a_name_of_the_usual_length_@" body="0123@"/>'
NESTED = '{"":' * 99 + "0" + "}" * 99 + ","  # 100 values
DOTTED = "[k@" + ".a" * 30 + "]\n"
LINES = "".join(f"DA:{number},1\n" for number in range(1, 501))
CTRF = '{"results": {"tests": [{"name": "a", "status": "passed"}]}, "more": ['
# A reader in `samples`, the file's head, what it repeats, its tail, and how often or up to which size.
FILES = {
    "protocol": ("protocol", UNIT, DOTTED, "```\n", {"size": MB}),
    "contract": ("contract", "", DOTTED, "", {"size": MB}),
    "record": ("record", "", DOTTED, "", {"size": MB}),
    "baseline of 100,000 tests": ("baseline", BEFORE, TEST, AFTER, {"count": 100_000}),
    "baseline of tests": ("baseline", BEFORE, TEST, AFTER, {"size": 200 * MB}),
    "baseline of bare tags": ("baseline", BEFORE, "<a/>b", AFTER, {"count": 15_999_000}),
    "snapshot": ("snapshot", "[", NESTED, "0]", {"count": 99_999}),
    "JSON settings": ("jsonc", '{"a": [', NESTED, "0]}", {"count": 9_999}),
    "JSON settings of text": ("jsonc", '{"a": [', f'"{"history, " * 12}",', "0]}", {"size": 100 * MB - 1000}),
    "TOML settings": ("toml_settings", "", DOTTED, "", {"size": 2 * MB - 1000}),
    "JSON report": ("tests", CTRF, NESTED, "0]}", {"count": 99_999}),
    "JSON line of a report": (
        "tests",
        '{"Action": "pass", "a": [',
        "[" * 99 + "]" * 99 + ",",
        "0]}",
        {"size": 20 * MB},
    ),
    "XML between two cases": ("tests", "<testsuite>", "<a/>b", "</testsuite>", {"size": 200 * MB}),
    "JUnit": ("tests", "<testsuite>", '<testcase name="@"/>', "</testsuite>", {"size": 1000 * MB}),
    "LCOV": ("coverage", "SF:a.js\n", "DA:@,1\n", "end_of_record\n", {"size": 1000 * MB}),
    "LCOV of one source file that just fits": (
        "coverage",
        "SF:a.js\n",
        "DA:@,1\n",
        "end_of_record\n",
        {"count": 11_000_000},
    ),
    "LCOV of 5 million lines": ("coverage", "", f"SF:@.js\n{LINES}end_of_record\n", "", {"count": 10_000}),
    "Go profile": ("coverage", "mode: set\n", "@.go:1.1,21.1 1 1\n", "", {"size": 1000 * MB}),
}


def runs(folder):
    project, caps = Project.sample(folder / "project"), {"memory": MEMORY, "seconds": SECONDS}
    project.init()
    gate, alone = (sys.executable, "-m", "pytest_baseline"), Project(folder / "files")
    alone.env["PYTHONPATH"] = str(TESTS)

    def file(reader, *parts):
        fill(alone.root / "input", *parts[:-1], **parts[-1])
        return capped(alone, sys.executable, "-c", READ, reader, **caps)

    def hook():
        fill(folder / "payload", '{"a": [', "[" * 99 + "]" * 99 + ",", "0]}", size=50 * MB)
        return capped(project, *gate, "hook", "tool", "--host", "claude", stdin=folder / "payload", **caps)

    def source():
        fill(project.root / "library/data.py", "", "a\n", "", count=500_000)
        return capped(project, *gate, "eval", **caps)

    yield from ((name, lambda parts=parts: file(*parts)) for name, parts in FILES.items())
    yield "hook input", hook
    yield "Python statements", source


def main(*wanted):
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, run in runs(Path(folder)):
            if not wanted or any(part in name for part in wanted):
                done = run()
                failed |= done.code > 128 or "Traceback" in done.output or "ran out of memory" in done.output
                said = done.output.strip().partition("\n")[0][:100]
                print(f"{name}: {done.peak / MB:,.0f} MB, {done.seconds:.1f} s, exit {done.code}: {said}", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
