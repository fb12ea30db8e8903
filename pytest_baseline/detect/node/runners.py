"""Make a package's own test command write reports, and keep the rest of it as it is."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...model.protocol import Tier
from ..naming import reports
from .package import WORD, Call, Package, without

SCRIPTS = ("test", "test:unit", "test:ci", "test:run", "test:spec", "unit")
TEST_FILE = re.compile(r"(.*[._-](test|spec)|(.*/)?(__tests__|tests?)/.*|test)\.[cm]?[jt]sx?")
# Checks that a script runs first, and whose failure would keep the tests from running.
CHECK = re.compile(r"lint|prettier|biome|\bxo\b|standard|format|--noEmit|type-?check|svelte-check")
# Jest and Vitest resolve some paths from a root that their settings can move.
HERE = '"$PWD"/'


def _vitest(package: Package, call: Call, tier: Tier) -> Tier:
    folder = reports(tier.name)
    config = package.settings(r"vite(st)?\.config\..*")
    to = HERE + folder if re.search(r"\broot\s*:|--root|^-r ", " ".join((*call.arguments, config))) else folder
    own = without(call.arguments, r"run|watch|-w|--(run|watch|ui|coverage(\..*)?)", r"--(reporter|outputFile.*|bail)")
    words = [*call.lead, "run", *own, "--reporter=default", "--reporter=junit", f"--outputFile.junit={to}junit.xml"]
    for provider in ("v8", "istanbul"):
        if package.has(f"@vitest/coverage-{provider}"):
            settings = ["enabled", "reportOnFailure", "reporter=lcovonly", f"reportsDirectory={to}coverage"]
            if "provider" not in config and provider != "v8":
                settings.append(f"provider={provider}")
            if _has_idle_thresholds(call, config):
                settings += (f"thresholds.{kind}=0" for kind in ("lines", "statements", "functions", "branches"))
            words += (f"--coverage.{setting}" for setting in settings)
            tier = replace(tier, coverage_report=(folder + "coverage/lcov.info",))
            break
    return replace(tier, test=package.shell(words), test_report=(folder + "junit.xml",))


def _jest(package: Package, call: Call, tier: Tier) -> Tier:
    folder = reports(tier.name)
    flags = "--(watch|watchAll|ci|coverage|json|bail|updateSnapshot)|-u"
    own = without(call.arguments, flags, "--(reporters|outputFile|coverageDirectory|coverageReporters)")
    words = [*call.lead, *own, "--ci", "--watchAll=false", "--coverage", f"--coverageDirectory={HERE}{folder}coverage"]
    words.append("--coverageReporters=lcovonly")
    if _has_idle_thresholds(call, package.settings(r"jest\.config\..*|package\.json")):
        words.append("--coverageThreshold={}")
    command = package.shell([*words, "--reporters=default", "--json", f"--outputFile={folder}jest.json"])
    return replace(
        tier, test=command, test_report=(folder + "jest.json",), coverage_report=(folder + "coverage/lcov.info",)
    )


def _has_idle_thresholds(call: Call, config: str) -> bool:
    """Whether switching coverage on would fail a run that passes as the project starts it."""
    is_on = "--coverage" in " ".join(call.arguments) or re.search(r"(collectCoverage|enabled)\W+true", config)
    return not is_on and re.search("coverageThreshold|thresholds", config) is not None


def _mocha(package: Package, call: Call, tier: Tier) -> Tier:
    report = reports(tier.name) + "junit.xml"
    own = without(call.arguments, "-[wb]|--(watch|bail)", "-[RO]|--reporter(-options?)?")
    words = [*call.lead, *own, "--reporter=xunit", f"--reporter-option=output={report}"]
    return _with_wrapper(package, words, replace(tier, test_report=(report,)))


def _node(package: Package, call: Call, tier: Tier) -> Tier:
    folder = reports(tier.name)
    outputs = {"spec": "stdout", "junit": folder + "junit.xml"}
    if "--experimental-test-coverage" in (*call.lead, *call.arguments):
        outputs["lcov"] = folder + "lcov.info"
        tier = replace(tier, coverage_report=(outputs["lcov"],))
    # Node takes whatever follows the first file for another file.
    ours = [f"--test-reporter={name} --test-reporter-destination={to}" for name, to in outputs.items()]
    lead, own = (without(part, "--watch", "--test-reporter(-destination)?") for part in (call.lead, call.arguments))
    return _with_wrapper(package, [*lead, *ours, *own], replace(tier, test_report=(outputs["junit"],)))


def _bun(package: Package, call: Call, tier: Tier) -> Tier:
    folder = reports(tier.name)
    own = without(call.arguments, "--(watch|coverage|bail)", "--(reporter(-outfile)?|coverage-(dir|reporter))")
    words = [*call.lead, *own, "--reporter=junit", f"--reporter-outfile={folder}junit.xml", "--coverage"]
    command = package.shell([*words, "--coverage-reporter=lcov", f"--coverage-dir={folder}"])
    return replace(tier, test=command, test_report=(folder + "junit.xml",), coverage_report=(folder + "lcov.info",))


def _with_wrapper(package: Package, words: Sequence[str], tier: Tier) -> Tier:
    """Coverage through c8 or nyc, where the script or the package has one."""
    wrapper = next((name for name in ("c8", "nyc") if name in words), None)
    spare = next((name for name in ("c8", "nyc") if name in package.dependencies and package.has(name)), None)
    if not wrapper and spare and not tier.coverage_report:
        at = next(at for at, word in enumerate(words) if "=" not in word)
        wrapper, words = spare, [*words[:at], spare, *words[at:]]
    if not wrapper:
        return replace(tier, test=package.shell(words))
    folder, at = reports(tier.name), words.index(wrapper) + 1
    ours = ("--reporter=lcovonly", f"--report-dir={folder}coverage", f"--temp-directory={folder}raw")
    return replace(
        tier, test=package.shell([*words[:at], *ours, *words[at:]]), coverage_report=(folder + "coverage/lcov.info",)
    )


class Runner(NamedTuple):
    """`program` matches its word in a script, and `then` a word that has to follow."""

    name: str
    program: str
    then: str
    configure: Callable[[Package, Call, Tier], Tier]


RUNNERS = (
    Runner("vitest", "vitest", "", _vitest),
    Runner("jest", r"jest|\S*/jest(\.js)?", "", _jest),
    Runner("react-scripts", "react-scripts|craco", "test", _jest),
    Runner("mocha", "_?mocha|ts-mocha", "", _mocha),
    Runner("node:test", "node|tsx", "--test", _node),
    Runner("bun", "bun", "test", _bun),
)


def has_tests(package: Package) -> bool:
    return any(TEST_FILE.fullmatch(path) for path in package.files)


def scripted(package: Package, tier: Tier) -> Tier | None:
    """The tier for the first known runner that a test script starts."""
    for script in SCRIPTS:
        for runner in RUNNERS:
            for call in package.calls([script], runner.program):
                if runner.then and runner.then not in call.arguments:
                    continue
                at = call.arguments.index(runner.then) + 1 if runner.then else 0
                call = call._replace(lead=call.lead + call.arguments[:at], arguments=call.arguments[at:])
                tier = runner.configure(package, call, tier)
                first = [package.shell(WORD.findall(command)) for command in call.earlier if not CHECK.search(command)]
                return replace(tier, test=" && ".join((*first, tier.test)))
    return None


def implied(package: Package, tier: Tier) -> Tier | None:
    """The tier for a package that has no test script, by what it depends on or imports."""
    for runner in RUNNERS:
        if runner.name in package.dependencies and not runner.then:
            return runner.configure(package, Call((), (runner.name,), ()), tier)
    imports = package.settings(TEST_FILE.pattern)
    if "bun:test" in imports:
        return _bun(package, Call((), ("bun", "test"), ()), tier)
    return _node(package, Call((), ("node", "--test"), ()), tier) if "node:test" in imports else None
