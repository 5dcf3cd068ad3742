"""The one user of `sys.settrace`. It counts lines, tells its listeners, and can stop the run."""

import dis
import gc
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from threading import RLock
from types import CodeType, FrameType
from typing import Any

from .budget import LARGEST, LAST_LOOK, Budget
from .functions import Function, Site, bytecode, is_function, operands_by_line, site_of
from .origin import is_learners

# Jupyter can answer a widget on a second thread, and a run changes what all threads share.
ONE_AT_A_TIME = RLock()
RETURNS = {code for name, code in dis.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")}
YIELDS = {dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"]}
LIBRARY_CALL = 5  # lines that a call counts for, when we do not follow it
YIELDED_BYTES = 100  # that count as a line: whoever drains a generator may keep them all
CLEAN_UP = 1_000  # lines that `finally` and `with` may run after a stop


class EventKind(IntEnum):
    """What can happen in a run."""

    CALL = 0
    LINE = 1  # the line is about to run
    RETURN = 2
    RAISE = 3  # an exception leaves the call
    YIELD = 4
    RESUME = 5


CALL, LINE, RETURN, RAISE, YIELD, RESUME = EventKind  # plain names are quicker to look up


class RunOutcome(StrEnum):
    RETURNED = "returned"
    CRASHED = "crashed"
    TOO_DEEP = "too deep"
    STOPPED = "stopped"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class Ending:
    outcome: RunOutcome
    result: Any = None
    error: BaseException | None = None
    note: str = ""  # for the learner, unless it returned
    site: Site | None = None  # the line that crashed, or the loop
    stack: dict[int, Site] = field(default_factory=dict)  # down to there, by each frame's id
    out_of_lines: bool = False  # its budget was spent
    grew: bool = False  # and that was because its data kept growing


STOPPED = Ending(RunOutcome.STOPPED)


class Listener:
    """Hears the calls and returns of recursive functions, and lines if it asks to `hear_lines`.

    While anyone hears lines, every listener hears the calls and returns of helpers too.
    """

    def called(self, frame: FrameType, function: Function) -> None:
        """A function begins, or a generator is resumed."""

    def line(self, frame: FrameType) -> None:
        """A line is about to run."""

    def left(self, frame: FrameType, function: Function, kind: EventKind, value: Any) -> None:
        """A function returns or yields the value, or the value is an exception that leaves it."""

    def ended(self, ending: Ending) -> None:
        """The run is over, so let go of its frames and values."""


class Halt(BaseException):
    """Unwinds a stopped run. It is no Exception, so `except Exception` lets it by."""


def untraced(action: Callable[..., None], *arguments: Any) -> None:
    """Have the running Tracer do something for us. Inside it, code is not slowed by tracing."""


UNTRACED = untraced.__code__


class Tracer:
    """Follows one call. It may run `lines` lines, and as many again after each `renew_budget`."""

    def __init__(self, lines: int, follows: Callable[[CodeType], bool] = is_learners) -> None:
        self.budget = Budget(lines, self._held)
        self.follows = follows
        self.listeners: list[Listener] = []
        self.line_listeners: list[Listener] = []
        self.tells_helpers = False  # even while nobody hears lines
        self.stack: list[Function] = []
        self.functions: list[Function] = []
        self.ending: Ending | None = None
        self._max_depth = self._python_limit = 0
        self._known: dict[int, tuple[CodeType, Function | None, Any, bool]] = {}
        self._thrown: tuple[FrameType, int, BaseException] | None = None
        self._halts = 0
        self._running = False

    @property
    def lines_used(self) -> int:
        return min(self.budget.used, self.budget.end)

    def run(self, call: Callable[[], Any], asleep: bool = False) -> Ending:
        """Make the call, and say how it ended. If `asleep`, trace nothing until `wake`."""
        listeners = list(self.listeners)
        with ONE_AT_A_TIME:
            previous, limit = sys.gettrace(), sys.getrecursionlimit()
            try:
                self._make_room()
                self._running = True
                sys.settrace(None if asleep else self._on_call)
                result = call()
                sys.settrace(None)
                ending = self.ending or Ending(RunOutcome.RETURNED, result)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                sys.settrace(None)
                ending = self.ending or self._crash(error)
            finally:
                self._running = False
                sys.settrace(previous)
                sys.setrecursionlimit(limit)
        self._thrown = self.budget.loop = None
        for listener in listeners:
            listener.ended(ending)
        if self.ending and (self.budget.too_large or self.budget.weight > LARGEST):
            gc.collect()  # an inner function that calls itself is in a cycle with its data
        return ending

    def wake(self) -> None:
        """Start tracing the calls that are under way, as if they began now."""
        for frame in reversed(list(frames_of_run(sys._getframe()))):
            frame.f_trace = self._on_call(frame, "call", None)
        sys.settrace(self._on_call)

    def renew_budget(self) -> None:
        """The run is getting somewhere."""
        self.budget.renew()

    def run_out(self) -> None:
        """The run is getting nowhere, so it has no more lines."""
        self.budget.cut_short(LAST_LOOK)

    def hear_lines(self, listener: Listener, wanted: bool) -> None:
        others = [other for other in self.line_listeners if other is not listener]
        self.line_listeners = [listener, *others] if wanted and not self.ending else others

    def stop(self, ending: Ending = STOPPED) -> None:
        """Tell the listeners nothing more, and unwind from the next line."""
        if self.ending is None:
            self.ending = ending
            self.budget.cut_short(0)
            self.listeners.clear()
            self.line_listeners.clear()

    def sites(self, frame: FrameType) -> dict[int, Site]:
        """An Ending's stack. It holds no frames, since they hold all the run's data."""
        own = [each for each in frames_of_run(frame) if self.follows(each.f_code)]
        return {id(each): site_of(each) for each in reversed(own)}

    def _held(self, frame: FrameType) -> list[Any]:
        names = {name for function in self.functions for name in function.globals}
        values = [value for each in frames_of_run(frame) for value in each.f_locals.values()]
        return [*values, *map(frame.f_globals.get, names)]

    def _make_room(self) -> None:
        """Our own limit on depth must come first, wherever in Python's stack we started."""
        depth = sum(1 for _ in traceback.walk_stack(sys._getframe()))
        self._max_depth = sys.getrecursionlimit()
        self._python_limit = min(depth + 4 * self._max_depth + 200, 2**31 - 1)
        sys.setrecursionlimit(self._python_limit)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        code, function, on_event, spins = self._known.get(id(frame.f_code)) or self._meet(frame)
        if spins:
            frame.f_trace_opcodes = True
        if function is None:
            if code is UNTRACED:
                asked = frame.f_locals
                asked["action"](*asked["arguments"])
            self.budget.used += LIBRARY_CALL
            return on_event
        stack = self.stack
        if stack and function not in stack[-1].callees:
            self._link(stack[-1], function)
        stack.append(function)
        if len(stack) > self._max_depth and self.ending is None:
            self._too_deep(frame)
        if function.recursive or self.line_listeners or self.tells_helpers:
            for listener in self.listeners:
                listener.called(frame, function)
        return on_event

    def _meet(self, frame: FrameType) -> tuple[CodeType, Function | None, Any, bool]:
        """Decide once how some code is followed. Keeping the code keeps its id its own."""
        code, function, on_event = frame.f_code, None, None
        if self.follows(code):
            if is_function(code):
                function = Function(frame)
                self.functions.append(function)
            on_event = self._event_handler(code, function)
        self._known[id(code)] = code, function, on_event, bool(on_event) and bytecode(code).spins
        return self._known[id(code)]

    def _link(self, caller: Function, callee: Function) -> None:
        caller.callees.add(callee)
        if callee.reaches(caller):
            for function in self.functions:
                function.recursive = function.reaches(function)

    def _event_handler(self, code: CodeType, function: Function | None) -> Callable[..., None]:
        """This runs for every line, and Python calls a plain function faster than a method."""
        budget, costly = self.budget, operands_by_line(code)
        unexamined = dict.fromkeys(costly, 0)

        def on_event(frame: FrameType, event: str, value: Any) -> None:
            if event == "line":
                budget.used = used = budget.used + 1
                if costly and (line := frame.f_lineno) in costly:
                    unexamined[line] -= 1
                    if unexamined[line] < 0:
                        unexamined[line] = budget.charge_line(frame, costly[line])
                        used = budget.used
                if used > budget.next_review:
                    self._review(frame)
                if self.line_listeners and function:
                    for listener in self.line_listeners:
                        listener.line(frame)
            elif event == "return" and function:
                self.stack.pop()
                if function.recursive or self.line_listeners or self.tells_helpers:
                    self._tell_exit(frame, function, value)
                if function.is_generator:
                    budget.charge(sys.getsizeof(value) // YIELDED_BYTES)
            else:
                self._on_rare_event(frame, event, value)

        return on_event

    def _on_rare_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "exception":
            self._thrown = frame, frame.f_lasti, value[1]
        elif event == "opcode":
            self.budget.used += 1
            if self.budget.used > self.budget.next_review:
                self._review(frame)

    def _tell_exit(self, frame: FrameType, function: Function, value: Any) -> None:
        kind = RETURN
        if value is None or function.is_generator:  # Python reports all three exits alike
            kind, value = self._kind_of_exit(frame, value)
        for listener in self.listeners:
            listener.left(frame, function, kind, value)

    def _kind_of_exit(self, frame: FrameType, value: Any) -> tuple[EventKind, Any]:
        """Only the instruction can tell: one line may return, yield and raise."""
        operation = frame.f_code.co_code[frame.f_lasti]
        if operation in RETURNS:
            return RETURN, value
        where, offset, error = self._thrown or (None, 0, None)
        if operation in YIELDS and (where, offset) != (frame, frame.f_lasti):
            return YIELD, value
        return RAISE, error

    def _too_deep(self, frame: FrameType) -> None:
        if sys.getrecursionlimit() != self._python_limit:  # the function has set its own limit
            self._make_room()
            return
        stack = self.sites(frame.f_back or frame)
        recent = list(stack.values())[:-60:-1]
        site = max(recent, key=recent.count, default=site_of(frame))
        note = f"It kept calling itself at line {site.line}, until it was {self._max_depth:,} deep."
        self.stop(Ending(RunOutcome.TOO_DEEP, note=note, site=site, stack=stack))

    def _review(self, frame: FrameType) -> None:
        if self.ending is None and self.budget.review(frame, len(self.stack)):
            self.stop(self._runaway(frame))
        if self.ending is not None:
            # The first Halt lets `finally` blocks run. If it is swallowed, every line raises.
            self.budget.next_review = self.budget.used + (0 if self._halts else CLEAN_UP)
            self._halts += 1
            frame.f_trace = TraceRestorer(self, frame, frame.f_trace)
            raise Halt

    def _runaway(self, frame: FrameType) -> Ending:
        depth, frame, site = self.budget.loop or (len(self.stack), frame, site_of(frame))
        grew = self.budget.grew
        if grew and depth < len(self.stack) and self.stack[-1].recursive:
            site = site_of(frame)  # no loop, but the call that it is waiting for
        growing = ", while its data kept growing" if grew else ""
        note = f"It kept going round at line {site.line}{growing}, and had to be stopped."
        return Ending(RunOutcome.STOPPED, None, None, note, site, self.sites(frame), True, grew)

    def _crash(self, error: BaseException) -> Ending:
        passed = traceback.walk_tb(error.__traceback__)
        stack = {id(each): Site(each.f_code, n) for each, n in passed if self.follows(each.f_code)}
        site = next(reversed(stack.values()), None)
        if isinstance(error, MemoryError | RecursionError):
            error.__traceback__ = None  # its frames hold what used everything up
        outcome = RunOutcome.TOO_DEEP if isinstance(error, RecursionError) else RunOutcome.CRASHED
        where = f" at line {site.line}" if site else ""
        reason = f": {str(error)[:120].rstrip('.')}" if str(error) else ""
        note = f"It raised {type(error).__name__}{where}{reason}."
        return Ending(outcome, None, error, note, site, stack)


def frames_of_run(frame: FrameType | None) -> Iterator[FrameType]:
    """This frame, its caller, and so on, as far as the Tracer."""
    while frame is not None and frame.f_code is not Tracer.run.__code__:
        yield frame
        frame = frame.f_back


class TraceRestorer:
    """Turns tracing back on after a Halt, so that a bare `except:` cannot escape the budget.

    When a trace function raises, Python turns tracing off and then drops the frame's `f_trace`.
    A TraceRestorer is put there just beforehand, and being dropped sets it off.
    """

    def __init__(self, tracer: Tracer, frame: FrameType, on_event: Any) -> None:
        self.tracer, self.frame, self.on_event = tracer, frame, on_event

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        self.on_event(frame, event, value)

    def __del__(self) -> None:
        if self.tracer._running:
            sys.settrace(self.tracer._on_call)
            self.frame.f_trace = self.on_event
