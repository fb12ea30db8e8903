from pytest_baseline.measure.rerunning.scratch import build_tree
from pytest_baseline.vcs.registry import repository


def build(project, overlay):
    tree = project.root.with_name("scratch")
    tree.mkdir()
    build_tree(repository(project.root), tree, overlay)
    return tree


def test_the_overlay_is_never_written_through_a_link(project):
    project.write({"shared/a.txt": "new", "out/pyvenv.cfg": "", "out/b.txt": "new"})
    project.save()
    (project.root / "tests/data").symlink_to(project.root / "shared")
    (project.root / "tests/one.txt").symlink_to(project.root / "shared/a.txt")
    overlay = dict.fromkeys(["tests/data/a.txt", "tests/one.txt", "out/b.txt"], b"old")
    tree = build(project, overlay)
    assert {path: (tree / path).read_bytes() for path in overlay} == overlay
    assert {(project.root / path).read_text() for path in overlay} == {"new"}


def test_links_into_the_tree_lead_into_the_copy(project):
    project.save()
    (project.root / "alias").symlink_to(project.root / "loans")
    tree = build(project, {"loans/fees.py": b"old", "tests/conftest.py": None})
    assert (tree / "alias/fees.py").read_text() == "old"
    assert not (tree / "tests/conftest.py").exists()


def test_environments_are_linked_and_caches_left_out(project):
    project.write({"out/pyvenv.cfg": "", "loans/__pycache__/fees.pyc": "", ".baseline/.gitignore": "*"})
    project.save()
    tree = build(project, {})
    assert (tree / "out").is_symlink()
    assert not any((tree / path).exists() for path in ("loans/__pycache__", ".baseline", ".git"))
