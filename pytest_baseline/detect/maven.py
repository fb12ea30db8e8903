"""Tiers for Maven: one for each reactor."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.proposal import Proposal
from ..model.protocol import Tier
from .jvm import in_modules, launcher, tested_modules
from .layout import join, outermost, projects, within
from .naming import named
from .proposals import merged, unavailable
from .reading import text


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    tiers = named(outermost(projects(files, "pom.xml")), "maven")
    return merged([_propose(root / folder, tier, within(files, folder)) for folder, tier in tiers.items()])


def _propose(folder: Path, tier: Tier, paths: Sequence[str]) -> Proposal:
    if not (maven := launcher(folder, "mvnw", "mvn")):
        return unavailable(tier, "`mvn` is not installed")
    pom = re.sub(r"<!--.*?-->|<(profiles|pluginManagement)>.*?</\1>", "", text(folder / "pom.xml"), flags=re.DOTALL)
    is_reactor = "<module>" in pom
    modules = [
        module for module in tested_modules(paths) if module == "." or (is_reactor and join(module, "pom.xml") in paths)
    ]
    if modules:
        # Otherwise one known failure would keep every module that depends on its own from being tested.
        command = f"{maven} -B test" + (" -Dmaven.test.failure.ignore=true" if is_reactor else "")
        tier = replace(tier, test=command, test_report=in_modules(modules, "target/surefire-reports/TEST-*.xml"))
        if "jacoco-maven-plugin" in pom and "prepare-agent" in pom:
            # The report has to be written when a test fails too, and must not count earlier runs.
            command = f"{maven} -B test jacoco:report -Djacoco.append=false -Dmaven.test.failure.ignore=true"
            tier = replace(tier, test=command, coverage_report=in_modules(modules, "target/site/jacoco/jacoco.xml"))
    else:
        tier = replace(tier, build=f"{maven} -B compile")
    return Proposal((tier,))
