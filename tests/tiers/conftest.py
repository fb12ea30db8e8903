import pytest
from harness import Project

from pytest_baseline.measure.narrowing import Typed
from pytest_baseline.measure.tiers import measure_tier, prepared
from pytest_baseline.measure.workspace import Workspace
from pytest_baseline.model.baseline import Marks
from pytest_baseline.model.protocol import Tier
from pytest_baseline.vcs.registry import repository


@pytest.fixture
def bare(tmp_path):
    """An empty project under Git, with a home folder of its own."""
    project = Project(tmp_path / "project")
    project.env["HOME"] = str(tmp_path)
    project.git("init", "-b", "main")
    project.write(".gitignore", "__pycache__/\nout/\ndist/\n*.trace\n")
    return project


@pytest.fixture
def measure(tmp_path):
    """Measures one tier, given by its keys, without the rest of the gate."""

    def measure(**keys):
        tier = Tier("app", **keys)
        with Workspace(tmp_path, lambda: repository(tmp_path)) as workspace, prepared(workspace, tier):
            return measure_tier(workspace, tier, Marks(), Typed((), (), ()), None)

    return measure
