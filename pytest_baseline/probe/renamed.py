"""Lets replayed tests find what the product has renamed. It is copied into the scratch tree, with the tables filled in.

Only the live object can tell a renamed `Cart.add` from `set.add`, so the old name always goes first.
"""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import pkgutil
from collections.abc import Callable
from types import ModuleType
from typing import Any

modules: dict[str, str] = {}
homes: dict[str, list[tuple[str, str]]] = {}
members: dict[str, list[str]] = {}
keywords: dict[str, list[str]] = {}
forwarded: dict[str, str] = {}


def module(name: str, package: str | None = None) -> ModuleType:
    name = importlib.util.resolve_name(name, package)
    return importlib.import_module(modules.get(name, name))


def imported(source: str, package: str | None, name: str) -> Any:
    """`from source import name`."""
    __tracebackhide__ = True
    source = importlib.util.resolve_name(source, package)
    if f"{source}.{name}" in modules:
        return module(f"{source}.{name}")
    found = module(source)
    __import__(found.__name__, fromlist=[name])
    owner, present = target(found, name)
    if not hasattr(owner, present):
        raise ImportError(f"cannot import name {name!r} from {source!r}")
    return getattr(owner, present)


def everything(source: str, package: str | None) -> dict[str, Any]:
    """`from source import *`."""
    found = module(source, package)
    public = getattr(found, "__all__", [name for name in vars(found) if not name.startswith("_")])
    places = {name: target(found, name) for name in (*public, *homes)}
    own = importlib.util.resolve_name(source, package) in modules
    return {name: getattr(*place) for name, place in places.items() if place[1] in public or (own and hasattr(*place))}


def target(owner: Any, name: str) -> tuple[Any, str]:
    """Where the attribute `name` of `owner` is now."""
    for successor in members.get(name, ()) if name not in dir(owner) else ():
        if successor in dir(owner):
            return owner, successor
        if _is_mock(owner) and hasattr(owner, name):
            # A bare mock may stand for the renamed class or for any other, so it answers to both names.
            setattr(owner, successor, getattr(owner, name))
    if _has(owner, name):
        return owner, name
    for successor in members.get(name, ()):
        if _has(owner, successor):
            return owner, successor
    if isinstance(owner, ModuleType):
        if moved := modules.get(f"{owner.__name__}.{name}"):
            module(moved)
            parent, _, last = moved.rpartition(".")
            return (importlib.import_module(parent), last) if parent else (owner, name)
        for home, successor in homes.get(name, ()):
            return importlib.import_module(home), successor
    return owner, name


def dotted(path: Any) -> Any:
    """The present spelling of a patch target such as `shop.cart.Cart.add`."""
    if not isinstance(path, str):
        return path
    steps = path.split(".")
    for size in range(len(steps), 0, -1):
        if moved := modules.get(".".join(steps[:size])):
            steps[:size] = moved.split(".")
            break
    for index, step in enumerate(steps):
        if index and (step in members or step in homes):
            try:
                before = pkgutil.resolve_name(".".join(steps[:index]))
            except (ImportError, AttributeError, ValueError):
                break
            owner, steps[index] = target(before, step)
            if owner is not before:
                return dotted(".".join([owner.__name__, *steps[index:]]))
    return ".".join(steps)


def accepting(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, taking its keywords by their old names too."""
    try:
        known = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return function
    now = {old: new for old, choices in keywords.items() for new in choices if old not in known and new in known}
    if any(each.kind is each.VAR_KEYWORD for each in known.values()):
        now = {old: new for old, new in forwarded.items() if old not in known} | now
    if not now:
        return function
    return lambda *args, **named: function(*args, **{now.get(name, name): value for name, value in named.items()})


def holds(condition: Callable[[], Any]) -> Any:
    """A reason to skip a test that rests on a name which is gone is no reason: the test runs."""
    try:
        return condition()
    except NameError:
        return False


class View:
    """An object with its attributes under their old names."""

    def __init__(self, owner: Any) -> None:
        object.__setattr__(self, "owner", owner)

    def __getattribute__(self, name: str) -> Any:
        __tracebackhide__ = True
        return getattr(*target(object.__getattribute__(self, "owner"), name))

    def __setattr__(self, name: str, value: Any) -> None:
        owner = object.__getattribute__(self, "owner")
        setattr(*target(owner, name), value)
        for successor in members.get(name, ()) if _is_mock(owner) else ():
            if hasattr(owner, successor):
                setattr(owner, successor, value)

    def __delattr__(self, name: str) -> None:
        delattr(*target(object.__getattribute__(self, "owner"), name))


def _is_mock(owner: Any) -> bool:
    return hasattr(type(owner), "assert_called")


def _has(owner: Any, name: str) -> bool:
    """Unlike `hasattr`, this runs no property."""
    return name in dir(owner) or hasattr(owner, name)
