"""`pytest-baseline task`."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from ..gate.signals import Signal
from ..gate.tasks import judging, lifecycle
from ..gate.tasks.starting import start
from ..model.errors import GateError
from ..model.task import CONTRACT_NAME, Contract, Criterion
from ..render.proof import proof
from .options import actions, add_reason, request

EXAMPLES = """\
  pytest-baseline task start "Cap the fee at 15" --fixes tests/test_fees.py::test_cap --allow library/ --allow tests/
  pytest-baseline task start --from fee-task.toml --adopt
  pytest-baseline task status
  pytest-baseline task attest receipt --by "$(git config user.name)" --reason "The receipt names the cap"
  pytest-baseline task done
  pytest-baseline task bundle | gh pr create --title "Cap the fee" --body-file -
  pytest-baseline task pause
  pytest-baseline task resume
  pytest-baseline task abandon
"""
_LISTS = {
    "test": ("TEST", "a criterion: this test, class, file or folder passes"),
    "fixes": ("TEST", "as --test, and it fails on the code as it was at the start"),
    "run": ("COMMAND", "a criterion: this command exits 0"),
    "attest": ("TEXT", "a criterion: a person attests this"),
    "allow": ("PATTERN", "only such paths may change; gitignore-style, from the root"),
    "protect": ("PATTERN", "such paths may not change"),
}


def configure(parser: ArgumentParser) -> None:
    action = actions(parser, "action", EXAMPLES)
    begin = action("start", "agree on a goal, its criteria and its scope")
    begin.add_argument("goal", nargs="?", metavar="GOAL")
    for name, (metavar, text) in _LISTS.items():
        begin.add_argument(f"--{name}", dest=f"{name}_list", action="append", default=[], metavar=metavar, help=text)
    for unit in ("files", "lines"):
        begin.add_argument(f"--max-{unit}", type=int, metavar="N", help=f"the most {unit} that may change")
    begin.add_argument("--from", dest="file", metavar="FILE", help="take the whole contract from this TOML file")
    begin.add_argument("--adopt", action="store_true", help="count the work since the reference revision as the task's")
    begin.add_argument("--since", metavar="REF", help="count the work since this revision as the task's")
    action("status", "show each criterion's evidence; runs nothing")
    action("done", "gather the evidence, and finish the task if it meets its terms")
    action("bundle", "print the proof bundle as Markdown; runs nothing")
    attest = action("attest", "record a person's word on a criterion")
    attest.add_argument("name", metavar="NAME", help=f"a criterion, or `{CONTRACT_NAME}` to agree to a looser one")
    attest.add_argument("--by", required=True, metavar="NAME", help="who did the check")
    add_reason(attest)
    action("pause", "lift the task's terms until it is resumed")
    action("resume", "take up a paused or finished task")
    action("abandon", "end the task without proof")


def run(options: Namespace) -> Signal:
    if options.action == "start":
        return start(".", _contract(options), adopt=options.adopt, since=options.since)
    if options.action == "attest":
        return lifecycle.attest(".", options.name, options.by, options.reason)
    if options.action in ("pause", "resume", "abandon"):
        return {"pause": lifecycle.pause, "resume": lifecycle.resume, "abandon": lifecycle.abandon}[options.action](".")
    signal = judging.done(".", request(options)) if options.action == "done" else judging.status(".")
    finished, text = signal["task"]["state"] == "done", proof(signal).encode()
    lifecycle.save_bundle(".", {"markdown": text, "json": json.dumps(signal, indent=1).encode()}, create=finished)
    if options.action == "bundle" and not options.json:
        with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.write(text)
        raise SystemExit(signal["exit_code"])
    steps = [f"The proof bundle is in {' and '.join(lifecycle.BUNDLE.values())}."]
    return signal | {"next_actions": steps} if finished else signal


def _contract(options: Namespace) -> Contract | str:
    lists = {name: getattr(options, f"{name}_list") for name in _LISTS}
    limits = options.max_files, options.max_lines
    if options.file:
        if options.goal or any(lists.values()) or limits != (None, None):
            raise GateError("--from gives the whole contract; put the goal and the other terms in that file")
        return str(options.file)
    criteria = [
        *(Criterion(f"test-{n}", tests=(each,)) for n, each in enumerate(lists["test"], 1)),
        *(Criterion(f"fix-{n}", tests=(each,), fails_before=True) for n, each in enumerate(lists["fixes"], 1)),
        *(Criterion(f"run-{n}", command=each) for n, each in enumerate(lists["run"], 1)),
        *(Criterion(f"person-{n}", attest=each) for n, each in enumerate(lists["attest"], 1)),
    ]
    if not (options.goal and criteria):
        raise GateError("a task needs a goal, and a criterion from --test, --fixes, --run or --attest; or use --from")
    return Contract(options.goal, tuple(criteria), tuple(lists["allow"]), tuple(lists["protect"]), *limits)
