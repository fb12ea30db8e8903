"""`pytest-baseline merge`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..gate.merge import merge, merge_files
from ..gate.signals import Signal
from ..model.errors import GateError

EXAMPLES = """\
  pytest-baseline merge    after a merge or a rebase that stopped at testing-baseline.xml

as a Git merge driver:
  git config merge.baseline.driver "pytest-baseline merge %O %A %B"
  echo "/testing-baseline.xml merge=baseline" >> .gitattributes
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="BASE OURS THEIRS; the result replaces OURS")


def run(options: Namespace) -> Signal:
    if len(options.files) not in (0, 3):
        raise GateError("merge takes no files, or three: the common ancestor, our side and their side")
    return merge_files(".", *options.files) if options.files else merge(".")
