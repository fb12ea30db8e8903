"""One value as the common ancestor and the two sides have it. None stands for a value that is absent."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")
UNKNOWN: Any = object()  # stands for the common ancestor where there is none, and equals nothing


class Sides(NamedTuple, Generic[T]):
    base: T
    first: T
    second: T

    def part(self, get: Callable[[Any], Any]) -> Sides[Any]:
        return Sides(*(side if side is None or side is UNKNOWN else get(side) for side in self))

    def settle(self, conflict: Callable[[Sides[T]], Any]) -> Any:
        if self.second in (self.first, self.base):
            return self.first
        return self.second if self.first == self.base else conflict(self)

    def kept(self, both: Callable[[Any, Any], Any]) -> Any:
        """For a value whose presence is stricter than its absence."""
        return self.settle(lambda s: s.survivor if None in s[1:] else both(s.first, s.second))

    def by_key(self, join: Callable[[Sides[Any], Any], Any]) -> dict[Any, Any]:
        first: Mapping[Any, Any]
        second: Mapping[Any, Any]
        first, second = (side if isinstance(side, Mapping) else {} for side in self[1:])
        joined = {key: join(self.part(lambda side, key=key: side.get(key)), key) for key in {**first, **second}}  # type: ignore[misc]
        return {key: value for key, value in joined.items() if value is not None}

    @property
    def survivor(self) -> T:
        return self.second if self.first is None else self.first
