"""Trial runs that nobody notices: no output, no waiting, no questions, and the same each time.

Only the thread that asks is affected, so a widget that is answered on another goes on as usual.
"""

import builtins
import io
import logging
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from threading import get_ident
from typing import Any
from unittest.mock import patch

from .state import Variable
from .tracer import ONE_AT_A_TIME

MOST_TEXT = 200_000  # characters of output that are kept
TICK = 0.001  # how far the pretend clock moves each time that it is read
CLOCKS = ("time", "perf_counter", "monotonic", "process_time")


class Screen(io.StringIO):
    """Collects what is printed or displayed, up to a limit."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < MOST_TEXT else len(text)

    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        self.write(f"{data.get('text/plain', '')}\n")


class PretendClock:
    def __init__(self) -> None:
        self.now = 0.0

    def sleep(self, seconds: float) -> None:
        self.now += seconds

    def read(self) -> float:
        self.now += TICK
        return self.now


@contextmanager
def replaced(owner: Any, name: str, stand_in: Callable[..., Any]) -> Iterator[None]:
    """Replace a function for this thread. Whoever keeps it gets the real one afterwards."""
    real, by_thread = getattr(owner, name), {get_ident(): stand_in}

    def either(*arguments: Any, **keywords: Any) -> Any:
        return by_thread.get(get_ident(), real)(*arguments, **keywords)

    with ONE_AT_A_TIME, patch.object(owner, name, either):
        try:
            yield
        finally:
            by_thread.clear()


def printing_to(write: Callable[[str], int]) -> AbstractContextManager[None]:
    """The stream itself stays, since a logging handler may have it already, or may keep it."""
    return replaced(sys.stdout, "write", write)


def no_questions() -> AbstractContextManager[None]:
    """A solver that pauses to ask "More?" gets an empty answer, and goes on."""
    return replaced(builtins, "input", lambda *_: "")


def ignore(*_: Any, **__: Any) -> None:
    pass


@contextmanager
def quiet(variables: list[Variable]) -> Iterator[Screen]:
    """`variables` are the learner's, who may have written `from time import sleep`."""
    screen, clock = Screen(), PretendClock()
    with ONE_AT_A_TIME, ExitStack() as undo:
        undo.enter_context(replaced(sys.stderr, "write", len))
        undo.enter_context(printing_to(screen.write))
        undo.enter_context(replaced(logging.Logger, "callHandlers", ignore))
        undo.enter_context(no_questions())
        if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
            undo.enter_context(replaced(shell.display_pub, "publish", screen.publish))
            undo.enter_context(replaced(shell.display_pub, "clear_output", ignore))
        for name in "sleep", *CLOCKS:
            copies = [variable for variable in variables if variable.value is getattr(time, name)]
            undo.enter_context(replaced(time, name, clock.read if name in CLOCKS else clock.sleep))
            for variable in copies:
                undo.callback(variable.put, variable.value)
                variable.put(getattr(time, name))
        undo.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy"):
            undo.callback(numpy.random.set_state, numpy.random.get_state())
        seed_chance()
        yield screen


def seed_chance() -> None:
    """Call this inside `quiet`, which puts the generators back, to start each trial alike."""
    random.seed(0)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(0)
