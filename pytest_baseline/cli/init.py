"""`pytest-baseline init`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from ..gate.init import init
from ..gate.project import Project
from ..gate.signals import Signal, blank
from ..model.errors import GateError
from ..model.proposal import Question
from .options import request

EXAMPLES = """\
  pytest-baseline init
  pytest-baseline init --dry-run --json    the proposal and the open questions
  pytest-baseline init --ci github         also write the workflow; an existing baseline is kept
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show the proposal; run and write nothing")
    parser.add_argument("--ci", choices=("github", "gitlab"), help="also write the CI job for this host")
    parser.add_argument("--ci-source", metavar="URL@REV", help="the git URL that the job gets pytest-baseline from")


def run(options: Namespace) -> Signal:
    if not options.ci:
        if options.ci_source:
            raise GateError("--ci-source is for the CI job, so it needs --ci")
        return _init(options)
    from ..ci import workflows

    origin, project = workflows.source(options.ci_source), Project.at(".")
    if project.baseline_text is None or project.baseline.imported is not None:
        signal = _init(options)
    else:
        signal = blank(f"{project.baseline.id} is unchanged", baseline_id=project.baseline.id, exit_code=0)
    return signal if signal["exit_code"] else workflows.added(signal, options.ci, origin, dry_run=options.dry_run)


def _init(options: Namespace) -> Signal:
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not (options.json or options.dry_run)
    return init(".", request(options), dry_run=options.dry_run, ask=_ask if at_terminal else None)


def _ask(question: Question) -> str:
    print(f"{question.tier}: {question.text}\n  {question.key} (Enter to leave it out) = ", end="", flush=True)
    return sys.stdin.readline()
