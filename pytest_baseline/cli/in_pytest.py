"""Turns a pytest process into the judge. The tests run in a child, with the arguments that were typed.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from copy import copy

import pytest

from ..gate.signals import Signal, attempt
from ..model.errors import GateError
from . import UTF8, misreads_names

_WITH_VALUE = ("--baseline-reason", "--baseline-ref", "--baseline-json")


def take_over(config: pytest.Config, args: list[str]) -> None:
    options = config.known_args_namespace
    config.pluginmanager.register(_Judge(copy(options)))
    options.noconftest, options.capture = True, "no"
    # In the hook that is running, pytest-cov would start tracing and pytest-django would import the project.
    for early in config.hook.pytest_load_initial_conftests.get_hookimpls():
        if not (early.wrapper or early.hookwrapper or early.function.__module__.startswith("_pytest.")):
            early.function = lambda *args: None  # type: ignore[misc]
    args[:] = ["--noconftest", "--capture=no"]


class _Judge:
    def __init__(self, options: Namespace) -> None:
        self.options = options

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> int:
        # pytest would rewrite the assertions of every module that a plugin's distribution holds.
        finders = sys.meta_path[:]
        sys.meta_path[:] = [finder for finder in finders if finder is not config.pluginmanager.rewrite_hook]  # type: ignore[comparison-overlap]
        from ..gate.warmth import stand_by, stand_down

        try:
            if misreads_names():
                from ..gate.relaunch import run_python

                typed = map(str, config.invocation_params.args)
                return run_python([*UTF8, "-m", "pytest", *typed], config.invocation_params.dir)
            stand_by(str(config.invocation_params.dir))
            from .output import emit

            signal = attempt(lambda: self._run(config))
            if self.options.baseline_json:
                signal = attempt(lambda: _save(signal, config.invocation_params.dir / self.options.baseline_json))
            emit(signal, as_json=False)
        finally:
            stand_down()
            sys.meta_path[:] = finders
        return int(signal["exit_code"])

    def _run(self, config: pytest.Config) -> Signal:
        from ..gate.request import Request
        from ..render.progress import Progress
        from .interrupts import interruptible

        options, start = self.options, str(config.invocation_params.dir)
        if options.baseline_init + options.baseline_eval + options.baseline_update != 1:
            raise GateError("give one of --baseline-init, --baseline-eval and --baseline-update")
        if options.baseline_ref and not options.baseline_eval:
            raise GateError("--baseline-ref goes with --baseline-eval")
        if options.baseline_reason and not options.baseline_update:
            raise GateError("--baseline-reason goes with --baseline-update")
        args, paths = _typed(config.invocation_params.args, options.file_or_dir, start)
        with interruptible(), Progress(sys.stderr) as progress:
            request = Request(
                options.baseline_ref, pytest_args=args, pytest_paths=paths, show_pytest=True, progress=progress
            )
            if options.baseline_init:
                from ..gate.init import init

                return init(start, request)
            if options.baseline_update:
                from ..gate.update import update

                return update(start, request, options.baseline_reason)
            from ..gate.evaluate import evaluate

            return evaluate(start, request)


def _typed(typed: tuple[str, ...], positional: list[str], start: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The options and the paths of the command line, without our own flags."""
    args, paths = [], []
    for previous, arg in zip(("", *typed), map(str, typed), strict=False):
        path, colons, name = arg.partition("::")
        if arg.startswith("--baseline-") or previous in _WITH_VALUE or arg == "--":
            continue
        # The value of an option that only a conftest file declares looks like a path here, but names no file.
        if arg in positional and os.path.exists(os.path.join(start, path)):
            paths.append(os.path.realpath(os.path.join(start, path)) + colons + name)
        else:
            args.append(arg)
    return tuple(args), tuple(paths)


def _save(signal: Signal, path: os.PathLike[str]) -> Signal:
    import json

    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w", encoding="ascii") as file:
        file.write(json.dumps(signal) + "\n")
    return signal
