"""Turns the model's values into lists and dicts, and back, by their type hints."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")
Convert = Callable[[Any], Any]


def dump(value: object) -> Any:
    return _converter(type(value), loading=False)(value)  # type: ignore[arg-type]


def load(kind: type[T], data: Any) -> T:
    """Data of another shape raises TypeError, KeyError, ValueError or AttributeError."""
    value: T = _converter(kind, loading=True)(data)  # type: ignore[arg-type]
    return value


def recalled(kind: type[T], data: Any) -> T | None:
    """None for what another build saved in another shape, which is then measured again."""
    try:
        return load(kind, data)
    except (TypeError, KeyError, ValueError, AttributeError):
        return None


def fits(hint: Any, value: Any) -> bool:
    """Whether each leaf of a loaded value is of its type, which `load` takes on trust."""
    origin, inner, fields = get_origin(hint), get_args(hint), _fields(hint)
    if hint in (int, float):
        return type(value) in (int, hint) and abs(value) < 1e18
    if origin is Literal:
        return value in inner
    if origin in (Union, UnionType):
        return any(fits(each, value) for each in inner) if value is not None else NoneType in inner
    if origin is Mapping:
        return isinstance(value, dict) and all(fits(inner[1], each) for each in value.values())
    if origin is tuple and ... not in inner:
        return len(value) == len(inner) and all(map(fits, inner, value))
    if origin:
        return all(fits(inner[0], each) for each in value)
    return type(value) is hint and all(fits(each, getattr(value, name)) for name, each in fields.items())


@cache
def _fields(hint: Any) -> dict[str, Any]:
    return get_type_hints(hint) if is_dataclass(hint) or hasattr(hint, "_fields") else {}


def _same(value: Any) -> Any:
    return value


@cache
def _converter(hint: Any, *, loading: bool) -> Convert:
    origin = get_origin(hint)
    if fields := {name: _converter(each, loading=loading) for name, each in _fields(hint).items()}:
        if loading:
            return lambda data: hint(**{name: convert(data[name]) for name, convert in fields.items()})
        return lambda value: {name: convert(getattr(value, name)) for name, convert in fields.items()}
    if origin not in (Union, UnionType, Mapping, frozenset, tuple):
        return _same
    inner = [_converter(each, loading=loading) for each in get_args(hint) if each not in (NoneType, ...)]
    last = inner[-1]
    if origin in (Union, UnionType):
        return lambda value: None if value is None else last(value)
    if origin is Mapping:
        return _same if last is _same else lambda value: {key: last(each) for key, each in value.items()}
    container = origin if loading else list
    return container if set(inner) == {_same} else lambda value: container(map(last, value))
