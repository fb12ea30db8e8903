"""What every adapter with history promises."""

import pytest

from pytest_baseline.model.errors import GateError
from pytest_baseline.vcs.roots import find_root

ODD = {"a b/é 'x'.txt": b"odd\n", "-dash": b"dash", "at@sign#%41.txt": b"at", "empty": b"", "blob": bytes(range(256))}


def test_changes_and_old_content(tree):
    first = tree.commit({"keep": "1\n", "edit": "1\n", "gone/file": "1\n", "undone": "1\n", **ODD})
    second = tree.commit({"undone": "22\n", "later": "1\n", "a b/é 'x'.txt": "other\n"})
    tree.write({"edit": "2\n", "new/deep/file": "", "undone": "1\n"})
    (tree.root / "gone/file").unlink()
    view = tree.view()

    local = {"edit": "modified", "gone/file": "deleted", "new/deep/file": "added"}
    assert view.changed(second) == {**local, "undone": "modified"}
    assert view.changed(first) == {**local, "later": "added", "a b/é 'x'.txt": "modified"}
    assert view.read(first, [*ODD, "later", "gone", "absent"]) == ODD
    assert view.read(second, ["gone/file", "undone", "-dash", "at@sign#%41.txt"]) == {
        "gone/file": b"1\n",
        "undone": b"22\n",
        "-dash": b"dash",
        "at@sign#%41.txt": b"at",
    }
    assert view.listing(first, "a b") == ["a b/é 'x'.txt"]
    assert view.listing(second, "gone") == ["gone/file"]
    assert view.listing(first, "a") == []
    assert view.history("undone", 5) == [second, first]
    assert view.history("undone", 1) == [second]
    assert view.history("absent", 5) == []
    assert view.reference() == (second, True)
    assert find_root(str(tree.root / "new/deep")) == str(tree.root)


def test_ignored_lists_only_what_a_rule_matches(tree):
    tree.ignore("out", "*.log")
    tree.commit({"src/a.py": ""})
    tree.write({"out/deep/a.js": "", "src/a.log": "", "src/b.py": "", "logs/only.log": ""})
    tree.write({".baseline/.gitignore": "*", ".baseline/state": ""})
    view = tree.view()

    assert [path for path in view.ignored() if not path.startswith(".baseline")] == [
        "logs/only.log",
        "out",
        "src/a.log",
    ]
    assert view.changed(view.revision()) == {"src/b.py": "added"}
    assert [path for path in view.files() if "ignore" not in path] == ["src/a.py", "src/b.py"]


def test_a_branch_is_measured_from_its_start_until_it_merges(tree):
    start = tree.commit({"a": "1"})
    tree.branch("feature")
    tree.commit({"b": "1"})
    tree.switch(tree.default)
    tree.commit({"c": "1"})
    tip = tree.commit({"c": "22"})
    tree.switch("feature")
    view = tree.view()
    assert view.reference() == view.reference(tree.default) == (start, False)
    assert view.changed(start) == {"b": "added"}

    tree.merge(tree.default)
    assert tree.view().reference() == (tip, False)
    assert tree.view().changed(tip) == {"b": "added"}
    tree.commit({})
    assert tree.view().reference() == (tip, False)


def test_bad_targets_are_refused(tree):
    tree.commit({"a": "1"})
    view = tree.view()
    for target in ("nowhere", "--output=x", "", "it's"):
        with pytest.raises(GateError) as error:
            view.reference(target)
        assert "\n" not in str(error.value)


@pytest.mark.parametrize("program", ["git", "hg", "fossil"])
def test_no_commit_yet(create, program):
    tree = create(program)
    tree.write({"a": ""})
    view = tree.view()
    assert (view.revision(), view.reference(), view.history("a", 1), view.files()) == (None, None, [], ["a"])


def test_a_missing_program_is_an_error(tree, monkeypatch):
    monkeypatch.setenv("PATH", str(tree.root))
    with pytest.raises(GateError, match=f"needs `{tree.program}`"):
        tree.view().files()


def test_mercurial_measures_from_what_is_public_or_from_the_main_bookmark(create):
    tree = create("hg")
    pushed = tree.commit({"a": "1"})
    tree.run("phase", "--public", ".")
    local = tree.commit({"a": "22"})
    assert tree.view().reference() == (pushed, True)
    tree.run("bookmark", "--inactive", "@")
    tree.run("bookmark", "feature")
    tree.commit({"a": "333"})
    assert tree.view().reference() == (local, False)


def test_subversion_needs_no_server_for_local_changes(create):
    tree = create("svn")
    revision = tree.commit({"a": "1", "b": "1", "d/c": "1"})
    tree.run("delete", "b")
    tree.write({"b": "2"})
    tree.run("add", "b")
    assert tree.view().changed(revision) == {"b": "modified"}
    tree.run("revert", "b")

    (tree.root.parent / "server").rename(tree.root.parent / "away")
    tree.run("move", "a", "moved")
    tree.run("delete", "d")
    tree.write({"b": "2"})
    view = tree.view()
    assert view.reference() == (revision, True)
    assert view.changed(revision) == {"a": "deleted", "moved": "added", "b": "modified", "d/c": "deleted"}
    assert view.read(revision, ["a", "b", "d/c"]) == {"a": b"1", "b": b"1", "d/c": b"1"}


def test_mercurial_subrepositories(create):
    tree = create("hg")
    create("hg", "work/sub").commit({"a": "1"})
    revision = tree.commit({".hgsub": "sub = sub"})
    tree.write({"sub/a": "22"})
    assert tree.view().changed(revision) == {"sub/a": "modified"}
