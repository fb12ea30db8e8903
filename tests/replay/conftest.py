import posixpath
import subprocess
from fnmatch import fnmatch
from functools import cache
from textwrap import dedent

import pytest

from pytest_baseline.measure.probing.pytest_run import run_pytest
from pytest_baseline.measure.rerunning.prove import prove
from pytest_baseline.measure.rerunning.replay import replay
from pytest_baseline.measure.workspace import Workspace
from pytest_baseline.model.change import Diff, Layout
from pytest_baseline.model.protocol import Tier
from pytest_baseline.model.results import file_of
from pytest_baseline.vcs.registry import repository

LIBRARY = {
    ".gitignore": "__pycache__/\n.pytest_cache/\n.env\nout/\n",
    "pyproject.toml": '[project]\nname = "loans"\nversion = "1"\n\n[tool.pytest.ini_options]\npythonpath = ["."]\n',
    "loans/__init__.py": "",
    "loans/fees.py": """
        DAILY = 2


        def fine(days, cap=20):
            return min(days * DAILY, cap)


        def notice(days):
            return f"You owe {fine(days)}\\n"


        class Shelf:
            def __init__(self):
                self.books = set()

            def add(self, title):
                self.books.add(title)
                return len(self.books)
        """,
    "tests/conftest.py": """
        import pytest

        from loans.fees import Shelf


        @pytest.fixture
        def shelf():
            return Shelf()
        """,
    "tests/golden/notice.txt": "You owe 2\n",
    "tests/test_fees.py": """
        from pathlib import Path

        from loans.fees import fine, notice


        def test_cap():
            assert fine(99) == 20


        def test_notice():
            assert notice(1) == (Path(__file__).parent / "golden/notice.txt").read_text()


        def test_shelf(shelf):
            assert shelf.add("Emma") == 1
        """,
}


class Files:
    """A small project in memory, with a reference revision and edits on top of it."""

    def __init__(self):
        self.old, self.new = {}, {}
        self.cwd, self.source, self.import_roots = ".", ("loans",), (".",)
        self.write(LIBRARY)
        self.commit()

    def write(self, files):
        self.new |= {path: dedent(text).lstrip("\n") for path, text in files.items()}

    def append(self, path, text):
        self.new[path] += "\n\n" + dedent(text) + "\n"

    def replace(self, path, old, new):
        assert old in self.new[path]
        self.new[path] = self.new[path].replace(old, new)

    def move(self, old, new):
        self.new[new] = self.new.pop(old)

    def commit(self):
        self.old = dict(self.new)

    def diff(self):
        changed = {
            path: "added" if path not in self.old else "modified" if path in self.new else "deleted"
            for path in {*self.old, *self.new}
            if self.old.get(path) != self.new.get(path)
        }
        old, new = ({path: text.encode() for path, text in side.items()} for side in (self.old, self.new))
        return Diff(sorted(new), changed, old.get, new.get)

    def layout(self, *collected):
        named = (path for path in (*self.old, *self.new) if fnmatch(path.rpartition("/")[2], "test_*.py"))
        return Layout(self.cwd, self.source, self.import_roots, frozenset((*named, *collected)))


class Project(Files):
    """The same, run by real pytest in a real working tree."""

    def __init__(self, root):
        super().__init__()
        self.root = root
        self.tier = Tier("unit", pytest=("-p", "no:randomly"), env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
        subprocess.run(["git", "init", "-q", root], check=True)

    def save(self):
        for path, text in self.new.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(text)

    def replay(self, old_tier=None):
        return self._measure(replay, old_tier)

    def prove(self):
        return self._measure(prove)

    def _measure(self, how, *more):
        self.save()
        with Workspace(self.root, cache(lambda: repository(self.root))) as workspace:
            main = run_pytest(workspace, self.tier)
            assert not main.problem
            self.failures = main.results.counts.failed + main.results.counts.errors
            layout = self.layout(*(posixpath.normpath(f"{self.cwd}/{file_of(each)}") for each in main.results.cases))
            return how(workspace, self.tier, layout, self.diff(), main.results, *more)


@pytest.fixture
def files():
    return Files()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")
