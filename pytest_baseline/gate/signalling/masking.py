"""Takes secrets out of measurements that leave this machine."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from string import Template
from typing import Any

from ...model import secrets
from ...model.change import Replay
from ...model.inventory import disguised
from ...model.measured import Measured
from ...model.protocol import Protocol
from ...model.results import Failure, Results

Mask = Callable[[str], str]


def secret_values(protocol: Protocol) -> list[str]:
    """Those of the environment and of every tier's `env`, longest first."""
    found = set(secrets.values(os.environ))
    for tier in protocol.tiers.values():
        found.update(secrets.values({name: Template(v).safe_substitute(os.environ) for name, v in tier.env.items()}))
    return sorted(found, key=len, reverse=True)


def masked(measured: Measured, hidden: list[str]) -> Measured:
    if not hidden:
        return measured

    def mask(text: str) -> str:
        return secrets.mask(text, hidden)

    run = replace(
        measured.run,
        results=measured.run.results and _results(measured.run.results, mask),
        problems=tuple(each._replace(message=mask(each.message), log=mask(each.log)) for each in measured.run.problems),
    )
    return measured._replace(run=run, replay=measured.replay and _replay(measured.replay, mask))


def _results(results: Results, mask: Mask) -> Results:
    """A test's own name is no secret; its parameters may be."""
    groups = (results.cases, results.parts)
    ids = {name + c: name + disguised(c, mask(c)) for group in groups for name, cases in group.items() for c in cases}
    return replace(
        results,
        cases=_by_case(results.cases, mask),
        parts=_by_case(results.parts, mask),
        failures={ids.get(test, test): _failure(each, mask) for test, each in results.failures.items()},
        flaky=frozenset(ids.get(test, test) for test in results.flaky),
    )


def _replay(replay: Replay, mask: Mask) -> Replay:
    return replace(
        replay,
        passed={name: frozenset(disguised(c, mask(c)) for c in cases) for name, cases in replay.passed.items()},
        broken=_by_case(replay.broken, mask, lambda why: _failure(why, mask)),
        unmeasured=_by_case(replay.unmeasured, mask, lambda why: _failure(why, mask)),
        versions={name: v._replace(old=mask(v.old), new=mask(v.new)) for name, v in replay.versions.items()},
        problem=mask(replay.problem),
    )


def _by_case(group: Mapping[str, Mapping[str, Any]], mask: Mask, value: Callable[[Any], Any] = str) -> dict[str, Any]:
    return {name: {disguised(c, mask(c)): value(each) for c, each in cases.items()} for name, cases in group.items()}


def _failure(failure: Failure, mask: Mask) -> Failure:
    return failure._replace(message=mask(failure.message))
