"""The command line. Each command is a module with `configure(parser)` and `run(options)`, loaded only when called."""

from __future__ import annotations

import sys

from ..model.names import WARM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..gate.signals import Signal

COMMANDS = {
    "init": "detect the tiers, write a protocol and record BL-001",
    "eval": "measure every tier and decide",
    "check": "eval for the inner loop: reuses the verdict of an identical tree",
    "status": "show the last verdict and whether it still holds",
    "accept": "accept REVIEW findings of the last verdict",
    "attest": "record that a person has done a manual tier's check",
    "update": "accept the present state, failures included, as the next baseline",
    "restore": "show the diff since the last tree that was PROCEED, or go back to it",
    "task": "agree on a task's criteria and scope, and prove that it is done",
    "merge": "join the two sides of a conflicted baseline",
    "report": "write the last verdict as Markdown or HTML",
    "ci": "the steps of a CI job that talk to its host",
    "install": "wire the gate into coding agents",
    "uninstall": "undo install",
    "hook": "answer an agent host's hook",
    "mcp": "serve the gate over MCP on stdio",
    "doctor": "diagnose the set-up",
}
UTF8 = ("-X", "utf8")  # unlike the variable, this does not reach the tests


def misreads_names() -> bool:
    """In an ASCII locale, a file's name would not equal its name in the baseline."""
    return sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions


def main(argv: list[str] | None = None) -> int:
    from ..gate.signals import attempt
    from .output import emit

    if argv is None and misreads_names():
        from ..gate.relaunch import start_again

        start_again([*UTF8, *sys.orig_argv[1:]])
    argv = sys.argv[1:] if argv is None else argv
    if argv[:1] == ["hook"] and any(arg.partition("=")[0] == "--host" for arg in argv):
        # A host is answered without the argument parser, and never with an error.
        from ..agents.hooks import serve

        return serve(argv[1:])
    if argv == [WARM]:
        from .warm import awaited_arguments

        argv = awaited_arguments()
    signal = None
    if argv[:1] == ["check"] and {"--json", "--affected"}.issuperset(argv[1:]):
        # A cached verdict is given before even the argument parser is loaded.
        from ..gate.check import cached

        signal = attempt(lambda: cached(".", affected="--affected" in argv, doubted=_stand_by) or {})
    signal = signal or attempt(lambda: _run(argv))
    emit(signal, as_json="--json" in argv)
    return int(signal["exit_code"])


def _run(argv: list[str]) -> Signal:
    if argv[:1] in (["check"], ["eval"], ["update"]):
        _stand_by()
    from .parsing import run

    return run(argv)


def _stand_by() -> None:
    from ..gate.warmth import stand_by

    stand_by()
