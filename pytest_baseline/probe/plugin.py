"""The pytest plugin of a test process or an xdist worker. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import base64
import json
import os
from collections.abc import Generator
from typing import Any

import pytest

from .garbage import Garbage
from .inputs import Inputs
from .job import EXECUTED, TOUCHED, Job, answer
from .outcomes import Outcomes
from .selection import selection
from .settings import CovOptions
from .shard import Shard
from .touches import Touches
from .tracing import Executed, Tracing

OPTION = "--baseline-probe"
OUTPUT = "baseline_probe"

_attached: list[Probe] = []


class Probe:
    def __init__(self, job: Job, *, worker: bool) -> None:
        self.job = job
        self.cwd = os.getcwd()
        self.garbage = Garbage()
        self.tracing = Tracing(job) if job.coverage else None
        self.inputs = Inputs()
        self.selection = selection(job)
        self.shard = Shard(*job.shard) if job.shard else None
        self.touches = Touches(job) if job.keepers is not None else None
        self.outcomes = None if worker else Outcomes(job)
        self.from_workers: list[dict[str, Any]] = []
        self.config: pytest.Config | None = None

    def shared(self) -> str:
        """The job as one argument, which xdist hands to its workers, remote ones too."""
        job = self.job._replace(env={}, recorded_scope=None, plan=self.tracing.plan if self.tracing else None)
        return base64.b64encode(json.dumps(job).encode()).decode()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config, parser: pytest.Parser) -> Generator[None]:
        self.config = early_config
        for plugin in filter(None, (self.garbage, self.selection, self.shard, self.touches, self.outcomes)):
            early_config.pluginmanager.register(plugin)
        options = early_config.known_args_namespace
        if self.tracing:
            configured = CovOptions()
            if getattr(options, "cov_source", None):
                configured = CovOptions.of(parser.parse_known_args([*early_config.getini("addopts"), *self.job.args]))
            self.tracing.settle(
                configured, pytest_cov=bool(getattr(options, "cov_source", None)) and not options.no_cov
            )
        try:
            return (yield)
        except Exception as error:
            if self.outcomes:
                self.outcomes.failed_to_start(error)
            raise

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if seen := getattr(node, "workeroutput", {}).get(OUTPUT):
            self.from_workers.append(_brought_home(json.loads(seen), self.cwd))

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(session.config, "workeroutput"):
            session.config.workeroutput[OUTPUT] = json.dumps(self._seen(pytest_cov=None))

    def finish(self) -> None:
        """Called once pytest has returned, in the main process only."""
        assert self.outcomes
        os.chdir(self.cwd)
        seen = [self._seen(self.config and self.config.pluginmanager.get_plugin("_cov")), *self.from_workers]
        touched = [process.pop("touched") for process in seen]
        if self.touches:
            # An xdist controller runs no test, and the processes that it starts are the workers.
            answer(self.job, TOUCHED, touched[1:] or touched)
        cut, suite = any(process["cut"] for process in seen), max(process["suite"] for process in seen)
        self.outcomes.end([process["inputs"] for process in seen], cut=cut, suite=suite)
        if self.tracing:
            options = self.tracing.options._asdict()
            answer(
                self.job, EXECUTED, {"processes": seen, "options": options, "traced": self.tracing.traced_by_pytest_cov}
            )

    def _seen(self, pytest_cov: Any) -> dict[str, Any]:
        touched = self.touches.stop() if self.touches else None
        executed = self.tracing.stop(pytest_cov) if self.tracing else Executed()
        return {
            "folder": os.path.join(self.cwd, ""),
            "executed": vars(executed),
            "modules": self.inputs.modules(self.tracing.packages if self.tracing else frozenset()),
            "inputs": self.inputs.read(self.config),
            "touched": touched,
            "suite": self.shard.suite if self.shard else "",
            "cut": bool(self.selection and self.selection.cut),
        }


def _brought_home(seen: dict[str, Any], cwd: str) -> dict[str, Any]:
    """A remote worker names the files of its own checkout."""

    def home(path: str) -> str:
        return os.path.join(cwd, path.removeprefix(seen["folder"]))

    executed = {kind: {home(path): each for path, each in files.items()} for kind, files in seen["executed"].items()}
    return seen | {"executed": executed}


def attach(job: Job, *, worker: bool = False) -> Probe:
    _attached.append(Probe(job, worker=worker))
    return _attached[0]


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    parser.addoption(OPTION, help="internal to pytest-baseline")
    if not _attached:
        # An xdist worker. Starting here traces the plugins that are loaded next.
        config = pluginmanager.get_plugin("pytestconfig")
        assert isinstance(config, pytest.Config)
        shared = next(arg for arg in config.invocation_params.args if arg.startswith(OPTION + "="))
        attach(Job(*json.loads(base64.b64decode(shared.partition("=")[2]))), worker=True)
    pluginmanager.register(_attached[0])
