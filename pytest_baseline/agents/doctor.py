"""`doctor`: the gate's own checks, then each host's wiring, then a proof."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator

from ..gate import signals
from ..gate.doctor.diagnosis import Check, attempted, diagnose
from ..gate.doctor.rehearsal import rehearse
from ..gate.runs import switches
from ..gate.signals import Signal
from ..model.errors import GateError
from ..model.wording import plural, some
from . import launch, receipt
from .hooks.events import EVENTS
from .hosts import HOSTS
from .install import NO_SDK, has_sdk
from .parts import NAME, Entry
from .place import Place
from .plan import plan, read
from .settings import Settings

# The settings with which Claude Code and Gemini CLI switch every hook off, ours included.
_ALL_OFF = ((("disableAllHooks",), True), (("hooksConfig", "enabled"), False))


def doctor(start: str) -> Signal:
    project = Place.at(start, is_global=False)
    checks = list(diagnose(start))
    wired = [check for place in (project, Place.at(start, is_global=True)) for check in _guarded(place, project)]
    checks += wired or [Check("agents", "warn", f"no host is wired; `{NAME} install` does that")]
    checks.append(attempted("proof", rehearse))
    failed = [check.name for check in checks if check.state == "fail"]
    fields = {"checks": [check._asdict() for check in checks]}
    if failed:
        return signals.blank(f"{plural(len(failed), 'check')} failed: {some(failed)}", status="ERROR", **fields)
    warnings = sum(check.state == "warn" for check in checks)
    return signals.blank(
        "the gate works" + f", with {plural(warnings, 'warning')}" * bool(warnings), exit_code=0, **fields
    )


def _guarded(place: Place, project: Place) -> Iterator[Check]:
    try:
        yield from _wiring(place, project)
    except (GateError, OSError) as error:
        yield Check("agents", "fail", str(error))


def _wiring(place: Place, project: Place) -> Iterator[Check]:
    installed, scope = receipt.load(place), " (global)" * place.is_global
    if not installed.hosts:
        return
    for host in installed.hosts:
        yield _host(place, installed, host, host + scope)
    yield attempted(f"launch{scope}", lambda: _launch(place, project))
    if not has_sdk():
        yield Check(f"mcp{scope}", "fail" if installed.mcp else "warn", NO_SDK)
    if place.is_global and not switches.is_trusted(str(project.root)):
        yield Check("trust", "warn", f"global hooks skip this project; `{NAME} hook trust` changes that")
    for event in EVENTS:
        if switches.is_off(str(project.root), event):
            yield Check(f"{event} hook{scope}", "warn", f"is off for you; `{NAME} hook on {event}` undoes that")


def _host(place: Place, installed: receipt.Receipt, host: str, name: str) -> Check:
    parts = [*launch.files(place), *HOSTS[host].parts(place), *(HOSTS[host].servers(place) if installed.mcp else ())]
    paths = {part.path for part in parts}
    refresh = plan(place, installed, installed.hosts, mcp=installed.mcp, decisions=installed.decisions)
    if stale := [place.name(change.path) for change in refresh.changes if change.path in paths]:
        again = f"{NAME} install{' --global' * place.is_global}"
        return Check(name, "fail", f"missing or out of date: {some(stale)}; run `{again}`")
    for path in {part.path for part in parts if isinstance(part, Entry) and part.mark}:
        for file in (path, path.with_suffix(".local.json")):
            settings = Settings(place.name(file), read(file), {})
            for keys in (keys for keys, value in _ALL_OFF if settings.get(Entry(file, keys, None)) is value):
                return Check(name, "warn", f"{'.'.join(keys)} in {place.name(file)} switches the hooks off")
    if kept := [why for path, why in refresh.kept if path in paths]:
        return Check(name, "warn", "; ".join(kept))
    return Check(name, "ok", f"{plural(len(paths), 'file')} in place. {HOSTS[host].FIRST_USE}".strip())


def _launch(place: Place, project: Place) -> str:
    """Starts the program as a host would."""
    command = [*launch.command(place), "--version"]
    try:
        done = subprocess.run(
            command, cwd=project.root, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=60
        )
    except subprocess.TimeoutExpired:
        raise GateError(f"{NAME} did not start within a minute; run `{NAME} install` in its environment") from None
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or f"run `{NAME} install`"
        raise GateError(f"hosts cannot start {NAME}: {cause}")
    return f"hosts start {done.stdout.strip()}"
