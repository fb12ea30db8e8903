"""`pytest-baseline eval`."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace

from ..gate.evaluate import evaluate
from ..gate.signals import Signal
from ..model.errors import GateError
from .options import add_snapshots, add_tier, request

EXAMPLES = """\
  pytest-baseline eval
  pytest-baseline eval --ref origin/main    judge a branch by its target's rules
  pytest-baseline eval --prove              do the new tests fail on the old code?
  pytest-baseline eval --shard 1/4 --save snapshots/1.json
  pytest-baseline eval --from snapshots
"""


def configure(parser: ArgumentParser) -> None:
    add_tier(parser)
    parser.add_argument("--ref", help="judge by the baseline and the protocol of the merge base with REF")
    parser.add_argument("--approved", action="store_true", help="a reviewer has approved every REVIEW finding")
    parser.add_argument("--prove", action="store_true", help="also run the new tests on the old code")
    parser.add_argument("--shard", metavar="I/N", help="run the I-th of N parts of each pytest tier; needs --save")
    parser.add_argument("--save", metavar="FILE", help="save the snapshot for --from, and give no decision")
    add_snapshots(parser)


def run(options: Namespace) -> Signal:
    asked = request(options)._replace(ref=options.ref, approved=options.approved, prove=options.prove)
    if not options.save:
        if options.shard:
            raise GateError("a shard is judged with the others, so --shard needs --save FILE")
        return evaluate(".", asked)
    if options.snapshots or options.approved:
        raise GateError("--save gives no decision, so it goes with neither --from nor --approved")
    from ..gate.snapshots import save

    return save(".", asked._replace(shard=_shard(options.shard) if options.shard else None), options.save)


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,4})/(\d{1,4})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise GateError(f"cannot read the shard {text!r}; write it like 1/4, counting from 1")
    return int(match[1]), int(match[2])
