"""`pytest-baseline ci`."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace

from ..ci import github, gitlab
from ..gate.signals import Signal
from ..model.errors import GateError
from .options import actions

EXAMPLES = """\
  pytest-baseline ci measure    GitHub: judge against the pull request's target, without the token
  pytest-baseline ci publish    GitHub: apply approvals, report, and exit with the verdict
  pytest-baseline ci rerun --workflow baseline.yml
  pytest-baseline ci gitlab --args="--prove"
"""


def configure(parser: ArgumentParser) -> None:
    step = actions(parser, "step", EXAMPLES)
    for judging in (
        step("measure", "GitHub: run eval, and keep the signal for `publish`"),
        step("gitlab", "GitLab: run eval, and write JUnit and Code Quality files to .baseline/ci"),
    ):
        judging.add_argument("--args", default="", metavar="TEXT", help="more arguments for eval, quoted as in a shell")
    publish = step("publish", "GitHub: apply approvals; write the summary, the annotations and the comment")
    publish.add_argument("--comment", choices=("true", "false"), default="true", help="whether to comment")
    publish.add_argument("--name", default="", help="tells this job's comment from those of other jobs")
    rerun = step("rerun", "GitHub: after a review, run the gate's workflow again")
    rerun.add_argument("--workflow", required=True, metavar="FILE", help="its file name, such as baseline.yml")


def run(options: Namespace) -> Signal:
    if options.step == "publish":
        return github.publish(options.name, with_comment=options.comment == "true")
    if options.step == "rerun":
        return github.rerun(options.workflow)
    try:
        arguments = shlex.split(options.args)
    except ValueError as error:
        raise GateError(f"--args cannot be read ({error}); quote it as in a shell") from None
    return github.measure(arguments) if options.step == "measure" else gitlab.run(arguments)
