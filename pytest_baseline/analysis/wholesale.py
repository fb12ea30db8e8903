"""Tells a suite that could not start from one with failing tests."""

from __future__ import annotations

import re
from collections import Counter

from ..model.results import FAILING, Failure, Results

FEWEST_ALIKE = 3  # fewer failures may share a message by chance
_HOOK = re.compile(r'"before (all|each)" hook|::(initializationError|classMethod)$')  # Mocha's and Gradle's names
_JOINT = re.compile("::| > ")


def common_cause(results: Results) -> str | None:
    """The commonest message, if most tests fail in set-up.

    Runners show that as errors, as one failure of a hook or a file, as a failed group whose tests are skipped, or as
    the same failure in each test.
    """
    failing = [(function, case) for function, case, status in results.unpassed() if status in FAILING]
    if not failing:
        return None
    failed = {function for function, _ in failing}
    held_back = sum(
        any(function[: joint.start()] in failed for joint in _JOINT.finditer(function))
        for function, _, status in results.unpassed()
        if status == "skipped"
    )
    outside = sum(function not in results.cases or bool(_HOOK.search(function)) for function in failed)
    messages = Counter(results.failures.get(function + case, Failure("")).message for function, case in failing)
    [(message, alike)] = messages.most_common(1)
    counts = results.counts
    in_set_up = max(counts.errors, outside, alike if alike >= FEWEST_ALIKE else 0) + held_back
    return message if 2 * in_set_up > counts.total - counts.skipped + held_back else None
