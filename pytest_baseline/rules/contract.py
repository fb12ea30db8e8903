"""How a task's contract asks for less than the one that was agreed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pathspec import GitIgnoreSpec

from ..model.task import Contract, Criterion
from ..model.wording import some


def loosenings(agreed: Contract, now: Contract) -> Iterator[tuple[str, str]]:
    """Each with the key or criterion that it concerns. What cannot be compared counts as looser."""
    if now.goal.split() != agreed.goal.split():
        yield "goal", "the goal was reworded"
    if agreed.allowed and (wider := _beyond(now.allowed or ["**"], agreed.allowed)):
        yield "allowed", f"it now allows {some(wider)}"
    if freed := _beyond(agreed.protected, now.protected):
        yield "protected", f"it no longer protects {some(freed)}"
    for key in ("max_files", "max_lines"):
        before, after = getattr(agreed, key), getattr(now, key)
        if before and (after is None or after > before):
            yield key, f"the limit of {before:,} was " + (f"raised to {after:,}" if after else "removed")
    present = {criterion.name for criterion in now.criteria}
    for criterion in agreed.criteria:
        if not any(_implies(other, criterion) for other in now.criteria):
            yield criterion.name, f"the criterion was {'changed' if criterion.name in present else 'removed'}"


def _implies(new: Criterion, old: Criterion) -> bool:
    # One failing test is enough, so each test that joins them makes that demand easier to meet.
    proves = not old.fails_before or (new.fails_before and set(new.tests) == set(old.tests))
    same = (new.command, new.attest) == (old.command, old.attest) and old.text in ("", new.text)
    in_time = old.timeout is None or (new.timeout is not None and new.timeout <= old.timeout)
    return proves and same and in_time and set(new.tests) >= set(old.tests)


def _beyond(patterns: Sequence[str], bounds: Sequence[str]) -> list[str]:
    """The patterns that may match a path which none of `bounds` does."""
    spec = GitIgnoreSpec.from_lines(bounds)

    def is_within(pattern: str) -> bool:
        places = [""] if "/" in pattern.rstrip("/") else ["", "any/folder/"]  # a bare name matches at any depth
        paths = [pattern.lstrip("/").replace("**", deep) + "*" * pattern.endswith("/") for deep in ("*", "*/*/*")]
        return pattern in bounds or all(spec.match_file(place + path) for place in places for path in paths)

    return [pattern for pattern in patterns if not is_within(pattern)]
