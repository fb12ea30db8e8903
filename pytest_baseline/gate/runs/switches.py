"""Where the hooks act: in a gated project, a trusted one for a global hook, and unless they are switched off."""

from __future__ import annotations

import os

from ...model.errors import GateError
from ...model.names import BASELINE, LOCAL, PROTOCOL
from ...store import personal, runs
from ...vcs.roots import find_root
from .. import signals

_TRUSTED = "trusted"


def root_of(folder: str) -> str:
    return find_root(os.path.realpath(folder))


def is_gated(root: str, session: str) -> bool:
    """A run's record counts too, or deleting the gate's files would end the gate."""
    names = (PROTOCOL, BASELINE, os.path.join(LOCAL, runs.name_of(session)))
    return any(os.path.exists(os.path.join(root, name)) for name in names)


def is_trusted(root: str) -> bool:
    return _TRUSTED in personal.choices(root)


def is_off(root: str, event: str) -> bool:
    off = f"{event} off" in personal.choices(root)
    if off and "CI" in os.environ:
        from ...measure.tiers import in_ci

        return not in_ci()
    return off


def trust(start: str, *, trusted: bool) -> signals.Signal:
    root = _choose(start, _TRUSTED, trusted)
    return signals.blank(f"global hooks {'now' if trusted else 'no longer'} run the commands of {root}", exit_code=0)


def switch(start: str, event: str, *, on: bool) -> signals.Signal:
    root = _choose(start, f"{event} off", not on)
    notes = [] if on else [f"CI ignores this; `pytest-baseline hook on {event}` undoes it"]
    return signals.blank(f"the {event} hook is {'on' if on else 'off'} for you in {root}", exit_code=0, notes=notes)


def _choose(start: str, choice: str, wanted: bool) -> str:
    root = root_of(start)
    if wanted and not os.path.exists(os.path.join(root, PROTOCOL)):
        raise GateError(f"there is no {PROTOCOL} in {root}; run this inside the project, after `pytest-baseline init`")
    personal.choose(root, choice, wanted)
    return root
