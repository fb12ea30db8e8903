import subprocess
import sys

import pytest

from pytest_baseline.detect.python import source_of
from pytest_baseline.model.errors import GateError

SHOP = {"shop/__init__.py": "", "tests/test_shop.py": ""}


def package(folder, name):
    return dict.fromkeys(
        (f"{folder}/{path}" for path in ("pyproject.toml", f"src/{name}/__init__.py", "tests/test_a.py")), ""
    )


@pytest.mark.parametrize(
    ("files", "source"),
    [
        ("shop/__init__.py setup.py build.py conftest.py noxfile.py docs/conf.py examples/__init__.py", "shop"),
        ("src/click/__init__.py src/click/tests/test_a.py helper.py benchmarks/a.py", "src/click"),
        ("src/build/__init__.py src/tests/test_a.py", "src/build"),
        ("lib/yaml/__init__.py tests/lib/a.py", "lib/yaml"),
        ("six.py test_six.py setup.py documentation/conf.py", "six.py"),
        ("src/six.py", "src/six.py"),
        ("src/a.py src/b.py", "src"),
        ("src/__init__.py src/a/__init__.py main.py", "main.py src"),
        ("src/acme/billing/__init__.py src/acme/tax/rates.py", "src/acme/billing src/acme/tax"),
        ("app/main.py scripts/deploy.py tools/__init__.py integration_tests/a.py", "app tools"),
        ("manage.py mysite/__init__.py polls/__init__.py apps/blog/__init__.py", "apps/blog mysite polls"),
        ("web/manage.py web/polls/__init__.py", "web/polls"),
        ("packages/a-b/pyproject.toml packages/a-b/src/ab/__init__.py packages/a-b/setup.py", "packages/a-b/src/ab"),
        ("src/main.rs src/a.py python/fast/__init__.py", "python/fast src/a.py"),
        ("tests/test_a.py .github/a.py py312/pyvenv.cfg py312/bin/a.py", ""),
    ],
)
def test_source_of(files, source):
    assert source_of(files.split(), ".") == tuple(source.split())
    assert source_of(["other/a.py", *(f"in/here/{path}" for path in files.split())], "in/here") == tuple(source.split())


def test_source_of_is_cheap_to_import():
    code = "import sys, pytest_baseline.detect.python; print({'pluggy', 'dataclasses', 'tomllib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_an_ordinary_project_is_asked_nothing(detect):
    (tier,), questions, notes = detect(SHOP)
    assert (tier.name, tier.cwd, tier.pytest, tier.source, tier.runner) == ("unit", ".", (), (), "")
    assert not (questions or notes or tier.lint)


@pytest.mark.parametrize(
    ("name", "content", "rules"),
    [
        ("pyproject.toml", "\ufeff[tool.coverage.run]\r\nsource = ['shop']\r\n", True),
        ("pyproject.toml", "[tool.pytest]\naddopts = ['--cov', 'shop']", True),
        ("pytest.ini", "[pytest]\naddopts = --cov=shop --log-format=%(message)s", True),
        (".coveragerc", "[run]\ninclude = shop/*", True),
        ("setup.cfg", "[coverage:run]\nsource_pkgs = shop", True),
        ("tox.ini", "[pytest]\naddopts = --cov --cov-report term", False),
        (".coveragerc", "[run]\nbranch = true", False),
    ],
)
def test_the_projects_own_source_rules(detect, name, content, rules):
    assert detect({**SHOP, **package("libs/tax", "c"), name: content}).tiers[0].source == (() if rules else ("shop",))


@pytest.mark.parametrize(
    ("extra", "arguments"),
    [
        ({}, ("tests",)),
        ({"shop/test_inline.py": ""}, ("--ignore=examples",)),
        ({"pytest.ini": "[pytest]\ntestpaths = tests"}, ()),
        ({"pytest.ini": "[pytest]\nnorecursedirs = examples"}, ()),
    ],
)
def test_examples_are_not_collected(detect, extra, arguments):
    (tier,) = detect({**SHOP, **package("examples/blog", "blog"), **extra}).tiers
    assert tier.pytest == arguments


def test_a_fixture_project_gets_no_tier(detect):
    assert [tier.cwd for tier in detect({"pyproject.toml": "", **SHOP, **package("tests/sample_app", "x")}).tiers] == [
        "."
    ]


def test_each_package_of_a_monorepo_gets_a_tier(detect):
    tiers = detect({**SHOP, **package("libs/core", "a"), **package("apps/core", "b"), **package("libs/tax", "c")}).tiers
    assert [(tier.name, tier.cwd, tier.pytest, tier.source) for tier in tiers] == [
        ("unit", ".", ("tests",), ("shop",)),
        ("apps-core", "apps/core", (), ()),
        ("libs-core", "libs/core", (), ()),
        ("tax", "libs/tax", (), ()),
    ]


@pytest.mark.parametrize(
    "setting", ["testpaths = libs/*/tests", "testpaths = libs", "addopts = --import-mode=importlib"]
)
def test_a_root_that_runs_every_package_gets_one_tier(detect, setting):
    (tier,) = detect({"pytest.ini": f"[pytest]\n{setting}", **package("libs/a", "a"), **package("libs/b", "b")}).tiers
    assert (tier.name, tier.pytest, tier.source) == ("unit", (), ())


def test_a_package_without_tests_belongs_to_the_suite_above(detect):
    (tier,) = detect({"src/requirements.txt": "", "src/shop/__init__.py": "", "tests/test_shop.py": ""}).tiers
    assert (tier.cwd, tier.pytest, tier.source) == (".", (), ())


def test_a_lone_unittest_module_is_named(detect):
    (tier,) = detect({"shop.py": "", "tests.py": "class T:\n    def test_a(self): ..."}).tiers
    assert (tier.pytest, tier.source) == (("tests.py",), ())


def test_unittest_modules_are_named_as_unittest_finds_them(detect):
    test = "class T:\n    async def test_a(self): ...\n"
    files = {"shop/__init__.py": "", "shop/cart/tests.py": test, "examples/tests.py": test, "shop/testing.py": test}
    files |= {"shop/tests/__init__.py": "from .smoke import T", "shop/tests/smoke.py": test, "shop/tests/perf.py": test}
    (tier,), _, notes = detect(files)
    assert (tier.pytest, notes) == (("shop/cart/tests.py", "shop/tests/smoke.py"), ())
    (note,) = detect({"shop/cart/tests.py": test + "def load_tests(loader, tests, pattern): ..."}).notes
    assert "shop/cart/tests.py" in note and "--doctest-modules" in note


def test_runners(detect, stub, tmp_path, monkeypatch):
    def environment(folder):
        stub(f"{folder}/bin/python", f"{folder}/bin/ruff")
        return {f"{folder}/pyvenv.cfg": "", f"{folder}/lib/python3.12/site-packages/pytest/__init__.py": ""}

    stub("uv")
    stub("poetry", prints=tmp_path / "elsewhere")
    files = {"ruff.toml": "", "b/uv.lock": "", "c/poetry.lock": "", "d/uv.lock": ""}
    for name in "abcde":
        files |= package(name, name)
    files |= environment("a/venv") | environment("b/.venv") | environment("elsewhere") | environment("e/.venv")
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "e/.venv"))
    assert [(tier.runner, tier.lint.partition(" check")[0]) for tier in detect(files).tiers] == [
        ("venv", "venv/bin/ruff"),
        ("uv run", "uv run ruff"),
        ("poetry run", "poetry run ruff"),
        ("", "ruff"),
        ("", "ruff"),
    ]


@pytest.mark.parametrize(
    ("files", "module"),
    [
        ({"manage.py": "import django\nos.environ.setdefault('DJANGO_SETTINGS_MODULE', 'site.dev')"}, "site.dev"),
        ({"runtests.py": 'os.environ["DJANGO_SETTINGS_MODULE"] = "tests.base"'}, "tests.base"),
        ({"tox.ini": "[testenv]\ncommands = django-admin test --settings=tests.base"}, "tests.base"),
        ({"tests/settings.py": "INSTALLED_APPS = []"}, "tests.settings"),
    ],
)
def test_django_tests_run_under_pytest_django_where_it_is_installed(detect, stub, files, module):
    stub(".venv/bin/python")
    packages = ".venv/lib/python3.12/site-packages"
    files |= {"polls/__init__.py": "", "polls/tests.py": "def test_a(): ...", ".venv/pyvenv.cfg": ""}
    (tier,), _, (note,) = detect({**files, f"{packages}/django/__init__.py": ""})
    start = "manage.py test" if "manage.py" in files else f"-m django test --settings={module}"
    assert (tier.pytest, tier.test) == (None, f".venv/bin/python {start} --noinput")
    assert "Install pytest-django" in note
    (tier,), _, notes = detect({f"{packages}/pytest_django/__init__.py": ""})
    assert (tier.pytest, tier.runner, notes) == ((f"--ds={module}", "-o", "python_files=test*.py"), ".venv", ())


def test_django_uses_its_own_runner_until_pytest_is_set_up(detect):
    (tier,) = detect({"manage.py": "import django", "polls/__init__.py": "", "polls/tests.py": ""}).tiers
    assert (tier.pytest, tier.test) == (None, "python manage.py test --noinput")
    (tier,) = detect({"pytest.ini": "[pytest]\npython_files = tests.py"}).tiers
    assert (tier.pytest, tier.source) == ((), ())


def test_a_malformed_manifest_is_named(detect):
    with pytest.raises(GateError, match=r"pyproject\.toml is malformed: Expected"):
        detect({**SHOP, "pyproject.toml": "[tool"})
