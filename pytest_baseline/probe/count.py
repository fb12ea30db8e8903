"""Turns executed lines into coverage. It runs beside the tests, in their environment but in a process of its own."""

from __future__ import annotations

import gc
import glob
import os
import time
from collections import defaultdict
from functools import cache
from typing import Any

from coverage import Coverage, CoverageData

from . import checkout, importing, settings, wire
from .job import COUNTED, EXECUTED, SUBPROCESS_DATA, Job, answer
from .scope import Scope
from .statements import Run, Statements
from .tracing import Executed


class Counter:
    project: Coverage
    statements: Statements
    options: settings.CovOptions

    def __init__(self, job: Job, options: settings.CovOptions, earlier: Counter | None = None) -> None:
        """What `earlier` has parsed is kept, if it read the same settings file."""
        self.job, self.options = job, options
        if earlier and earlier.options.file == options.file:
            self.project, self.statements = earlier.project, earlier.statements
        else:
            self.project = settings.load(options.file)
            recorded = job.recorded_scope["exclude"] if job.recorded_scope else None
            self.statements = Statements(self.project, recorded, job.cache)
        self.config = config = self.project.config
        self.branch = job.branches and (config.branch or options.branch)
        named = job.source or options.source or config.source or config.source_pkgs or config.source_dirs
        self.settings = {
            "source": settings.source(job, self.project, options),
            "omit": sorted({*config.run_omit, *(config.report_omit or ())}),
            "include": sorted(config.report_include or (() if named else config.run_include)),
            "exclude": sorted(config.exclude_list),
        }
        self.scope = self._scope(self.settings)

    def _scope(self, fields: dict[str, list[str]]) -> Scope:
        return Scope(fields, namespaces=self.config.include_namespace_packages)

    def count(self, processes: list[dict[str, Any]], traced: list[str] | None) -> dict[str, Any]:
        modules = {name: file for process in processes for name, file in process["modules"].items()}
        source = self.settings["source"]
        code = [*self.job.inferred_source, *source]
        copies = checkout.copies(importing.packages(code, modules), modules)
        runs, tracers = self._runs([process["executed"] for process in processes], copies)

        counted = self.scope.files(runs)
        recorded = self.job.recorded_scope
        dropped = set()
        if recorded and any(recorded[key] != self.settings[key] for key in ("source", "omit", "include")):
            dropped = self._scope(recorded).files(runs) - counted
        groups = {"counted": counted, "dropped": dropped, "loose": self.scope.loose_files() - counted}
        files = {
            group: {
                os.path.relpath(path): tally
                for path in paths
                if (tally := self.statements.tally(path, runs[path], tracers.get(path)))
            }
            for group, paths in groups.items()
        }
        traced_source = settings.source(self.job._replace(source=traced), None, self.options) if traced else source
        narrower = bool(traced) and not counted <= self._scope({**self.settings, "source": traced_source}).files(runs)
        return {
            "files": files,
            "scope": self.settings,
            "import_roots": sorted({importing.import_root(path, modules) for path in code}),
            "branch": self.branch,
            "fail_under": self.options.fail_under or self.config.fail_under,
            "precision": self.config.precision,
            "copies": bool(copies),
            "narrower": narrower,
            "wrong_checkout": {
                copy: os.path.relpath(file)
                for copy, own in copies.items()
                if (file := next(checkout.differences(copy, own, modules), None))
            },
        }

    def _runs(self, executed: list[dict[str, Any]], copies: dict[str, str]) -> tuple[dict[str, Run], dict[str, str]]:
        """Unites the processes' records, by the tree's own paths."""
        children = Executed()
        for name in glob.glob(os.path.join(glob.escape(self.job.folder), SUBPROCESS_DATA + "*")):
            if not name.endswith("-journal"):
                data = CoverageData(name)
                data.read()
                children.add(data)

        aliases = self.project._make_aliases() if self.config.paths else None

        @cache
        def own(path: str) -> str:
            real = os.path.realpath(path)
            return checkout.inside(real, copies) or os.path.realpath(aliases.map(real) if aliases else real)

        runs: dict[str, Run] = defaultdict(lambda: Run(set(), set() if self.branch else None))
        tracers = {}
        for process in (*executed, vars(children)):
            for path, lines in process["lines"].items():
                runs[own(path)].ran.update(lines)
            for path, arcs in process["arcs"].items():
                run = runs[own(path)]
                run.ran.update(line for arc in arcs for line in arc if line > 0)
                if run.jumps is not None:
                    run.jumps.update(map(tuple, arcs))
            tracers.update({own(path): tracer for path, tracer in process["tracers"].items()})
        return runs, tracers


def count(job: Job) -> None:
    gc.disable()
    os.environ.update(job.env)
    executed = os.path.join(job.folder, EXECUTED)
    counter = None
    if not os.path.exists(executed):
        counter = Counter(job, settings.CovOptions())
        for path in counter.scope.files():
            counter.statements.prepare(path, branch=counter.branch)
        began = time.monotonic()
        while not os.path.exists(executed):
            time.sleep(max(0.004, (time.monotonic() - began) / 500))
    with open(executed, "rb") as file:
        seen = wire.loads(file.read())
    counter = Counter(job, settings.CovOptions(**seen["options"]), counter)
    answer(job, COUNTED, counter.count(seen["processes"], seen["traced"]))
    counter.statements.save()
