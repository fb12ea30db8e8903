"""Turns the model's values into lists and dicts, and back, by their type hints."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")
Convert = Callable[[Any], Any]


def dump(value: object) -> Any:
    return _converter(type(value), loading=False)(value)  # type: ignore[arg-type]


def load(kind: type[T], data: Any) -> T:
    """Data of another shape raises TypeError, KeyError, ValueError or AttributeError."""
    value: T = _converter(kind, loading=True)(data)  # type: ignore[arg-type]
    return value


def _same(value: Any) -> Any:
    return value


@cache
def _converter(hint: Any, *, loading: bool) -> Convert:
    origin = get_origin(hint)
    if is_dataclass(hint) or hasattr(hint, "_fields"):
        fields = {name: _converter(each, loading=loading) for name, each in get_type_hints(hint).items()}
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
