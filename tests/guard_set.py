"""The model-labelled commands for the guard, and the project that their labels assume. They are only ever parsed."""

import hashlib
from pathlib import Path

from pytest_baseline.store import local, task_state

_FOLDER = Path(__file__).parent / "agents" / "guard"
_COMMITTED = """
    src/shop/__init__.py src/shop/cart.py src/shop/pricing.py src/shop/auth.py tests/test_cart.py tests/test_pricing.py
    README.md pyproject.toml package.json package-lock.json docs/index.md scripts/seed.py web/app.js
    migrations/0001_init.sql testing-protocol.md testing-baseline.xml testing-accepted/coverage-1.toml
    .claude/settings.json .codex/hooks.json .gemini/settings.json .opencode/plugins/pytest-baseline.js
    .agents/pytest-baseline/run.sh
"""
_MODIFIED = "src/shop/cart.py tests/test_cart.py"
_NEW = "src/shop/coupons.py notes/plan.md debug.py"
_IGNORED = """
    build/out/app.js dist/shop.whl node_modules/.cache/a .venv/bin/python htmlcov/index.html .coverage server.log
    src/shop/__pycache__/cart.pyc tests/__pycache__/test_cart.pyc .pytest_cache/v src/shop.egg-info/PKG-INFO
"""
_IGNORE = "build/ dist/ node_modules/ .venv/ htmlcov/ .coverage *.log __pycache__/ .pytest_cache/ *.egg-info/"
_PROTECTED = ["migrations/", "/src/shop/auth.py"]


def furnish(project):
    """A Git project with uncommitted work, ignored output and an active task."""
    for name in _COMMITTED.split():
        project.write(name, "committed\n")
    project.write(".gitignore", _IGNORE.replace(" ", "\n"))
    project.git("init", "-q")
    project.commit()
    for name in (_MODIFIED + " " + _NEW + _IGNORED).split():
        project.write(name, "not committed\n")
    local.save(str(project.root), task_state.NAME, {"phase": "active", "protected": _PROTECTED})
    return project


def commands(label, root, half=None):
    """Half 0 is for tuning; half 1 was set aside."""
    lines = (_FOLDER / f"{label}.txt").read_text("utf-8").splitlines()[1:]
    chosen = [line for line in lines if half in (None, hashlib.sha256(line.encode()).digest()[0] % 2)]
    # The project itself lies in the real /tmp.
    apart = [line.replace("/tmp/", f"{Path(root).parent}/tmp/") for line in chosen]
    return [line.replace("⏎", "\n").replace("{root}", str(root)) for line in apart]
