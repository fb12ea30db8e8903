"""A record of the findings that a run showed, so that an approval covers those and no others.

It is an annotation of the job's check run. Whoever may write to a repository can edit any comment, but not that.
"""

from __future__ import annotations

import json
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import blake2b
from textwrap import wrap

from ..model.finding import Finding

# The runner keeps 10 notices of a step, and 4,096 characters of each.
MOST_PARTS, LONGEST_PART = 10, 4000


def title(number: int) -> str:
    return f"pytest-baseline receipt for pull request {number}"


def parts(findings: Sequence[Finding]) -> list[str]:
    """The first word stands for the whole set, in case that there are too many findings to name each."""
    words = [_key(finding) + ("" if (figure := _figure(finding)) is None else f"={figure}") for finding in findings]
    text = " ".join([_whole(findings), *words])
    return wrap(text, LONGEST_PART, break_on_hyphens=False)[:MOST_PARTS] if findings else []


class Receipt:
    def __init__(self, parts: Iterable[str]) -> None:
        self._figures: dict[str, list[float]] = {}
        for word in " ".join(parts).split():
            key, _, figure = word.partition("=")
            figures = self._figures.setdefault(key, [])
            with suppress(ValueError):
                figures.append(float(figure))

    def __bool__(self) -> bool:
        return bool(self._figures)

    def covered(self, findings: Sequence[Finding]) -> list[Finding]:
        return list(findings) if _whole(findings) in self._figures else list(filter(self._covers, findings))

    def _covers(self, finding: Finding) -> bool:
        if (now := _figure(finding)) is None:
            return _key(finding) in self._figures
        worse = -1 if isinstance(finding.baseline, int | float) and now < finding.baseline else 1
        return any((now - seen) * worse <= (finding.slack or 0) for seen in self._figures.get(_key(finding), ()))


def _figure(finding: Finding) -> float | None:
    return None if finding.slack is None or finding.current is None else float(finding.current)


def _key(finding: Finding) -> str:
    # With nothing else to go by, a finding is the same only while it says the same.
    evidence = finding.evidence or (finding.message if finding.slack is None else "")
    return _digest([finding.metric, finding.tier, finding.subject, evidence])


def _whole(findings: Sequence[Finding]) -> str:
    return _digest(sorted(f"{_key(finding)}={_figure(finding)}" for finding in findings))


def _digest(texts: list[str]) -> str:
    return urlsafe_b64encode(blake2b(json.dumps(texts).encode(), digest_size=12).digest()).decode()
