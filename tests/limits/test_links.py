"""No path or link in a project makes the gate write or delete outside it."""

import pytest
from harness import BASELINE, FEE_TESTS, Project
from limits import samples

from pytest_baseline.model.errors import GateError
from pytest_baseline.store.tree import matches


@pytest.fixture
def outside(tmp_path):
    (folder := tmp_path / "outside").mkdir()
    return folder


def content(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    "setting",
    [
        *('cwd = "a/../.."', 'cwd = "/srv"', "cwd = 'C:\\web'", "cwd = '..\\web'", 'artifacts = "../dist"'),
        *('test_report = "*/../../*.xml"', '[tiers."../web"]\ntest = "a"'),
    ],
)
def test_a_path_in_the_protocol_stays_inside(setting, save):
    with pytest.raises(GateError, match=r"leads out of the project|may hold only"):
        samples.protocol(save(f'```toml\n[tiers.app]\nbuild = "a"\ntest = "a"\n{setting}\n```'))


@pytest.mark.parametrize(
    ("link", "toml", "command", "refused"),
    [
        ("testing-accepted", "", ("update", "--reason", "Dropped"), True),
        ("web", '[tiers.web]\ncwd = "web"\ntest = "true"\ntest_report = ".baseline/a.xml"', ("eval",), True),
        ("reports", '[tiers.web]\ntest = "true"\ntest_report = "reports/new/a.xml"', ("eval",), False),
        (".github", "", ("init", "--ci", "github", "--ci-source", "https://example.com/gate.git@v1"), True),
        (".claude", "", ("install", "--host", "claude"), False),
        (".baseline", "", ("update", "--reason", "Dropped"), False),
    ],
    ids=["records", "cwd", "reports", "workflows", "settings", "local state"],
)
def test_a_linked_folder_is_not_written_to(gated, outside, link, toml, command, refused):
    (outside / "needless.toml").write_bytes(samples.OWN["record"][1].encode())
    (gated.root / link).symlink_to(outside)
    gated.replace(FEE_TESTS, "def test_fee_is_capped", "def fee_is_capped")
    if toml:
        gated.protocol(toml)
    before, signal = (content(outside), gated.read(BASELINE)), gated.gate(*command)
    assert content(outside) == before[0]
    if refused:
        assert "leads out of the project" in signal["summary"] and gated.read(BASELINE) == before[1]
    else:
        assert signal["exit_code"] != 4, signal["summary"]


@pytest.mark.parametrize(
    ("link", "command"),
    [(BASELINE, ("update", "--reason", "Dropped")), (".claude/settings.json", ("install", "--host", "claude"))],
)
def test_a_linked_file_is_not_written_through(gated, outside, link, command):
    gated.write(".claude/settings.json", "{}")
    (gated.root / link).rename(outside / "file")
    (gated.root / link).symlink_to(outside / "file")
    gated.replace(FEE_TESTS, "def test_fee_is_capped", "def fee_is_capped")
    before = content(outside)
    assert gated.gate(*command)["exit_code"] == 0
    assert content(outside) == before


def test_the_task_of_another_tree_is_not_ended_through_a_link(gated, outside):
    other = gated.copy(outside / "other")
    other.write("task.toml", 'goal = "Waive the fee"\n[criteria.fee]\nattest = "It is waived"')
    assert other.gate("task", "start", "--from", "task.toml")["exit_code"] == 0
    (gated.root / ".baseline").symlink_to(other.root / ".baseline")
    before = content(outside)
    gated.gate("task", "abandon")
    assert content(outside) == before


def test_a_glob_finds_each_report_once_among_packages_that_link_to_each_other(tmp_path):
    project = Project(tmp_path)
    for name in "ab":
        project.write(f"{name}/.out/junit.xml", "")
        for other in "ab":
            (tmp_path / name / other).symlink_to(tmp_path / other)
    reports = [tmp_path / name / ".out/junit.xml" for name in "ab"]
    assert matches(tmp_path, "**/junit.xml") == matches(tmp_path, "*/.out/**.xml") == reports
    assert matches(tmp_path, "a/.out/**") == reports[:1]
