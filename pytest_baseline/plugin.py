"""The pytest plugin. Without a `--baseline-*` flag it only declares its options. PYTEST_DONT_REWRITE"""

from __future__ import annotations

from collections.abc import Generator

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("baseline", "regression gate").addoption
    add("--baseline-init", action="store_true", help="Detect the tiers, write a protocol and record BL-001.")
    add("--baseline-eval", action="store_true", help="Measure every tier and decide: PROCEED, REVIEW or STOP.")
    add("--baseline-update", action="store_true", help="Accept the present state as the next baseline.")
    add("--baseline-reason", metavar="TEXT", help="Why, for --baseline-update.")
    add("--baseline-ref", metavar="REF", help="Judge by the baseline and protocol of the merge base with REF.")
    add("--baseline-json", metavar="PATH", help="Write the signal to PATH.")


# The outermost wrapper, so that it acts before conftest files load and before pytest-cov starts.
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> Generator[None]:
    options = vars(early_config.known_args_namespace)
    asked = any(options[f"baseline_{name}"] for name in ("init", "eval", "update", "reason", "ref", "json"))
    # The probe's own pytest sees the flags too, where a project has them in `addopts`.
    if asked and not (options.get("baseline_probe") or options["help"] or options["version"]):
        from .cli.in_pytest import take_over

        take_over(early_config, args)
    return (yield)
