"""`pytest-baseline report`."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from ..gate.report import report, save
from ..gate.signals import Signal, blank
from ..render.markdown import markdown

EXAMPLES = """\
  pytest-baseline report                      prints Markdown
  pytest-baseline report --format html        writes .baseline/report.html
  pytest-baseline report -o out/gate.html     the name tells the format
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", type=str.lower, choices=("markdown", "html"), help="default: markdown, unless PATH ends in .html"
    )
    parser.add_argument("-o", "--output", metavar="PATH", help="the file to write, or - to print it")


def run(options: Namespace) -> Signal:
    signal, output = report("."), options.output
    is_page = options.format == "html" if options.format else (output or "").lower().endswith((".html", ".htm"))
    if output == "-" or not (is_page or output):
        if options.json:
            return signal
        with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.write(_rendered(signal, is_page))
        raise SystemExit(0)
    path = save(".", output, _rendered(signal, is_page))
    if options.json:
        return signal | {"report": str(path)}
    notes = [] if signal["fresh"] else [signal["summary"]]
    return blank(f"wrote {output or os.path.relpath(path)}", notes=notes, exit_code=0)


def _rendered(signal: Signal, is_page: bool) -> bytes:
    if not is_page:
        return markdown(signal).encode()
    from ..render.html import html

    return html(signal).encode()
