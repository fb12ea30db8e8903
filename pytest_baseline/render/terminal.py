"""The verdict for a terminal: the decision, the findings, the tiers, the next step."""

from __future__ import annotations

import os

from .figures import table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, TextIO

    from ..gate.signals import Signal

    Line = list[tuple[str, str]]  # pieces of text, each with its rich style

MOST_FINDINGS, MOST_DETAILS, MOST_NOTES, MOST_LINES, WIDEST = 12, 2, 8, 14, 400
_COLOURS = {"PROCEED": "green", "REVIEW": "yellow", "STOP": "red"}


def show(signal: Signal, stream: TextIO) -> None:
    # rich takes longer to import than a cached verdict takes to give.
    if is_fancy(stream) and not signal["cached"]:
        from rich.console import Console
        from rich.text import Text

        console = Console(file=stream, soft_wrap=True, highlight=False)
        for line in _lines(signal, console.width):
            console.print(Text.assemble(*((inert(piece), style) for piece, style in line)))
    else:
        encoding = stream.encoding or "utf-8"
        stream.write(plain(signal).encode(encoding, "backslashreplace").decode(encoding))


def plain(signal: Signal) -> str:
    return "".join(inert("".join(piece for piece, _ in line)).rstrip() + "\n" for line in _lines(signal))


def is_fancy(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def inert(text: str) -> str:
    """Users' text must not move the cursor, start a line, or spell a CI runner's `##[command]`."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    return text.replace("##[", "## [")


def _lines(signal: Signal, width: int = 0) -> Iterator[Line]:
    decision, violations = signal["decision"], signal["violations"]
    label = decision or ("ERROR" if signal["status"] == "ERROR" else "NO VERDICT" if signal["exit_code"] else "OK")
    colour = _COLOURS.get(decision, "red" if signal["status"] == "ERROR" else "cyan")
    yield [(label, f"bold {colour}"), (f"  {signal['summary']}", "bold"), ("  (cached)" * signal["cached"], "dim")]
    for index, violation in enumerate(violations[:MOST_FINDINGS]):
        repeats = violation["old"] and any(_versions(violation) == _versions(other) for other in violations[:index])
        yield from _finding(violation, width, detailed=index < MOST_DETAILS and not repeats)
    if len(violations) > MOST_FINDINGS:
        yield [(f"  and {len(violations) - MOST_FINDINGS:,} more; --json lists them all", "dim")]
    if "task" in signal:
        yield from _task(signal["task"])
    if rows := table(signal["tiers"]):
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield []
        for row in rows:
            yield [("  " + "  ".join(map(str.ljust, row, widths)), "dim" if row is rows[0] else "")]
        yield []
    for name, settings in signal.get("proposal", {}).get("tiers", {}).items():
        yield [(f"  [tiers.{name}]", "bold")]
        yield from ([(f"  {key} = {value!r}", "")] for key, value in settings.items())
    for note in signal["notes"][:MOST_NOTES]:
        yield [(f"Note: {note[:WIDEST]}", "dim")]
    if len(signal["notes"]) > MOST_NOTES:
        yield [(f"Note: and {len(signal['notes']) - MOST_NOTES:,} more; --json lists them all", "dim")]
    for action in signal["next_actions"]:
        yield [("Next: ", "bold"), (action, "")]


def _task(task: dict[str, Any]) -> Iterator[Line]:
    from .task_words import size

    yield from ([], [("  Task: ", "bold"), (task["goal"][:WIDEST], "")])
    width = max(len(row["name"]) for row in task["criteria"])
    for row in task["criteria"]:
        state = (f"  {row['state']:5}", {"met": "green", "unmet": "red"}.get(row["state"], "yellow"))
        yield [state, (f"  {row['name']:{width}}", "bold"), (f"  {row['evidence'][:WIDEST]}", "")]
    yield [(f"  {size(task['scope'])}", "dim")]


def _versions(violation: dict[str, Any]) -> tuple[str, str]:
    return violation["old"].strip(), violation["new"].strip()


def _finding(violation: dict[str, Any], width: int, *, detailed: bool) -> Iterator[Line]:
    # In plain text every line starts with our own words, since a CI runner reads a leading `::` as a command.
    line = [
        (f"  {violation['metric']}", _COLOURS[violation["severity"]]),
        (f"  {violation['tier']}" * bool(violation["tier"]), "dim"),
        (f"  {violation['subject'][:WIDEST]}", "bold"),
        (f"  {violation['message'].partition(chr(10))[0][:WIDEST]}", ""),
        (f"  [{violation['id']}]" * (violation["severity"] == "REVIEW"), "dim"),
    ]
    if width and sum(len(piece) for piece, _ in line) > width:
        yield [*line[:3], line[4]]
        yield [("    ", ""), line[3]]
    else:
        yield line
    if violation["reason"]:
        yield [(f"      reason: {violation['reason'][:WIDEST]}", "")]
    if detailed:
        old, new = violation["old"].splitlines(), violation["new"].splitlines()
        for sign, lines, others, style in (("-", old, new, "red"), ("+", new, old, "green")):
            changed = [line for line in lines if line not in others] if old and new else []
            yield from ([(f"      {sign} {line.strip()[:WIDEST]}", style)] for line in changed[: MOST_LINES // 2])
        log = violation["log"].splitlines()
        shown = log if len(log) <= MOST_LINES else [*log[:3], "...", *log[4 - MOST_LINES :]]
        yield from ([(f"      | {line[:WIDEST]}", "dim")] for line in shown)
