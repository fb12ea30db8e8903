"""A task's proof bundle as Markdown, fit to paste into a pull request."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..gate.signals import Signal
from . import figures, quoting, task_words
from .quoting import code, prose

MOST_ROWS, MOST_TESTS = 100, 3
_SIGNS = {"done": "✅", "proved": "✅", "met": "✅", "unmet": "🛑", "stale": "⏳", "paused": "⏸️", "open": "⬜"}


def proof(signal: Signal) -> str:
    parts = list(task_sections(signal["task"] | {"summary": signal["summary"]}, "##"))
    findings = [
        [row["severity"], code(row["metric"]), code(row["subject"]), prose(row["message"].partition("\n")[0])]
        for row in signal["violations"]
    ]
    parts += _table("### Findings", ["Severity", "Finding", "Subject", "Message"], findings)
    if rows := figures.table(signal["tiers"]):
        parts += _table("### Tiers", rows[0], [[code(name), *cells] for name, *cells in rows[1:]])
    if notes := signal["notes"][:MOST_ROWS]:
        parts.append("\n### Notes\n\n" + "".join(f"- {prose(note)}\n" for note in notes))
    reference = (signal.get("reference") or "").rpartition("@")[2][:12]
    facts = {"Tree": signal["tree"], "baseline": signal["baseline_id"], "reference revision": reference}
    bound = ", ".join(f"{name} {code(value)}" for name, value in facts.items() if value)
    return "".join(parts).lstrip() + f"\n{bound}. Any later edit makes this stale.\n"


def task_sections(task: dict[str, Any], level: str) -> Iterator[str]:
    yield f"\n{level} {_SIGNS[task['state']]} {task_words.TITLES[task['state']]}: {prose(task['goal'])}\n"
    yield f"\n{prose(task['summary'][:1].upper() + task['summary'][1:])}.\n"
    criteria = [
        [
            code(row["name"]) + f" {prose(row['text'])}" * bool(row["text"]),
            f"{task_words.demand(row)}: {_some(row['demands'])}",
            f"{_SIGNS[row['state']]} {row['state']}",
            prose(row["evidence"]),
        ]
        for row in task["criteria"]
    ]
    yield from _table(f"{level}# Criteria", ["Criterion", "Demands", "State", "Evidence"], criteria)
    changes = [
        [
            code(row["path"]) + "".join(f" **{flag}**" for flag in task_words.flags(row)),
            task_words.change(row),
            task_words.reach(row) + (f": {_some(row['reaches'])}" if row["reaches"] else ""),
        ]
        for row in task_words.changes(task)
    ]
    yield from _table(f"{level}# Changed files", ["File", "Change", "Tests that it reaches"], changes)
    scope = task["scope"]
    paths = [f" {key.title()}: {_some(scope[key], 20)}." for key in ("allowed", "protected") if scope[key]]
    yield f"\n{task_words.size(scope)}.{''.join(paths)}\n"
    accepted = [
        [code(row["what"]), *(prose(row[key]) for key in ("subject", "reason", "by", "date"))]
        for row in task["accepted"]
    ]
    yield from _table(f"{level}# Accepted", ["What", "Subject", "Reason", "By", "Date"], accepted)
    yield "\nNothing was accepted during the task.\n" * (not accepted)


def _some(names: list[str], most: int = MOST_TESTS) -> str:
    return ", ".join(map(code, names[:most])) + f" and {len(names) - most:,} more" * (len(names) > most)


def _table(title: str, header: list[str], rows: list[list[str]]) -> Iterator[str]:
    if rows:
        more = f"\nAnd {len(rows) - MOST_ROWS:,} more, in the JSON bundle.\n" * (len(rows) > MOST_ROWS)
        yield f"\n{title}\n\n{quoting.table(header, rows[:MOST_ROWS])}\n{more}"
