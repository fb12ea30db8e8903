import os
import shlex
import shutil

import pytest

from pytest_baseline.model.errors import GateError
from pytest_baseline.vcs.registry import repository
from pytest_baseline.vcs.roots import find_root


@pytest.fixture
def clone(git, tmp_path):
    git.commit({"a": "1"})
    return git.clone(tmp_path / "clone")


def stamps(paths):
    return {path: (path.stat().st_mtime_ns, path.stat().st_ino) if path.exists() else None for path in paths}


def test_pushing_a_branch_does_not_move_the_reference(clone):
    start = clone.view().revision()
    clone.branch("feature")
    clone.commit({"b": "1"})
    clone.run("push", "-qu", "origin", "feature")
    assert clone.view().reference() == (start, False)


def test_a_branch_starts_from_a_local_default_branch_that_is_ahead(clone):
    pushed = clone.view().revision()
    start = clone.commit({"b": "1"})
    assert clone.view().reference() == (pushed, True)
    clone.branch("feature")
    clone.commit({"c": "1"})
    assert clone.view().reference() == (start, False)


def test_a_branch_starts_from_a_remote_default_branch_that_is_ahead(git, clone):
    start = git.commit({"b": "1"})
    clone.run("fetch", "-q")
    clone.run("switch", "-qc", "feature", "origin/main")
    clone.commit({"c": "1"})
    assert clone.view().reference() == (start, False)


def test_the_remote_names_the_default_branch(git, tmp_path):
    git.commit({"a": "1"})
    git.branch("develop")
    start = git.commit({"b": "1"})
    clone = git.clone(tmp_path / "clone")
    clone.branch("feature")
    clone.commit({"c": "1"})
    assert clone.view().reference() == (start, False)


def test_detached_heads(git):
    start = git.commit({"a": "1"})
    git.run("switch", "-q", "--detach")
    assert git.view().reference() == (start, True)
    git.commit({"b": "1"})
    assert git.view().reference() == (start, False)


def test_the_fetch_commands_cure_a_shallow_clone(git, tmp_path):
    start = git.commit({"a": "1"})
    git.branch("feature")
    tip = git.commit({"b": "1"})
    git.switch("main")
    git.commit({"c": "1"})
    for name, options, cause in (("one", (), "not in this clone"), ("all", ("--no-single-branch",), "shallow")):
        clone = git.clone(tmp_path / name, "--depth=1", "--branch=feature", *options)
        assert clone.view().reference() == (tip, True)
        with pytest.raises(GateError, match=cause) as error:
            clone.view().reference("origin/main")
        clone.run(*shlex.split(str(error.value).partition("Run: git ")[2]))
        assert clone.view().reference("origin/main") == (start, False)


def test_nothing_in_the_repository_is_written(git):
    head = git.commit({"a": "1", "b": "1"})
    os.utime(git.root / "a", (1, 1))
    git.run("update-index", "--split-index")
    before = stamps((git.root / ".git").rglob("*"))
    view = git.view()
    assert (view.changed(head), view.ignored(), view.read(head, ["a"])) == ({}, [], {"a": b"1"})
    after = stamps((git.root / ".git").rglob("*"))
    # Git renews the time of a shared index whenever it reads one.
    assert {path.name[:11] for path in after if after[path] != before.get(path)} <= {"sharedindex"}


def test_the_index_cannot_hide_a_change(git):
    head = git.commit(dict.fromkeys(("assumed", "skipped", "dropped", "dropped-edited", "sparse"), "1"))
    git.run("update-index", "--assume-unchanged", "assumed")
    git.run("update-index", "--skip-worktree", "skipped", "sparse")
    git.run("rm", "-q", "--cached", "dropped", "dropped-edited")
    (git.root / "sparse").unlink()
    edited = ("assumed", "skipped", "dropped-edited")
    git.write(dict.fromkeys(edited, "2"))
    assert git.view().changed(head) == dict.fromkeys(edited, "modified")


def test_variables_of_a_git_hook_are_ignored(git, create, monkeypatch):
    head = git.commit({"a": "1"})
    other = create("git", "other")
    other.commit({"b": "1"})
    monkeypatch.setenv("GIT_DIR", str(other.root / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(other.root / ".git/index"))
    assert (git.view().revision(), git.view().files()) == (head, ["a"])


def test_read_gives_what_a_checkout_holds(git):
    git.run("config", "filter.shout.smudge", "tr a-z A-Z")
    files = {"a.txt": "x\ny\n", "b.up": "up\n", "line\nbreak": "1\n", ' "quoted"\t\\': "2", "caf\udce9": "3"}
    (git.root / "link").symlink_to("nowhere")
    head = git.commit({".gitattributes": "*.txt text eol=crlf\n*.up filter=shout\n", **files})
    expected = {name: data.encode() for name, data in files.items()}
    expected |= {"a.txt": b"x\r\ny\r\n", "b.up": b"UP\n", "link": b"nowhere"}
    assert git.view().read(head, list(expected)) == expected
    assert git.view().files() == sorted([*expected, ".gitattributes"])
    git.write({"a.txt": "x\r\ny\r\n", "line\nbreak": "2\n"})
    assert git.view().changed(head) == {"line\nbreak": "modified"}


def test_submodules(git, create, tmp_path):
    library = create("git", "library")
    library.commit({"code.py": "1", "old.py": "1", ".gitignore": "*.so"})
    before = git.commit({"a": "1"})
    git.run("submodule", "add", "-q", library.root, "deps/lib")
    head = git.commit({})
    git.write({"deps/lib/code.py": "2"})
    git.run("-C", "deps/lib", "commit", "-qam", "change")
    git.write({"deps/lib/new.py": "", "deps/lib/built.so": ""})
    view = git.view()

    assert view.changed(head) == {"deps/lib/code.py": "modified", "deps/lib/new.py": "added"}
    assert view.changed(before)["deps/lib/old.py"] == "added"
    assert view.read(head, ["deps/lib/code.py", "deps/lib"]) == {"deps/lib/code.py": b"1"}
    assert view.listing(head, "deps") == ["deps/lib/.gitignore", "deps/lib/code.py", "deps/lib/old.py"]
    assert view.ignored() == ["deps/lib/built.so"]
    assert find_root(str(git.root / "deps/lib")) == str(git.root / "deps/lib")
    uninitialised = git.clone(tmp_path / "clone").view()
    assert (uninitialised.files(), uninitialised.changed(head)) == ([".gitmodules", "a"], {})


def test_nested_repositories_count_and_other_worktrees_do_not(git, create):
    start = git.commit({"a": "1"})
    create("git", "work/nested").write({"inner.py": ""})
    git.run("worktree", "add", "-q", "trees/feature")
    assert git.view().files() == ["a", "nested/inner.py"]

    git.write({"trees/feature/a": "2"})
    view = repository(git.root / "trees/feature")
    assert (view.reference(), view.changed(start)) == ((start, False), {"a": "modified"})


def test_state_paths_notice_what_moves_the_reference_or_the_ignore_rules(git, clone):
    git.commit({"b": "1"})
    steps = [
        lambda: clone.run("fetch", "-q"),
        lambda: clone.branch("topic/x"),
        lambda: clone.run("commit", "-q", "--allow-empty", "-m", "change"),
        lambda: clone.run("branch", "-f", "main", "origin/main"),
        lambda: clone.write({".git/info/exclude": "b"}),
    ]
    for step in steps:
        paths = clone.view().state_paths()
        for path in filter(os.path.exists, paths):
            os.utime(path, (1, 1))
        before = stamps(paths)
        step()
        assert stamps(paths) != before


def test_a_refusal_is_an_error_with_gits_own_advice(git, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    with pytest.raises(GateError, match=r"safe\.directory"):
        git.view()


def test_a_worktree_whose_repository_is_gone_is_an_error(git, tmp_path):
    git.commit({"a": "1"})
    git.run("worktree", "add", "-q", tmp_path / "orphan")
    shutil.rmtree(git.root)
    with pytest.raises(GateError, match="not a git repository"):
        repository(tmp_path / "orphan")
