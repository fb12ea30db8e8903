"""Real working trees, driven as their users drive them."""

import os
import shutil
import subprocess

import pytest

from pytest_baseline.vcs.registry import repository


class Tree:
    program = ""

    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def run(self, *args, program=None):
        done = subprocess.run([program or self.program, *map(str, args)], cwd=self.root, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, files):
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files):
        self.write(files)
        self.record()
        return self.view().revision()

    def view(self):
        return repository(self.root)


class GitTree(Tree):
    program, default = "git", "main"

    def create(self):
        self.run("init", "-q", "-b", "main")
        return self

    def record(self):
        self.run("add", "-A")
        self.run("commit", "-qm", "change")

    def ignore(self, *patterns):
        self.write({".gitignore": "\n".join(patterns)})

    def branch(self, name):
        self.run("switch", "-qc", name)

    def switch(self, name):
        self.run("switch", "-q", name)

    def merge(self, name):
        self.run("merge", "-q", "--no-commit", "--no-ff", name)

    def clone(self, root, *options):
        self.run("clone", "-q", *options, self.root.as_uri(), root)
        return GitTree(root)


class MercurialTree(Tree):
    program, default = "hg", "default"

    def create(self):
        self.run("init")
        return self

    def record(self):
        self.run("commit", "-Aqm", "change")

    def ignore(self, *patterns):
        self.write({".hgignore": "\n".join(("syntax: glob", *patterns))})

    def branch(self, name):
        self.run("branch", name)

    def switch(self, name):
        self.run("update", name)

    def merge(self, name):
        self.run("merge", name)


class SubversionTree(Tree):
    program, default = "svn", "trunk"

    def create(self):
        server = self.root.parent / "server"
        self.run("create", server, program="svnadmin")
        self.run("mkdir", "-m", "layout", f"{server.as_uri()}/trunk", f"{server.as_uri()}/branches")
        self.run("checkout", f"{server.as_uri()}/trunk", ".")
        return self

    def record(self):
        self.run("add", "--force", ".")
        self.run("commit", "-m", "change")

    def ignore(self, *patterns):
        self.run("propset", "svn:global-ignores", "\n".join(patterns), ".")

    def branch(self, name):
        self.run("copy", "-m", "branch", "^/trunk", f"^/branches/{name}")
        self.switch(name)

    def switch(self, name):
        self.run("switch", "^/trunk" if name == "trunk" else f"^/branches/{name}")

    def merge(self, name):
        self.run("merge", f"^/{name}")


class FossilTree(Tree):
    program, default = "fossil", "trunk"
    _starts = ()

    def create(self):
        self.run("init", "../project.fossil")
        self.run("open", "../project.fossil")
        return self

    def record(self):
        self.run("addremove", "--dotfiles")
        self.run("commit", "--hash", "--no-warnings", "-m", "change", *self._starts)
        self._starts = ()

    def ignore(self, *patterns):
        self.write({".fossil-settings/ignore-glob": "\n".join(patterns)})

    def branch(self, name):
        self._starts = ("--branch", name)

    def switch(self, name):
        self.run("update", name)

    def merge(self, name):
        self.run("merge", name)


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path_factory):
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_", "P4"))]:
        monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text('[user]\nname = t\nemail = t@example.org\n[protocol "file"]\nallow = always\n')
    for name, value in {"HOME": home, "USER": "t", "HGUSER": "t", "LC_ALL": "C.UTF-8"}.items():
        monkeypatch.setenv(name, str(value))


@pytest.fixture
def create(tmp_path):
    def create(program, name="work"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
        kind = next(kind for kind in Tree.__subclasses__() if kind.program == program)
        return kind(tmp_path / name).create()

    return create


@pytest.fixture(params=["git", "hg", "svn", "fossil"])
def tree(request, create):
    return create(request.param)


@pytest.fixture
def git(create):
    return create("git")
