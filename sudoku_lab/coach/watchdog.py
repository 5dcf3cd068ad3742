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
        self.running = self.out_of_time = False
        self.stuck_in: set[CodeType] = set()  # functions that have not returned since progress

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
            stack = {frame for frame, _ in walk_stack(sys._current_frames()[caller])}
            if progress != self.progress():
                progress, moved, first = self.progress(), monotonic(), stack
            self.stuck_in = {frame.f_code for frame in first & stack}
            silent = monotonic() - moved > self.patience
            if (silent or monotonic() - began > self.seconds) and self.running:
                self.out_of_time = not silent
                interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                interrupt(ctypes.c_ulong(caller), ctypes.py_object(Endless))
