"""Break into a call that does not end, without harming the kernel."""

import ctypes
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any


class Endless(BaseException):
    """Ends a run that is getting nowhere. Not an Exception, so that `except` lets it by."""


class Watchdog:
    """Raises Endless in a call after `seconds`, or once `progress()` stands for `patience`."""

    def __init__(self, seconds: float, patience: float, progress: Callable[[], int] = int) -> None:
        self.seconds, self.patience, self.progress = seconds, patience, progress
        self.running = self.fired = self.out_of_time = False
        # The functions that have not returned since the last progress, and where they were seen.
        self.stuck_in: dict[CodeType, set[int]] = {}

    def run(self, call: Callable[[], Any], tracer: Any = None) -> Any:
        done, previous = threading.Event(), sys.gettrace()
        thread = threading.Thread(target=self._guard, args=(threading.get_ident(), done))
        thread.start()
        try:
            self.running = True
            sys.settrace(tracer)
            return call()
        finally:
            self.running = False
            sys.settrace(previous)
            with suppress(Endless):  # one may have been on its way as the call ended
                done.set()
                thread.join()
            del thread  # or a later run's Endless could land in its finaliser

    def _guard(self, caller: int, done: threading.Event) -> None:
        began = moved = monotonic()
        progress, first = -1, set[FrameType]()
        while not done.wait(0.02):
            stack = dict(walk_stack(sys._current_frames()[caller]))
            if progress != self.progress():
                progress, moved, first, self.stuck_in = self.progress(), monotonic(), {*stack}, {}
            elif self.running:
                for frame in first.intersection(stack):
                    self.stuck_in.setdefault(frame.f_code, set()).add(stack[frame] or 0)
            silent = monotonic() - moved > self.patience
            if (silent or monotonic() - began > self.seconds) and self.running:
                self.fired, self.out_of_time = True, not silent
                interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                interrupt(ctypes.c_ulong(caller), ctypes.py_object(Endless))
