"""The gate's own commands that are the person's to give."""

from __future__ import annotations

from .arguments import Arguments
from .stakes import Concern

_NAMES = ("pytest-baseline", "pytest_baseline")
_UPDATE = "accept the present state as the new baseline"
_DECISIONS = {
    "accept": "accept a regression",
    "update": _UPDATE,
    "attest": "attest a check that a person must do",
    "uninstall": "take the gate's hooks out",
    "hook off": "switch a hook off",
    "hook trust": "change which projects the global hooks trust",
    "task abandon": "abandon the task",
    "task pause": "pause the task",
    "task attest": "attest a criterion that a person must check",
}
_TEST_RUNNERS = ("pytest", "py.test", "tox", "nox", "coverage", "hatch", "make", "just")
_INSTALLERS = ("pip", "pip3", "uv", "poetry", "pdm", "pipenv", "pipx")


def check(program: str, words: list[str]) -> None:
    if program in _NAMES:
        _gate(words)
    elif program in _TEST_RUNNERS:
        pytest(words)
    elif program in _INSTALLERS:
        if not {"uninstall", "remove"}.isdisjoint(words) and not set(_NAMES).isdisjoint(words):
            raise Concern("uninstall the gate")
    elif program in ("docker", "docker-compose", "podman"):
        # A container's paths are its own, but the gate in it works on the mounted project.
        for index, word in enumerate(words):
            if word in (*_NAMES, "pytest"):
                check(word, words[index + 1 :])


def pytest(words: list[str]) -> None:
    if "--baseline-update" in words:
        raise Concern(_UPDATE)


def _gate(words: list[str]) -> None:
    given = Arguments(words, "--reason")
    if given.has("-h --help --dry-run"):
        return
    for length in (1, 2):
        if decision := _DECISIONS.get(" ".join(given.operands[:length])):
            raise Concern(decision)
    if given.has("--approved"):
        raise Concern("approve every REVIEW finding")
    if given.operands[:1] == ["restore"] and given.has("--apply --undo"):
        raise Concern("put the working tree back to an earlier state")
