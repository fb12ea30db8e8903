"""The verdict as one HTML page, with no script and nothing to fetch."""

from __future__ import annotations

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..gate.signals import Signal
from ..model import wording
from . import figures, sections, task_words, trends
from .comparison import compare
from .terminal import WIDEST, inert

# Of each kind of finding, the first are open, the next can be opened, and all the others take a line each.
MOST_OPEN, MOST_CARDS = 3, 25


def html(signal: Signal) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"sections": sections, "wording": wording, "compare": compare, "brief": _brief}
    environment.globals |= {"MOST_OPEN": MOST_OPEN, "MOST_CARDS": MOST_CARDS, "NOW": trends.NOW}
    environment.globals |= {"task_words": task_words}
    kinds: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for violation in signal["violations"]:
        kinds.setdefault((violation["severity"], violation["metric"]), []).append(violation)
    return environment.get_template("page.html").render(
        signal=signal,
        label=sections.label(signal),
        kinds=kinds,
        tiers=figures.table(signal["tiers"]),
        artifacts=list(sections.artifacts(signal)),
        untested=sections.untested(signal),
        slowest=sections.slowest(signal),
        trends=list(trends.trends(signal)),
        history=signal.get("history", [])[::-1],
    )


def _brief(violation: dict[str, Any]) -> str:
    parts = (violation["tier"], violation["subject"], violation["message"].partition("\n")[0], violation["reason"])
    return inert("  ".join(sections.shortened(part, WIDEST) for part in parts if part))


def _visible(value: object) -> object:
    """Control characters and direction overrides are spelled out, as on the terminal."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return "\n".join(inert(line.expandtabs(4)) for line in value.split("\n"))
    return value
