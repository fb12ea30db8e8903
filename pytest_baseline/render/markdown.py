"""The verdict as Markdown, for a file, a CI step's summary or a comment."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from difflib import unified_diff
from typing import Any

from ..gate.signals import Signal
from ..model.wording import plural, some
from . import figures, quoting, sections
from .proof import task_sections
from .quoting import block, code, prose
from .trends import Trend, trends

MOST_DETAILS, MOST_ROWS, MOST_LINES = 20, 20, 40
_SIGNS = {"PROCEED": "✅ ", "REVIEW": "⚠️ ", "STOP": "🛑 ", "ERROR": "❌ ", "STALE": "⏳ "}
_BARS = "█▇▆▅▄▃▂▁"
_CUT = "\n_Cut to fit: {}`pytest-baseline report` has more._\n"


def markdown(signal: Signal, *, limit: int | None = None) -> str:
    """At most `limit` characters. Only whole findings and sections are left out, and a last line says so."""
    limit = sys.maxsize if limit is None else max(limit, 0)
    head, rest, violations = _head(signal), list(_sections(signal)), signal["violations"]
    findings = _findings(violations, limit)
    whole = "".join([head, *findings, *rest])
    if len(findings) == len(violations) and len(whole) <= limit:
        return whole

    room = limit - len(head) - len(_CUT.format(f"{plural(len(violations), 'finding')} not shown. "))
    if room < 0:
        return f"{sections.label(signal)}\n"[:limit]
    # The findings matter most, but a flood of them must not push out the next step and the tiers.
    findings = _findings(violations, room - sum(map(len, _fitting(rest, room // 4))))
    rest = _fitting(rest, room - sum(map(len, findings)))
    hidden = len(violations) - len(findings)
    return "".join([head, *findings, *rest, _CUT.format(f"{plural(hidden, 'finding')} not shown. " * bool(hidden))])


def _fitting(parts: list[str], room: int) -> list[str]:
    kept = []
    for part in parts:
        if len(part) <= room:
            kept.append(part)
            room -= len(part)
    return kept


def _head(signal: Signal) -> str:
    label = sections.label(signal)
    head = f"## {_SIGNS.get(label, '')}{label}: {prose(signal['summary'])}\n"
    if label == "STALE":
        head += "\n> **This is not a verdict on the present tree.** What follows is from the last run.\n"
    return head


def _findings(violations: list[dict[str, Any]], room: int) -> list[str]:
    """As many as fit. Details are shown for the first few, while they leave most of the room to the others."""
    parts: list[str] = []
    for index, violation in enumerate(violations):
        part = "\n### Findings\n" * (not index) + _finding(violation)
        if index < MOST_DETAILS:
            details = "".join(f"\n{detail}\n" for detail in _details(violation))
            part += details * (len(part + details) <= room // min(len(violations) - index, 4))
        if len(part) > room:
            break
        parts.append(part)
        room -= len(part)
    return parts


def _finding(violation: dict[str, Any]) -> str:
    title = f"**{violation['severity']}** {code(violation['metric'])}"
    title += f" in {code(violation['tier'])}" * bool(violation["tier"])
    lines = [f"{title}: {code(violation['subject'])}" if violation["subject"] else title]
    message = violation["message"].partition("\n")[0]
    lines.append(code(message) if violation["metric"] == "test_failed" else prose(message))
    if (pair := sections.figures(violation)) and not all(figure in message for figure in pair):
        lines.append(f"Baseline {prose(pair[0])} → now {prose(pair[1])}")
    if violation["reason"]:
        lines.append(f"Reason given: {prose(violation['reason'])}")
    return "\n" + "  \n".join(filter(None, lines)) + "\n"


def _details(violation: dict[str, Any]) -> Iterator[str]:
    _, old, new = sections.versions(violation["old"], violation["new"])
    if old and old != new:
        lines = list(unified_diff(old, new, n=sections.CONTEXT, lineterm=""))[3:]
        yield block(sections.excerpt("\n".join(lines), MOST_LINES), "diff")
    for text in (violation["new"] * (not old), sections.output(violation)):
        if text.strip():
            yield block(sections.excerpt(text, MOST_LINES), "text")
    facts = [f"At {code(sections.place(violation))}"] * bool(violation["file"])
    facts += [f"Finding {code(violation['id'])}"] * (violation["severity"] == "REVIEW")
    if facts:
        yield " · ".join(facts)


def _sections(signal: Signal) -> Iterator[str]:
    steps = [code(step) if sections.is_command(step) else prose(step, ours=True) for step in signal["next_actions"]]
    yield from _list("Next", steps, str)
    if "task" in signal:
        yield from task_sections(signal["task"], "###")
    if rows := figures.table(signal["tiers"]):
        yield from _table("Tiers", rows[0], [[code(name), *cells] for name, *cells in rows[1:]])
    sizes = [[code(row.tier), code(row.name), *row.cells] for row in sections.artifacts(signal)]
    yield from _table("Artifact sizes", ["Tier", "Artifact", "Baseline", "Now", "Change"], sizes)
    files = [[code(path), f"{count:,}", some(ranges, MOST_ROWS)] for path, count, ranges in sections.untested(signal)]
    yield from _table("Uncovered changed lines", ["File", "Statements", "Lines"], files)
    tests = [[code(test), code(tier), f"{seconds:,.2f} s"] for seconds, tier, test in sections.slowest(signal)]
    yield from _table("Slowest tests", ["Test", "Tier", "Time"], tests)
    lines = [[code(trend.tier), trend.title, *_course(trend)] for trend in trends(signal)]
    yield from _table("Trends", ["Tier", "Figure", "From", "Trend", "To"], lines)
    told = reversed(signal.get("history", ()))
    log = [[prose(point[key]) for key in ("id", "date", "reason", "changes")] for point in told]
    yield from _table("Baselines", ["Baseline", "Date", "Reason", "Changes"], log)
    yield from _list("Notes", signal["notes"], prose)


def _course(trend: Trend) -> list[str]:
    first, last = (f"{point.text} ({point.name})" for point in (trend.points[0], trend.points[-1]))
    return [first, "".join(_BARS[round(point.y / 100 * (len(_BARS) - 1))] for point in trend.points), last]


def _list(title: str, items: list[str], quote: Callable[[str], str]) -> Iterator[str]:
    if items:
        yield f"\n### {title}\n\n" + "".join(f"- {quote(item)}\n" for item in items[:MOST_ROWS]) + _more(len(items))


def _table(title: str, header: list[str], rows: list[list[str]]) -> Iterator[str]:
    if rows:
        yield f"\n### {title}\n\n{quoting.table(header, rows[:MOST_ROWS])}\n{_more(len(rows))}"


def _more(count: int) -> str:
    return f"\nAnd {count - MOST_ROWS:,} more.\n" * (count > MOST_ROWS)
