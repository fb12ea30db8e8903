"""Works out the line-to-line arcs that coverage.py's tracer would have recorded, on Python 3.12 and 3.13.

Code runs straight on from a function's start, a jump that was taken or a handler, until the next conditional jump. So
it is enough to learn once of each jump and each raise, and to read the rest from the bytecode afterwards.
"""

from __future__ import annotations

import dis
import re
from bisect import bisect_right
from collections.abc import Iterator
from types import CodeType

_OPS = dis.opmap
_CONDITIONAL = {op for name, op in _OPS.items() if name.startswith("POP_JUMP_IF") or name == "FOR_ITER"}
_FORWARD = {_OPS["JUMP_FORWARD"], _OPS["SEND"]}
_BACKWARD = {_OPS["JUMP_BACKWARD"], _OPS["JUMP_BACKWARD_NO_INTERRUPT"]}
_RETURNS = {op for name, op in _OPS.items() if name in ("RETURN_VALUE", "RETURN_CONST")}
_RAISES = {_OPS["RERAISE"], _OPS["RAISE_VARARGS"]}
_ITERATING = {_OPS["FOR_ITER"], _OPS["SEND"]}
_CONTROL = re.compile(b"[%s]" % re.escape(bytes(_CONDITIONAL | _FORWARD | _BACKWARD | _RETURNS | _RAISES)))


class Turns:
    """Where one code object did not run straight on. Offsets are in bytes."""

    __slots__ = ("first_jumps", "other_jumps", "raises", "returns")

    def __init__(self) -> None:
        self.first_jumps: dict[int, int] = {}
        self.other_jumps: dict[int, int] = {}
        self.raises: set[tuple[int, type]] = set()  # with StopIteration, StopAsyncIteration or BaseException
        self.returns: set[int] = set()


class Arcs:
    def __init__(self, code: CodeType, ran: set[int], turns: Turns) -> None:
        self._code, self._ran, self._turns, self._bytes = code, ran, turns, code.co_code
        self._ops = self._bytes[::2]
        ranges = list(code.co_lines())
        self._starts = [start for start, _, _ in ranges]
        self._lines = [line for _, _, line in ranges]

    def __iter__(self) -> Iterator[tuple[int, int]]:
        turns = self._turns
        yield from self._run(2 * self._ops.index(_OPS["RESUME"]) + 2, None)
        for source, target in (*turns.first_jumps.items(), *turns.other_jumps.items()):
            yield from self._run(target, self._line(source))
        for offset, kind in turns.raises:
            if kind is StopIteration and self._ops[offset // 2] in _ITERATING:
                continue
            handler = self._handler(offset)
            # The handler of an `async for` ends the loop, or passes any other error on.
            if handler and self._ops[handler // 2] == _OPS["END_ASYNC_FOR"] and kind is not StopAsyncIteration:
                yield from self._run(self._handler(handler), self._line(handler))
            else:
                yield from self._run(handler, self._line(offset))

    def _line(self, offset: int) -> int | None:
        return self._lines[bisect_right(self._starts, offset) - 1]

    def _handler(self, offset: int) -> int | None:
        entries = dis.Bytecode(self._code).exception_entries  # type: ignore[attr-defined]
        return next((entry.target for entry in entries if entry.start <= offset < entry.end), None)

    def _run(self, offset: int | None, line: int | None) -> Iterator[tuple[int, int]]:
        """The arcs from `line` on, as far as lines were seen to run. An offset of None is out of the function."""
        visited = set()
        while offset is not None:
            control = _CONTROL.search(self._ops, offset // 2)
            if offset in visited or not control:
                return
            visited.add(offset)
            end, op = 2 * control.start(), self._ops[control.start()]
            for following in self._lines[bisect_right(self._starts, offset) - 1 : bisect_right(self._starts, end)]:
                if following is not None and following != line:
                    if following not in self._ran:
                        return
                    if line is not None:
                        yield line, following
                    line = following
            if op in _CONDITIONAL or (op in _RETURNS and end not in self._turns.returns):
                return
            offset = None if op in _RETURNS else self._handler(end) if op in _RAISES else self._target(end)
        if line is not None:
            yield line, -self._code.co_firstlineno

    def _target(self, offset: int) -> int:
        distance, shift, prefix = self._bytes[offset + 1], 8, offset - 2
        while self._bytes[prefix] == _OPS["EXTENDED_ARG"]:
            distance, shift, prefix = distance | self._bytes[prefix + 1] << shift, shift + 8, prefix - 2
        following = offset + 2
        while following < len(self._bytes) and self._bytes[following] == _OPS["CACHE"]:
            following += 2
        return following + 2 * (distance if self._bytes[offset] in _FORWARD else -distance)
