"""Proves on a throw-away project that the gate, as installed here, passes good code and stops bad code."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from ...model.errors import GateError
from ...model.names import PROTOCOL
from ...vcs.roots import find_root
from ..interpreter import ARGUMENTS

_FILES = {
    PROTOCOL: '```toml\n[tiers.unit]\npytest = ["test_sums.py"]\n```\n',
    "pytest.ini": "[pytest]\npythonpath = .\n",
    "sums.py": "def double(number):\n    return number * 2\n",
    "test_sums.py": "from sums import double\n\n\ndef test_double():\n    assert double(3) == 6\n",
}
_SECONDS = 120


def rehearse() -> str:
    with tempfile.TemporaryDirectory(prefix="baseline-doctor-") as folder:
        root = Path(folder)
        # Under TMPDIR inside a working tree, init would otherwise write to that tree's root.
        if (above := find_root(os.path.realpath(folder))) != os.path.realpath(folder):
            raise GateError(f"the folder for temporary files is inside the project {above}; set TMPDIR to another")
        for name, text in _FILES.items():
            (root / name).write_text(text, "utf-8")
        _expect(root, "init", 0)
        _expect(root, "eval", 0)
        (root / "sums.py").write_text(_FILES["sums.py"].replace("* 2", "+ 2"), "utf-8")
        _expect(root, "eval", 1)
    return "a throw-away project got PROCEED, and STOP once it was broken"


def _expect(root: Path, command: str, code: int) -> None:
    # These are meant for the user's own suite, and its plugins may need what only that project has.
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "COVERAGE_"))}
    try:
        done = subprocess.run(
            [sys.executable, *ARGUMENTS, command, "--json"],
            cwd=root,
            env=env | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS,
        )
        signal = json.loads(done.stdout)
    except (subprocess.TimeoutExpired, ValueError):
        raise GateError(f"`{command}` gave no signal on a throw-away project; install pytest-baseline again") from None
    if done.returncode != code:
        causes = [signal["summary"], *(row["message"] for row in signal["violations"][:1])]
        raise GateError(f"`{command}` exited with {done.returncode} on a throw-away project: {': '.join(causes)}")
