"""Hears of calls through sys.monitoring."""

from __future__ import annotations

import sys
from types import CodeType

from .calls import Calls
from .monitor import claim_tool
from .trail import address

# After so many calls, each function reports only once more. Undoing that costs about as much as they did: a little
# within a test, and more at its end, when all of pytest's own functions report again.
_PATIENCE, _AGAIN = 20_000, 1_000


class CallEvents(Calls):
    def start(self) -> None:
        self._monitoring, self._tool = monitoring, tool = claim_tool()
        self._budget = budget = [_PATIENCE]
        codes, hot, scopes, close = self._codes, self._hot, self._trail.scopes, self._trail.close
        events, disable, caller, enter = monitoring.events, monitoring.DISABLE, sys._getframe, self._enter_keeper
        history_of, recall = self._trail.history, self._trail.recall

        def started(code: CodeType, offset: int) -> object:
            known = codes.get(address(code))
            if known is None:
                known = self._learn(code, caller(1))
                if known[1] is not None:
                    monitoring.set_local_events(tool, code, events.PY_RETURN | events.PY_YIELD)
            key, bucket, holder, _ = known
            if key is None:
                return disable
            if bucket is not None:
                thing = caller(1).f_locals.get(holder) if holder else None
                if budget[0] < 0 and thing is not None and key not in hot and (history := history_of(thing)):
                    # Most objects die with their test, so it is cheaper to count all of the scope's work as theirs.
                    seen, shares = scopes[-1][2], history.shares
                    if not (shares and shares[-1] is seen):
                        recall(history)
                        shares.append(seen)
                    seen.add(key)
                    scopes.append((code, seen, seen))
                    return None
                if enter(code, key, bucket, thing):
                    if budget[0] < 0:
                        self._listen()
                    return None
            scopes[-1][2].add(key)
            budget[0] -= 1
            return disable if budget[0] < 0 else None

        def unwound(code: CodeType, offset: int, value: object) -> None:
            if (known := codes.get(address(code))) and known[1] is not None:
                close(code)

        def left(code: CodeType, offset: int, value: object) -> object:
            if scopes[-1][0] is not code and (known := codes.get(address(code))) and known[0] in hot:
                return disable if budget[0] < 0 else None
            close(code)
            return None

        self._callbacks = {events.PY_START: started, events.PY_RESUME: started, events.PY_UNWIND: unwound}
        self._callbacks |= {events.PY_RETURN: left, events.PY_YIELD: left}
        for event, callback in self._callbacks.items():
            monitoring.register_callback(tool, event, callback)
        monitoring.set_events(tool, events.PY_START | events.PY_RESUME | events.PY_UNWIND)

    def open(self, owner: object, taker: set[int]) -> None:
        if self._budget[0] < 0:
            self._listen()
        super().open(owner, taker)

    def end_test(self) -> None:
        super().end_test()
        if self._budget[0] < 0:
            self._listen()
        self._budget[0] = _PATIENCE

    def _listen(self) -> None:
        """Makes every function report again, at the border of a scope."""
        self._monitoring.restart_events()
        self._budget[0] = _AGAIN

    def stop(self) -> None:
        for event in self._callbacks:
            self._monitoring.register_callback(self._tool, event, None)
