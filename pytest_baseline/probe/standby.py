"""A test process that imports pytest before it has a job, and never holds the project's code."""

from __future__ import annotations

import importlib
import os
import sys

from . import wire
from .launch import import_pytest


def wait_for_job(pipe: int) -> str:
    """The path of the job. Where a fresh process could have imported anything else, this one becomes one."""
    standard = os.path.dirname(os.__file__)
    libraries = tuple(path for path in sys.path if path.endswith("-packages") or path.startswith(standard))
    installed = _stamps(libraries)
    import_pytest()
    _import_what_pytest_will()
    with open(pipe, "rb") as file:
        order = file.read()
    if not order:
        os._exit(0)
    job, log, environment = wire.loads(order)
    os.environ.update(environment)
    if log:
        _write_to(log)
    if _stamps(libraries) != installed or _may_hold_other_code(libraries):
        os.execv(sys.executable, [sys.executable, "-m", __package__, "run", job])
    importlib.invalidate_caches()
    return str(job)


def _import_what_pytest_will() -> None:
    """To read its settings and its plugins' metadata."""
    for name in ("tomllib", "email.parser", "email.message"):
        importlib.import_module(name)


def _stamps(libraries: tuple[str, ...]) -> list[int]:
    return [os.stat(path).st_ctime_ns for path in libraries if os.path.exists(path)]


def _write_to(log: str) -> None:
    with open(os.devnull, "rb") as nothing, open(log, "wb") as output:
        for number, file in enumerate((nothing, output, output)):
            os.dup2(file.fileno(), number)


def _may_hold_other_code(libraries: tuple[str, ...]) -> bool:
    """A loaded module that is no library's, or whose name a file of the project would now take."""
    ours = __package__.partition(".")[0]
    modules = {name: module for name, module in sys.modules.items() if name.partition(".")[0] not in (ours, "__main__")}
    files = (getattr(module, "__file__", None) for module in modules.values())
    folders = [path for path in sys.path if path not in libraries and os.path.isdir(path)]
    names = {name.removesuffix(".py") for folder in folders for name in os.listdir(folder)}
    return any(file and not file.startswith(libraries) for file in files) or not names.isdisjoint(modules)
