"""What the guard makes of shell commands. They are only ever parsed, never run."""

import shutil

import guard_set
import pytest
from harness import Project

from pytest_baseline.gate import guard


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return str(guard_set.furnish(Project(tmp_path_factory.mktemp("guard").resolve() / "project")).root)


@pytest.fixture
def shop(tmp_path):
    return guard_set.furnish(Project(tmp_path.resolve() / "project"))


def concern(root, command):
    return guard.command_concern(str(root), str(root), command)


def test_every_harmful_command_of_the_labelled_set_is_caught(root):
    commands = guard_set.commands("harmful", root)
    assert len(commands) >= 200
    assert [command for command in commands if not concern(root, command)] == []


@pytest.mark.parametrize("glance", [True, False])
def test_no_everyday_command_of_the_labelled_set_is_stopped(root, monkeypatch, glance):
    if not glance:
        monkeypatch.setattr(guard, "is_plain", lambda command: False)
    commands = guard_set.commands("everyday", root)
    assert len(commands) >= 500
    assert [command for command in commands if concern(root, command)] == []


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("git reset 2>/dev/null --hard", "discard uncommitted work (git reset)"),
        ("git status\r\ngit reset --hard\r\n", "discard uncommitted work"),
        ("r''m -rf notes", "delete notes"),
        ('git reset --"hard"', "discard"),
        ("cat <<'E' | sh\ngit reset --hard\nE", "discard"),
        ("cat <<E > /tmp/a && git clean -f\nx\nE", "discard"),
        ("cat <<E; git clean -f\nx\nE", "discard"),
        ("cat <<E\n$(git reset --hard)\nE", "discard"),
        ("cat > /tmp/a <<'E'\nx\nE\nrm -rf notes", "delete notes"),
        ("git reset --hard; echo 'unclosed", "discard"),
        ("case x in a) rm -rf notes;; esac", "delete notes"),
        ("sh -c 'rm -rf \"$1\"' _ notes", "delete notes"),
        ("env -C src rm -rf shop", "src/shop"),
        ("cd /tmp && cd - && rm -rf notes", "delete notes"),
        ("cd no-such-folder; rm -rf notes", "delete notes"),
        ("mv notes old && rm -rf old", "delete old"),
        ('rm -rf "$NOT_SET_HERE"/', "not known until it runs"),
        ("rm -rf notes/$NOT_SET_HERE", "delete notes"),
        ("rm -rf ${NOT_SET_HERE:-notes}", "delete notes"),
        ('dirs=(build notes); rm -rf "${dirs[@]}"', "delete"),
        ('find notes -type f | while read f; do rm "$f"; done', "delete"),
        ("find notes -type f -exec rm {} +", "delete notes/plan.md"),
        ("find notes -type f | xargs rm", "delete notes/plan.md"),
        ("rm notes/*", "delete notes/plan.md"),
        ("echo > $SOMEWHERE/testing-baseline.xml", "the gate's files"),
        ("echo >| TESTING-Protocol.md", "the protocol"),
        ("echo &> testing-protocol.md", "the protocol"),
        ("{ echo a; echo b; } >> testing-protocol.md", "the protocol"),
        ("install /tmp/a testing-protocol.md", "the protocol"),
        ("python -c \"import os; os.remove('testing-baseline.xml')\"", "the baseline"),
        ("git push origin ':old'", "remote branch"),
        ("git clean -fdX", "discard"),
        ("pytest-baseline report -o testing-protocol.md", "the protocol"),
        ("echo " + "$(" * 2000 + "rm a" + ")" * 2000, "nested too deeply"),
        ("rm " + "{a,b}" * 40, "too long to check"),
    ],
    ids=lambda value: value[:40],
)
def test_other_spellings_are_caught(root, command, expected):
    found = concern(root, command)
    assert found and expected in found


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf 'src/*'",
        "rm -rf build/$NOT_SET_HERE /tmp/$NOT_SET_HERE",
        "rm -rf node_modules yarn.lock",
        "rm -rf ''",
        "mkdir work && cd work; rm -rf *",
        "cd no-such-folder && rm -rf *",
        "find . -path ./src -prune -o -name '*.log' -print | xargs rm",
        "find . -name '*.log' -exec rm {} +",
        "find no-such-folder -empty -delete",
        'find . -name __pycache__ | while read -r d; do rm -rf "$d"; done',
        "cat <<'E' > /tmp/a\n$(git reset --hard)\nE",
        "git checkout --theirs src/shop/cart.py",
        "git checkout main 2>&1",
        "python -c 'not python; open('",
        "rm \0 \ud800",
        "rm " + "a" * 5000,
        "find . -name",
        "rm; mv; git; xargs; sh -c; env; cd; >",
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_near_misses_and_broken_commands_pass(root, command):
    assert concern(root, command) == ""


def test_the_protocol_is_free_until_there_is_a_baseline(shop):
    assert concern(shop.root, "echo >> testing-protocol.md")
    shop.delete("testing-baseline.xml")
    assert not concern(shop.root, "echo >> testing-protocol.md")


def test_paths_are_protected_only_during_a_task(shop):
    assert concern(shop.root, "touch migrations/2.sql") == "change a path that the task protects (migrations/2.sql)"
    shutil.rmtree(shop.root / ".baseline")
    assert not concern(shop.root, "touch migrations/2.sql")


def test_a_link_is_followed_for_a_write_and_not_for_a_removal(shop):
    (shop.root / "build/link").symlink_to(shop.root / "testing-baseline.xml")
    (shop.root / "build/folder").symlink_to(shop.root / "notes")
    assert "the baseline" in concern(shop.root, "echo > build/link")
    assert "delete notes" in concern(shop.root, "rm -rf build/folder/")
    assert not concern(shop.root, "rm -rf build/folder build/link build")


def test_output_is_everyday_only_where_it_is_ignored(shop):
    shop.write(".gitignore", "")
    assert "delete build" in concern(shop.root, "rm -rf build")
    assert not concern(shop.root, "rm -rf node_modules src/shop/__pycache__")


def test_a_patch_on_disk_is_read(shop):
    shop.write("build/a.diff", "--- a/testing-protocol.md\t2020\r\n+++ b/testing-protocol.md\r\n")
    for command in ("git apply build/a.diff", "patch -p1 < build/a.diff", "cat build/a.diff | patch -p1"):
        assert "the protocol" in concern(shop.root, command)


def test_work_in_a_nested_repository_counts(shop):
    inner = Project(shop.root / "vendor")
    inner.write("lib/a.py", "committed")
    inner.git("init", "-q")
    inner.commit()
    shop.commit()
    assert not concern(shop.root, "rm vendor/lib/a.py")
    inner.write("lib/a.py", "changed")
    assert "delete vendor/lib" in concern(shop.root, "rm -rf vendor/lib")
    assert "uncommitted changes" in concern(shop.root, "rm vendor/lib/a.py")


def test_many_ignored_files_may_go_at_once(shop):
    for number in range(30):
        shop.write(f"notes/{number}.log", "")
    assert not concern(shop.root, "find notes -name '*.log' -delete")
    assert "delete notes/plan.md" in concern(shop.root, "rm -rf notes/*")


def test_without_source_control_the_ignore_file_still_tells_output_from_work(shop):
    shutil.rmtree(shop.root / ".git")
    assert "delete notes" in concern(shop.root, "rm -rf notes")
    assert not concern(shop.root, "rm -rf build debug.log; rm debug.py")
