"""Tiers for Gradle: one for each build."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..hookspecs import hookimpl
from ..model.proposal import Proposal, Question
from ..model.protocol import Tier
from .jvm import in_modules, launcher, tested_modules
from .layout import manifests, outermost, projects, within
from .naming import named
from .proposals import merged, unavailable
from .reading import text

SCRIPTS = ("settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts")
# A daemon would outlive the tier, beyond the reach of its timeout.
OPTIONS = "--continue --console=plain --no-daemon"


@hookimpl
def baseline_detect_tiers(root: Path, files: Sequence[str]) -> Proposal:
    # A project that keeps both builds has one set of tests.
    builds = [folder for folder in outermost(projects(files, *SCRIPTS)) if not (root / folder / "pom.xml").is_file()]
    return merged([_propose(root / at, tier, within(files, at)) for at, tier in named(builds, "gradle").items()])


def _propose(folder: Path, tier: Tier, paths: Sequence[str]) -> Proposal:
    if not (gradle := launcher(folder, "gradlew", "gradle")):
        return unavailable(tier, "`gradle` is not installed")
    if not (modules := tested_modules(paths)):
        ask = "No `src/test` folder was found. Which Gradle command runs the tests?"
        return Proposal((replace(tier, test=f"{gradle} check {OPTIONS}"),), (Question(tier.name, "test", ask),))
    scripts = "\n".join(text(folder / path) for path in manifests(paths, *SCRIPTS))
    tasks = ["testDebugUnitTest" if re.search(r"\bandroid\s*\{", scripts) else "test"]
    tier = replace(tier, test_report=in_modules(modules, f"build/test-results/{tasks[0]}/TEST-*.xml"))
    if "jacocoTestReport" in scripts and re.search(r"xml\.(required|enabled)\W+(set\W+)?true", scripts):
        tasks.append("jacocoTestReport")
        tier = replace(tier, coverage_report=in_modules(modules, "build/reports/jacoco/test/jacocoTestReport.xml"))
    # A task that is up to date, or restored from the build cache, runs no test and leaves the old report.
    cleans = [f"clean{task[0].upper()}{task[1:]}" for task in tasks]
    return Proposal((replace(tier, test=f"{gradle} {' '.join(cleans + tasks)} --no-build-cache {OPTIONS}"),))
