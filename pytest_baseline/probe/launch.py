"""Starts pytest as `python -m pytest` would, with the probe attached."""

from __future__ import annotations

import gc
import os
import sys
from importlib import import_module

from .job import Job


def launch(job: Job) -> int:
    job = job._replace(folder=os.path.abspath(job.folder))
    os.environ.update(job.env)
    if job.tree is not None:
        _enter_scratch_tree(job, os.path.abspath(job.tree))
        job = job._replace(tree=None)
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())

    import_pytest()
    import pytest

    from . import plugin

    sys.argv = [os.path.join(os.path.dirname(pytest.__file__), "__main__.py"), *job.args, *job.typed]
    probe = plugin.attach(job)
    # `--maxfail=0` undoes an `-x` in the project's settings, which would end every run at a known failure.
    ours = ["-p", plugin.__name__, f"{plugin.OPTION}={probe.shared()}", "--continue-on-collection-errors"]
    status = int(pytest.main([*job.args, *ours, "--maxfail=0", *job.typed]))
    probe.finish()
    return status


def import_pytest() -> None:
    """pytest's own modules live as long as the process, so the collector need never look at them."""
    gc.disable()
    from _pytest.config import default_plugins

    for name in default_plugins:
        import_module(f"_pytest.{name}")
    import_module(".plugin", __package__)
    gc.freeze()
    gc.enable()


def _enter_scratch_tree(job: Job, tree: str) -> None:
    """Makes imports find the scratch copy, however the project is installed."""
    root = job.root
    seen_from = tree if root != os.path.realpath(".") else os.path.join(tree, job.cwd)

    def remapped(path: str) -> str:
        real = os.path.realpath(path)
        inside = (real + os.sep).startswith(root + os.sep)
        if not inside or "site-packages" in real or ".baseline" in real[len(root) :] or real.startswith(prefixes):
            return path
        return os.path.normpath(os.path.join(seen_from, os.path.relpath(real, root)))

    prefixes = tuple(os.path.realpath(prefix) + os.sep for prefix in (sys.prefix, sys.base_prefix))
    prefixes = tuple(prefix for prefix in prefixes if prefix.startswith(root + os.sep))
    first = [os.path.normpath(os.path.join(tree, folder)) for folder in job.import_roots]
    moved = [new for old in sys.path if (new := remapped(old)) != old]
    inherited = [remapped(path) for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    cwd = remapped(os.getcwd())
    sys.path[:] = dict.fromkeys([cwd, *first, *map(remapped, sys.path)])
    os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys([*first, *inherited, *(p for p in moved if p != cwd)]))
    for name, module in list(sys.modules.items()):
        # setuptools' editable finder would supply, from the real tree, a module that the scratch tree lacks.
        if name.startswith("__editable__") and hasattr(module, "MAPPING"):
            module.MAPPING.update({package: remapped(path) for package, path in module.MAPPING.items()})
    os.environ["PWD"] = cwd
    os.chdir(cwd)
