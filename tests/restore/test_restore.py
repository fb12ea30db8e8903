"""Going back to the last tree that was PROCEED, and forth again."""

import os
import shutil
import stat

import pytest
from harness import BASELINE, FEE_TESTS, FEES, PROTOCOL


def furnish(project):
    project.write("assets/logo.png", bytes(range(256)))
    project.write("tools/deploy.sh", "#!/bin/sh\n")
    (project.root / "tools/deploy.sh").chmod(0o755)
    project.write("notes/été à Paris.txt", "one\r\ntwo\r\n")
    project.write("becomes-a-folder", "a file\n")
    project.write("becomes-a-link", "a file\n")
    os.symlink("assets/logo.png", project.root / "latest")
    os.symlink("nowhere", project.root / "dangling")
    os.symlink("assets", project.root / "static")


def wreck(project):
    root = project.root
    project.break_the_cap()
    project.write("assets/logo.png", b"\0other")
    (root / "tools/deploy.sh").chmod(0o644)
    shutil.rmtree(root / "notes")
    project.write("notes", "now a file\n")
    for name in ("becomes-a-folder", "becomes-a-link", "latest", "dangling", "static"):
        project.delete(name)
    project.write("becomes-a-folder/deep/new.py", "x = 1\n")
    os.symlink(FEES, root / "becomes-a-link")
    project.write("latest", bytes(range(256)))
    os.symlink("elsewhere", root / "dangling")
    project.write("static/logo.png", "a copy")
    project.write("empty", "")
    project.write(PROTOCOL, "```toml\nbroken")
    project.delete(BASELINE)


def passes(project):
    assert project.gate("check")["decision"] == "PROCEED"
    return project.files()


@pytest.mark.parametrize("history", ["committed", "uncommitted", "none"])
def test_every_kind_of_file_goes_back_and_forth(gated, history):
    furnish(gated)
    if history == "committed":
        gated.commit()
    elif history == "none":
        shutil.rmtree(gated.root / ".git")
    good = passes(gated)
    wreck(gated)
    bad = gated.files()

    shown = gated.cli("restore")
    assert shown.returncode == 0 and gated.files() == bad
    for words in ("-        return 20\n+        return 25", "(binary or long: 256 -> 6", "(executable -> file)"):
        assert words in shown.stdout
    assert gated.gate("restore", "--apply")["exit_code"] == 0
    assert gated.files() == good
    assert gated.gate("restore")["changes"] == []
    assert gated.gate("restore", "--undo")["exit_code"] == 0
    assert gated.files() == bad
    assert gated.gate("restore", "--undo")["summary"] == "there is no restore to undo"


def test_index_stash_and_branches_stay_as_they_are(gated):
    gated.append(FEES, "# stashed\n")
    gated.git("stash")
    gated.append(FEES, "# good\n")
    good = passes(gated)
    gated.break_the_cap()
    gated.commit()
    gated.write("staged.txt", "staged")
    gated.git("add", "staged.txt")
    before = {path: path.read_bytes() for path in (gated.root / ".git").rglob("*") if path.is_file()}
    assert "another revision is checked out" in gated.gate("restore", "--apply", cwd="tests")["notes"][0]
    assert gated.files() == good
    assert before == {path: path.read_bytes() for path in (gated.root / ".git").rglob("*") if path.is_file()}


def test_only_a_whole_proceed_is_kept(gated):
    assert "no tree that was PROCEED" in gated.gate("restore", "--apply")["summary"]
    good = passes(gated)
    gated.replace(FEE_TESTS, "def test_fee_is_capped", "@pytest.mark.skip\ndef test_fee_is_capped")
    assert gated.gate("eval", "--ref", "main", "--approved")["decision"] == "PROCEED"
    assert gated.gate("check")["decision"] == "REVIEW"
    assert gated.gate("restore")["changes"] == [{"action": "update", "path": FEE_TESTS}]
    assert gated.gate("accept", "--reason", "For now")["decision"] == "PROCEED"
    accepted = gated.files()
    gated.break_the_cap()
    gated.gate("restore", "--apply")
    assert gated.files() == accepted != good


def test_ignored_files_are_neither_copied_nor_deleted(gated):
    gated.append(".gitignore", ".env\n")
    gated.write(".env", "TOKEN=sesame")
    gated.write("out/data.bin", "sesame")
    gated.write("draft.txt", "the first draft")
    good = passes(gated)
    gated.write(".gitignore", "draft.txt\n")
    gated.write("draft.txt", "the second draft")
    gated.gate("restore", "--apply")
    assert gated.files() == good
    assert not any(b"sesame" in path.read_bytes() for path in (gated.root / ".baseline").rglob("*") if path.is_file())
    gated.gate("restore", "--undo")
    assert gated.read("draft.txt") == "the second draft"


def test_what_source_control_has_is_not_copied_and_old_copies_go(gated):
    gated.write("committed.bin", os.urandom(2_000_000))
    gated.commit()
    for _ in range(3):
        gated.write("changing.bin", os.urandom(500_000))
        passes(gated)
    assert 500_000 < (gated.root / ".baseline/good.db").stat().st_size < 700_000


@pytest.mark.parametrize("ignored", [False, True])
def test_a_link_in_place_of_a_folder_is_not_followed(gated, tmp_path, ignored):
    good = passes(gated)
    outside = tmp_path / "outside"
    shutil.move(gated.root / "library", outside)
    (outside / "fees.py").write_text("theirs")
    os.symlink(outside, gated.root / "library")
    if ignored:
        gated.append(".git/info/exclude", "library\n")
    signal = gated.gate("restore", "--apply")
    assert (outside / "fees.py").read_text() == "theirs" and (outside / "shelf.py").exists()
    if ignored:
        assert signal["exit_code"] == 4 and FEES in signal["left"]
    else:
        assert gated.files() == good
        gated.gate("restore", "--undo")
        assert os.readlink(gated.root / "library") == str(outside) and (outside / "shelf.py").exists()


def test_undo_never_overwrites_later_work_and_goes_back_step_by_step(gated):
    passes(gated)
    gated.break_the_cap()
    first = gated.files()
    gated.gate("restore", "--apply")
    gated.append(FEES, "# later work\n")
    second = gated.files()
    assert f"{FEES} changed after the restore" in gated.gate("restore", "--undo")["summary"]
    assert gated.files() == second
    gated.gate("restore", "--apply")
    gated.gate("restore", "--apply")
    gated.gate("restore", "--undo")
    assert gated.files() == second
    gated.delete(FEES)
    gated.gate("restore", "--undo")
    assert gated.files() == first


def test_what_cannot_be_saved_or_had_stays_and_is_named(gated):
    gated.write("large.bin", b"")
    os.truncate(gated.root / "large.bin", 50_000_001)
    passes(gated)
    gated.write("large.bin", "small")
    gated.write("new.bin", b"")
    os.truncate(gated.root / "new.bin", 50_000_001)
    gated.break_the_cap()
    signal = gated.gate("restore", "--apply")
    assert (signal["exit_code"], signal["left"]) == (4, ["large.bin", "new.bin"])
    assert "return 20" in gated.read(FEES) and gated.read("large.bin") == "small"
    assert (gated.root / "new.bin").exists()


def test_line_ends_and_private_files_come_back_as_they_were(gated):
    gated.write(".gitattributes", "* text=auto\n")
    gated.write("windows.txt", "one\r\ntwo\r\n")
    gated.commit()
    gated.write("key.pem", "private")
    (gated.root / "key.pem").chmod(0o600)
    good = passes(gated)
    gated.delete("windows.txt")
    gated.delete("key.pem")
    gated.gate("restore", "--apply")
    assert gated.files() == good
    for name in ("key.pem", ".baseline/good.db", ".baseline/undo"):
        assert stat.S_IMODE((gated.root / name).stat().st_mode) == 0o600


def test_a_newer_baseline_is_not_taken_back(gated, tmp_path):
    passes(gated)
    elsewhere = gated.copy(tmp_path / "elsewhere")
    elsewhere.gate("update", "--reason", "Newer")
    gated.write(BASELINE, elsewhere.read(BASELINE))
    assert "BL-002 would be issued twice" in gated.gate("restore", "--apply")["notes"][0]
    assert gated.read(BASELINE) == elsewhere.read(BASELINE)


def test_the_diff_cannot_steer_a_terminal(gated):
    gated.write("log.txt", "::error::x\n")
    passes(gated)
    gated.append("log.txt", "\x1b[2J\tend\n")
    assert " : :error::x\n+\\x1b[2J\tend\n" in gated.cli("restore").stdout
