"""Hears of calls on Python 3.11, as its trace function, or as its profile function while another one traces.

A profile function is also told of every return and of every built-in, which doubles the cost.
"""

from __future__ import annotations

import sys
import threading
from types import CodeType, FrameType
from typing import Any

from .calls import Calls, Known
from .trail import SPAWN, address


class CallFrames(Calls):
    def start(self) -> None:
        codes, scopes, close = self._codes, self._trail.scopes, self._trail.close
        foreign: dict[int, object] = {}  # libraries' namespaces, which spare a look at `f_code` and its audit event

        def learn(code: CodeType, frame: FrameType) -> Known:
            known = self._learn(code, frame)
            if known[0] is None and frame.f_globals.get("__file__") == code.co_filename:
                foreign[address(frame.f_globals)] = frame.f_globals
            return known

        def hear(frame: FrameType, event: str, arg: object) -> Any:
            if event == "call" and address(frame.f_globals) not in foreign:
                code = frame.f_code
                key, bucket, holder, _ = codes.get(address(code)) or learn(code, frame)
                if key is None:
                    return None
                thing = frame.f_locals.get(holder) if holder else None
                if bucket is None or not self._enter_keeper(code, key, bucket, thing):
                    scopes[-1][2].add(key)
                elif sys.gettrace() is hear:
                    frame.f_trace_lines = False
                    return hear
            elif event == "return" and address(frame.f_globals) not in foreign:
                known = codes.get(address(frame.f_code))
                if known and known[1] is not None:
                    close(known[3])
            return None

        self._hear = hear
        threading.setprofile(hear)
        self._listen()

    def make_way(self) -> None:
        if sys.getprofile() in (None, self._hear):
            sys.setprofile(self._hear)
        else:  # the test's own profiler stays, so its calls go unheard
            self._trail.touch(SPAWN)

    def end_test(self) -> None:
        super().end_test()
        if self._hear not in (sys.gettrace(), sys.getprofile()):  # the test ran a profiler of its own
            self._trail.touch(SPAWN)
        self._listen()

    def _listen(self) -> None:
        free = sys.gettrace() in (None, self._hear)
        sys.setprofile(self._hear)
        if free:
            sys.settrace(self._hear)
            sys.setprofile(None)

    def stop(self) -> None:
        threading.setprofile(None)
        if sys.gettrace() is self._hear:
            sys.settrace(None)
        sys.setprofile(None)
