import pytest
from harness import Project

collect_ignore = ["sample"]


@pytest.fixture
def project(tmp_path):
    """The sample project, with no baseline yet."""
    return Project.sample(tmp_path / "project")


@pytest.fixture(scope="session")
def _recorded(tmp_path_factory):
    project = Project.sample(tmp_path_factory.mktemp("recorded") / "project")
    project.init()
    return project


@pytest.fixture
def gated(_recorded, tmp_path):
    """The sample project with BL-001 committed on main."""
    return _recorded.copy(tmp_path / "project")
