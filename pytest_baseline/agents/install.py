"""`install` and `uninstall`: choose the hosts, make the plan, apply it and report."""

from __future__ import annotations

import shutil
from contextlib import AbstractContextManager, nullcontext
from importlib import metadata
from pathlib import Path

from ..gate import signals
from ..gate.installing import alone_at, alone_in, forget_interpreter, remember_interpreter
from ..gate.signals import Signal
from ..model.errors import GateError
from ..model.names import BASELINE
from ..model.wording import plural
from . import optional, receipt
from .hosts import HOSTS
from .parts import NAME
from .place import Place
from .plan import Plan, plan, remove

NO_SDK = f"the MCP server needs the extra `mcp`: install {NAME} again with [mcp] after its path or name"


def has_sdk() -> bool:
    return any(int(found.version.partition(".")[0]) >= 2 for found in metadata.distributions(name="mcp"))


def install(place: Place, named: list[str], answers: list[str], *, dry_run: bool) -> Signal:
    if not place.is_global and place.root == Path.home().resolve():
        # Hosts would take these hooks for global ones, and run them in projects that are not trusted.
        raise GateError(f"the project's root is your home, {place.root}; add --global, or run this in a project")
    if not dry_run:
        install(place, named, answers, dry_run=True)  # a refusal leaves nothing behind, not even the lock
    with _turn(place, dry_run=dry_run):
        before = receipt.load(place)
        hosts = sorted({*before.hosts, *named} or _in_use(place))
        decisions, mcp = optional.decide(before.decisions, answers), before.mcp or has_sdk()
        planned = plan(place, before, hosts, mcp=mcp, decisions=decisions)
        if not dry_run:
            planned.apply()
            if not place.is_global:
                remember_interpreter(place.root)

    signal = _report(planned, "install", hosts, dry_run=dry_run)
    notes, actions = signal["notes"], signal["next_actions"]
    if not mcp:
        notes.append(f"{NO_SDK}, then run install again")
    if place.is_global:
        actions.append(f"Run `{NAME} hook trust` in each project whose commands the global hooks may run.")
    elif not (place.root / BASELINE).exists():
        actions.append(f"Run `{NAME} init`, or ask your agent for `/test-baseline init`.")
    actions += [step for host in hosts if host not in before.hosts and (step := HOSTS[host].FIRST_USE)]
    signal["optional"] = optional.survey(place, decisions)
    for row in (row for row in signal["optional"] if not row["present"]):
        if row["state"] == "pending":
            answer = f"{NAME} install{' --global' * place.is_global} --optional {row['name']}=accepted"
            notes.append(f"optional: {row['name']}, from {row['source']}, {row['use']}; `{answer}` (or =declined)")
        elif row["state"] == "accepted":
            actions.append(row["command"])
    return signal


def uninstall(place: Place, named: list[str], *, dry_run: bool) -> Signal:
    with _turn(place, dry_run=dry_run):
        before = receipt.load(place)
        staying = [host for host in before.hosts if named and host not in named]
        planned = plan(place, before, staying, mcp=before.mcp, decisions=before.decisions)
        if not dry_run:
            planned.apply()
    if not (dry_run or staying):
        if place.is_global:
            remove(place, _global_lock(place))
        else:
            forget_interpreter(place.root)
    return _report(planned, "uninstall", [host for host in before.hosts if host not in staying], dry_run=dry_run)


def _turn(place: Place, *, dry_run: bool) -> AbstractContextManager[None]:
    if dry_run:
        return nullcontext()
    return alone_at(_global_lock(place)) if place.is_global else alone_in(place.root)


def _global_lock(place: Place) -> Path:
    return receipt.path_of(place).with_suffix(".lock")


def _in_use(place: Place) -> set[str]:
    signed = {name for name, host in HOSTS.items() if any((place.root / sign).exists() for sign in host.SIGNS)}
    return {"agents", *signed, *filter(shutil.which, HOSTS)}


def _report(planned: Plan, verb: str, hosts: list[str], *, dry_run: bool) -> Signal:
    outcome = f"{'would change' if dry_run else 'changed'} {plural(len(planned.changes), 'file')}"
    return signals.blank(
        f"{verb} {outcome} for {', '.join(hosts)}" if hosts else "there is nothing to uninstall",
        exit_code=0,
        notes=[why for _, why in planned.kept],
        hosts=hosts,
        changes=[{"action": change.action, "path": planned.place.name(change.path)} for change in planned.changes],
    )
