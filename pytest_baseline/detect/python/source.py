"""Tell the product's Python code from tests, scripts and examples, by file names alone."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence

from ..layout import TEST_FOLDERS, VENDORED, is_aside, within

PACKAGING = ("pyproject.toml", "setup.py", "setup.cfg")
CONTAINERS = frozenset({"src", "lib", "python", "source"})
TESTS = TEST_FOLDERS | {"testing", "testsuite", "unittests", "e2e", "spec", "specs"}
# These are the product's only when they are regular packages.
CHORES = frozenset(
    {"script", "scripts", "tools", "bin", "ci", "dev", "devtools", "misc", "hack", "tasks", "requirements"}
    | {"notebooks", "migrations", "alembic", "deploy", "docker", "packaging", "stubs", "typings", "env"}
)
SCRIPTS = frozenset(
    {"setup", "build", "lint", "conftest", "noxfile", "toxfile", "tasks", "fabfile", "dodo", "pavement", "duties"}
    | {"manage", "runtests", "run_tests", "versioneer", "ez_setup", "hatch_build", "pdm_build", "release", "conf"}
    | {"locustfile", "example", "examples", "demo", "bench", "benchmark", "benchmarks", "__init__"}
)


def source_of(files: Sequence[str], cwd: str) -> tuple[str, ...]:
    """The product's packages and modules, relative to `cwd`. `files` and `cwd` are relative to the root."""
    relevant = (path for path in files if path.endswith((".py", "pyvenv.cfg", *PACKAGING)))
    return tuple(sorted(_in_project(within(relevant, posixpath.normpath(cwd)))))


def _in_project(paths: Sequence[str]) -> Iterator[str]:
    modules, folders = _split(paths)
    # Beside `src/`, loose files and folders are the project's chores.
    has_src = "src" in folders and "__init__.py" not in folders["src"] and any(_in_container(folders["src"]))
    if not has_src:
        yield from (module for module in modules if module[:-3] not in SCRIPTS)
    for name, inner in folders.items():
        if is_aside(name) or _is_test(name) or "pyvenv.cfg" in inner or (name in CHORES and "__init__.py" not in inner):
            continue
        if not has_src or name in CONTAINERS or any(path.rpartition("/")[2] == "pyproject.toml" for path in inner):
            yield from _in_folder(name, inner)


def _in_folder(name: str, paths: Sequence[str]) -> Iterator[str]:
    modules, folders = _split(paths)
    if "__init__.py" in paths:
        yield name
    elif any(manifest in paths for manifest in (*PACKAGING, "manage.py")):
        yield from (f"{name}/{path}" for path in _in_project(paths))
    elif name in CONTAINERS and (len(modules) < 2 or any(map(_is_test, folders))):
        yield from (f"{name}/{path}" for path in _in_container(paths))
    elif modules:
        yield name
    else:
        # A namespace, or a folder of projects.
        for child, inner in folders.items():
            if not is_aside(child) and not _is_test(child):
                yield from (f"{name}/{path}" for path in _in_folder(child, inner))


def _in_container(paths: Sequence[str]) -> Iterator[str]:
    """Here a package may well be called `build` or `docs`."""
    modules, folders = _split(paths)
    yield from modules
    for name, inner in folders.items():
        if name not in VENDORED and name not in TEST_FOLDERS and not name.startswith("."):
            yield from _in_folder(name, inner)


def _split(paths: Sequence[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The importable modules that are no tests, and what each subfolder holds."""
    modules: list[str] = []
    folders: dict[str, list[str]] = {}
    for path in paths:
        name, _, rest = path.partition("/")
        if rest:
            folders.setdefault(name, []).append(rest)
        elif name.endswith(".py") and name[:-3].isidentifier() and not _is_test(name[:-3]):
            modules.append(name)
    return modules, folders


def _is_test(name: str) -> bool:
    name = name.lower().replace("-", "_")
    return (
        name in TESTS
        or name == "conftest"
        or name.startswith(("test_", "tests_"))
        or name.endswith(("_test", "_tests"))
    )
