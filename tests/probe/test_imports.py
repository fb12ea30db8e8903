"""The gate knows the project's code by the names under which the tests import it."""

import shutil

import pytest
from harness import Project, findings, metrics

CODE = "def double(n):\n    return 2 * n\n"


def importing(tmp_path, file, module):
    project = Project(tmp_path / "project")
    project.write(".gitignore", "__pycache__/\n")
    project.write(file, CODE)
    project.write("tests/test_it.py", f"from {module} import double\n\n\ndef test_it():\n    assert double(2) == 4\n")
    project.git("init", "-b", "main")
    return project


@pytest.mark.parametrize(
    ("folder", "module", "path"),
    [
        ("acme/json", "acme.json", "."),
        ("acme/cloud/pluggy", "acme.cloud.pluggy", "."),
        ("backend/shop", "shop", "backend"),
    ],
)
def test_a_folder_above_a_package_is_a_namespace_or_on_the_path(tmp_path, folder, module, path):
    project = importing(tmp_path, f"{folder}/__init__.py", module)
    project.env["PYTHONPATH"] = str(project.root / path)
    assert project.init()["tiers"]["unit"]["coverage"]["lines_covered"] == 2
    project.replace(f"{folder}/__init__.py", "2 * n", "3 * n")
    project.replace("tests/test_it.py", "== 4", "== 6")
    assert findings(project.gate("eval")) == [("expectation_changed", "tests/test_it.py::test_it")]


def test_an_installed_copy_of_a_namespace_package_is_the_wrong_checkout(tmp_path):
    project = importing(tmp_path, "acme/billing/__init__.py", "acme.billing")
    shutil.copytree(project.root / "acme", tmp_path / "installed/acme")
    project.write(
        "conftest.py", f"import sys\nsys.path.insert(0, {str(tmp_path / 'installed')!r})\nimport acme.billing\n"
    )
    project.init()
    project.replace("acme/billing/__init__.py", "2 * n", "3 * n")
    assert "wrong_checkout" in metrics(project.gate("eval"))


@pytest.mark.parametrize(
    "shim",
    ["import sys, shop\nsys.modules[__name__] = shop\n", "import shop\nfrom shop import *\n__file__ = shop.__file__\n"],
)
def test_a_shim_that_stands_for_another_module_is_no_copy(tmp_path, shim):
    project = importing(tmp_path, "shop/__init__.py", "store")
    project.write("store/__init__.py", shim)
    coverage = project.init()["tiers"]["unit"]["coverage"]
    assert coverage["lines_covered"] == coverage["lines_valid"]
