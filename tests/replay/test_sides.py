import pytest

from pytest_baseline.analysis import sides
from pytest_baseline.analysis.pytest_config import with_settings


def is_test_side(files, path, text="changed = 1\n"):
    files.commit()
    files.new[path] = files.new.get(path, "") + text
    return path in sides.test_side(files.diff(), files.layout())


@pytest.mark.parametrize(
    "path",
    [
        "tests/test_fees.py",
        "tests/conftest.py",
        "tests/anything.py",
        "tests/golden/notice.txt",
        "tests/samples/site/README.md",
        "conftest.py",
        "sitecustomize.py",
        "loans/conftest.py",
        "loans/test_beside.py",
        "loans/__snapshots__/test_beside.ambr",
        "golden/report.html",
        "pytest.ini",
    ],
)
def test_the_test_side(files, path):
    assert is_test_side(files, path, "[pytest]\naddopts = -x\n")


@pytest.mark.parametrize(
    "path",
    [
        "loans/fees.py",
        "loans/rates.json",
        "loans/testing.py",
        "loans/snapshots/store.py",
        "README.md",
        "CHANGELOG.md",
        "tests/README.md",
        "tests/requirements.txt",
        "pyproject.toml",
        "web/tests/menu.spec.ts",
        "scripts/deploy.sh",
        "testing-protocol.md",
    ],
)
def test_not_the_test_side(files, path):
    files.append("tests/test_fees.py", "NAMED = 'README.md', 'CHANGELOG.md', 'loans/rates.json', 'scripts/deploy.sh'")
    assert not is_test_side(files, path, "# more\n")


def test_a_test_folder_inside_a_package_ends_at_its_parent(files):
    files.write({"loans/testing/tests/test_client.py": "def test_it(): ...", "loans/testing/client.py": ""})
    assert is_test_side(files, "loans/testing/tests/builders.py")
    assert not is_test_side(files, "loans/testing/client.py")


def test_beside_the_code_only_the_tests_data_counts(files):
    files.write({"loans/test_beside.py": "def test_it():\n    open('want.json'), open('rates.json')"})
    files.append("loans/fees.py", "RATES = 'rates.json'")
    assert is_test_side(files, "loans/want.json")
    assert not is_test_side(files, "loans/rates.json")
    assert not is_test_side(files, "loans/fees.py")


def test_fixtures_that_the_product_loads_are_its_own(files):
    files.append("loans/fees.py", "SEED = 'fixtures/users.json'")
    assert not is_test_side(files, "loans/fixtures/users.json")


def test_a_helper_outside_the_test_folder(files):
    files.write({"test_support/fakes.py": "", "tools/helpers.py": "", "loans/helpers.py": ""})
    files.append("tests/conftest.py", "from test_support import fakes\nfrom tools import helpers")
    files.append("loans/fees.py", "from tools import helpers")
    assert is_test_side(files, "test_support/fakes.py")
    assert not is_test_side(files, "tools/helpers.py")
    assert not is_test_side(files, "loans/helpers.py")


def test_collected_doctests(files):
    files.write({"docs/usage.md": ">>> 1\n1\n"})
    files.append("loans/fees.py", "'>>> 1'")
    assert sides.test_side(files.diff(), files.layout("docs/usage.md", "loans/fees.py")) == {"docs/usage.md"}


@pytest.mark.parametrize(
    ("path", "before", "after", "counts"),
    [
        ("setup.cfg", "[tool:pytest]\nx = 1\n", "\ufeff[flake8]\r\ny=2\r\n[tool:pytest]\r\n# why\r\nx=1\r\n", False),
        ("setup.cfg", "[tool:pytest]\nx = 1\n", "[tool:pytest]\nx = 2\n", True),
        ("tox.ini", "[tox]\n", "[tox]\n[pytest]\naddopts = -k a\n", True),
        ("pyproject.toml", "[tool.pytest]\nx = 'a'\n", '[project]\nname = "b"\n[tool.pytest]\nx = "a"\n', False),
        ("pyproject.toml", "", "tool.pytest.ini_options.addopts = '-x'\n", True),
    ],
)
def test_shared_configuration_counts_only_for_pytests_section(files, path, before, after, counts):
    files.old[path], files.new[path] = before, after
    assert (path in sides.test_side(files.diff(), files.layout())) == counts


def test_old_settings_keep_the_new_version():
    old = b"[project]\nversion = '1'\n[tool.pytest.ini_options]\naddopts = '-q'\n"
    new = b"[tool.pytest.ini_options]\naddopts = '-k a'\n[project]\nversion = '2'\n"
    assert with_settings("pyproject.toml", new, old).split() == old.replace(b"'1'", b"'2'").split()


def test_test_paths_by_name():
    tests = ["a/b_test.go", "src/menu.spec.ts", "src/test/java/A.java", "Shop/CartTests.cs", "a/__tests__/b.js"]
    others = ["src/latest.ts", "contest.py", "shop/testing.py", "src/Request.java", "docs/attest.md"]
    assert list(filter(sides.is_test_path, tests + others)) == tests
