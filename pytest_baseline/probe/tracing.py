"""Chooses how executed lines are recorded: by our monitor, by coverage.py, or by a pytest-cov that is running."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from . import importing, settings, wire
from .job import SUBPROCESS_DATA, Job
from .monitor import Monitor

if TYPE_CHECKING:
    from coverage import Coverage, CoverageData


class Executed:
    """Lines, arcs and the plugins that traced them, by absolute path."""

    def __init__(self) -> None:
        self.lines: dict[str, list[int]] = {}
        self.arcs: dict[str, list[tuple[int, int]]] = {}
        self.tracers: dict[str, str] = {}

    def add(self, data: CoverageData) -> None:
        for name in data.measured_files():
            path = os.path.abspath(name)
            if data.has_arcs():
                self.arcs.setdefault(path, []).extend(data.arcs(name) or ())
            else:
                self.lines.setdefault(path, []).extend(data.lines(name) or ())
            if tracer := data.file_tracer(name):
                self.tracers[path] = tracer


class Plan(NamedTuple):
    """What the project's settings ask for. xdist workers are given it, which spares them importing coverage.py."""

    source: list[str]
    subprocesses: bool
    branches: bool
    plugins: bool

    @classmethod
    def of(cls, job: Job) -> Plan:
        project = settings.load() if settings.configured() else None
        config = project.config if project else None
        return cls(
            settings.source(job, project, settings.CovOptions()),
            bool(config and (config.patch or config.parallel or "multiprocessing" in config.concurrency)),
            bool(config and config.branch and job.branches),
            bool(project and project._plugins.file_tracers),
        )


class Tracing:
    def __init__(self, job: Job) -> None:
        self.options = settings.CovOptions()
        self.traced_by_pytest_cov: list[str] | None = None
        self._data_file = os.path.join(job.folder, SUBPROCESS_DATA)
        self._executed = Executed()
        self._handed_over = False
        self._monitor: Monitor | None = None
        self._coverage: Coverage | None = None

        self.plan = source, subprocesses, branches, plugins = Plan(*job.plan) if job.plan else Plan.of(job)
        self.packages = frozenset(importing.packages([*job.inferred_source, *source]))
        self._subprocesses = subprocesses or bool(os.environ.get("COVERAGE_PROCESS_START"))
        # From 3.14 on, coverage.py follows branches through sys.monitoring itself.
        able = hasattr(sys, "monitoring") and not (branches and sys.version_info >= (3, 14))
        if able and not (plugins or self._subprocesses):
            self._monitor = Monitor(self.packages, branches=branches)
        else:
            self._start_coverage(source, lines_only=not (branches or plugins))

    def _start_coverage(self, source: list[str], *, lines_only: bool) -> None:
        from coverage import Coverage

        self._coverage = coverage = Coverage(
            data_file=self._data_file if self._subprocesses else None,
            data_suffix=self._subprocesses,
            source=[os.path.abspath(path) for path in source if os.path.isdir(path)],
            source_pkgs=sorted(self.packages),
            branch=False if lines_only and not self._subprocesses else None,
        )
        settings.silence(coverage)
        coverage.set_option("run:dynamic_context", None)
        if hasattr(sys, "monitoring") and lines_only:
            coverage.set_option("run:core", "sysmon")
        coverage.start()
        if wire.ASCII:
            _admit_accents(coverage)

    def settle(self, options: settings.CovOptions, *, pytest_cov: bool) -> None:
        """Called when pytest knows its options, just before pytest-cov would start."""
        self.options = options
        # A second C tracer would record nothing, and a project that set up pytest-cov expects its figures.
        self._handed_over = pytest_cov and (options.active or not self._monitor)
        if self._handed_over:
            self._stop_own()
        elif self._subprocesses:
            os.environ["COVERAGE_FILE"] = self._data_file

    def stop(self, pytest_cov: Any) -> Executed:
        self._stop_own()
        if self._handed_over and pytest_cov:
            coverage = pytest_cov.cov_controller.cov
            self._executed.add(coverage.get_data())
            self.traced_by_pytest_cov = None if self.options.active else coverage.config.source
        return self._executed

    def _stop_own(self) -> None:
        if self._monitor:
            lines, arcs = self._monitor.stop()
            self._executed.lines.update({path: list(each) for path, each in lines.items()})
            self._executed.arcs.update({path: list(each) for path, each in arcs.items()})
        if self._coverage:
            self._coverage.stop()
            self._executed.add(self._coverage.get_data())
        self._monitor = self._coverage = None


def _admit_accents(coverage: Any) -> None:
    """coverage.py passes over a file whose name has surrogates, since its database could not hold that name."""
    refusal, mapped = coverage._inorout.check_include_omit_etc, coverage._file_mapper

    def other_refusal(*file: object) -> str | None:
        reason: str | None = refusal(*file)
        return None if reason == "non-encodable filename" else reason

    coverage._inorout.check_include_omit_etc = other_refusal
    coverage._file_mapper = coverage._collector.file_mapper = lambda name: wire.as_text(mapped(name))
