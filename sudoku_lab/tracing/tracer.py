"""The one user of `sys.settrace`. It counts lines, tells its listeners, and can stop the run."""

import dis
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from .functions import Function, Site, is_function, site_of, spins_silently
from .origin import is_learners

RETURNS = {code for name, code in dis.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")}
YIELDS = {dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"]}
LAST_LOOK = 20_000  # lines watched, once the budget is spent, to find the loop that spent it
LIBRARY_CALL = 5  # lines that a call counts for, when we do not follow it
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
    frame: FrameType | None = None  # where it ended
    site: Site | None = None
    out_of_lines: bool = False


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


class Halt(BaseException):
    """Unwinds a stopped run. It is no Exception, so `except Exception` lets it by."""


def aside(action: Callable[..., None], *arguments: Any) -> None:
    """Have the running Tracer do something for us. Inside it, code is not slowed by tracing."""


ASIDE = aside.__code__


class Tracer:
    """Follows one call. It may run `lines` lines, and as many again after each `renew_budget`."""

    def __init__(self, lines: int, follows: Callable[[CodeType], bool] = is_learners) -> None:
        self.budget = self.lines_left = lines
        self.follows = follows
        self.listeners: list[Listener] = []
        self.line_listeners: list[Listener] = []
        self.tells_helpers = False  # even while nobody hears lines
        self.stack: list[Function] = []
        self.functions: list[Function] = []
        self.max_depth = sys.getrecursionlimit()
        self.ending: Ending | None = None
        self._python_limit = 0
        self._known: dict[int, tuple[CodeType, Function | None, Any, bool]] = {}
        self._thrown: tuple[FrameType, int, BaseException] | None = None
        self._loop: tuple[int, FrameType, Site] | None = None
        self._halts = 0
        self._running = False

    def run(self, call: Callable[[], Any], asleep: bool = False) -> Ending:
        """Make the call, and say how it ended. If `asleep`, trace nothing until `wake`."""
        previous, limit = sys.gettrace(), sys.getrecursionlimit()
        try:
            self._make_room()
            self._running = True
            sys.settrace(None if asleep else self._on_call)
            result = call()
            return self.ending or Ending(RunOutcome.RETURNED, result)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return self.ending or self._crash(error)
        finally:
            self._running = False
            sys.settrace(previous)
            sys.setrecursionlimit(limit)

    def wake(self) -> None:
        """Start tracing the calls that are under way, as if they began now."""
        frames = []
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if frame.f_code is Tracer.run.__code__:
                break
            frames.append(frame)
        for frame in reversed(frames):
            frame.f_trace = self._on_call(frame, "call", None)
        sys.settrace(self._on_call)

    def renew_budget(self) -> None:
        """The run is getting somewhere."""
        if self.ending is None and self.budget:
            self.lines_left, self._loop = self.budget, None

    def run_out(self) -> None:
        """The run is getting nowhere, so it has no more lines."""
        self.lines_left, self.budget = min(self.lines_left, 0), 0

    def hear_lines(self, listener: Listener, wanted: bool) -> None:
        others = [other for other in self.line_listeners if other is not listener]
        self.line_listeners = [listener, *others] if wanted and not self.ending else others

    def stop(self, ending: Ending = STOPPED) -> None:
        """Tell the listeners nothing more, and unwind from the next line."""
        if self.ending is None:
            self.ending, self.lines_left = ending, 0
            self.listeners.clear()
            self.line_listeners.clear()

    def _make_room(self) -> None:
        """Our own limit on depth must come first, wherever in Python's stack we started."""
        depth = sum(1 for _ in traceback.walk_stack(sys._getframe()))
        self._python_limit = min(depth + 4 * self.max_depth + 200, 2**31 - 1)
        sys.setrecursionlimit(self._python_limit)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        code, function, on_event, spins = self._known.get(id(frame.f_code)) or self._meet(frame)
        if spins:
            frame.f_trace_opcodes = True
        if function is None:
            if code is ASIDE:
                asked = frame.f_locals
                asked["action"](*asked["arguments"])
            self.lines_left -= LIBRARY_CALL
            return on_event
        stack = self.stack
        if stack and function not in stack[-1].callees:
            self._link(stack[-1], function)
        stack.append(function)
        if len(stack) > self.max_depth:
            self._too_deep(frame)
        if function.recursive or self.line_listeners or self.tells_helpers:
            for listener in self.listeners:
                listener.called(frame, function)
        return on_event

    def _meet(self, frame: FrameType) -> tuple[CodeType, Function | None, Any, bool]:
        """Decide once how some code is followed. Keeping the code keeps its id its own."""
        code, function, on_event = frame.f_code, None, None
        if self.follows(code) and is_function(code):
            function, on_event = Function(frame), self._event_handler()
            self.functions.append(function)
        elif self.follows(code):
            on_event = self._only_count
        self._known[id(code)] = code, function, on_event, bool(on_event) and spins_silently(code)
        return self._known[id(code)]

    def _link(self, caller: Function, callee: Function) -> None:
        caller.callees.add(callee)
        if callee.reaches(caller):
            for function in self.functions:
                function.recursive = function.reaches(function)

    def _event_handler(self) -> Callable[[FrameType, str, Any], None]:
        """This runs for every line, and Python calls a plain function faster than a method."""

        def on_event(frame: FrameType, event: str, value: Any) -> None:
            if event == "line":
                self.lines_left = fuel = self.lines_left - 1
                if fuel < 0:
                    self._run_dry(frame)
                elif self.line_listeners:
                    for listener in self.line_listeners:
                        listener.line(frame)
            elif event == "return":
                function = self.stack.pop()
                if function.recursive or self.line_listeners or self.tells_helpers:
                    self._tell_exit(frame, function, value)
            elif event == "exception":
                self._thrown = frame, frame.f_lasti, value[1]
            else:
                self._only_count(frame, event, value)

        return on_event

    def _only_count(self, frame: FrameType, event: str, value: Any) -> None:
        if event in ("line", "opcode"):
            self.lines_left -= 1
            if self.lines_left < 0:
                self._run_dry(frame)

    def _tell_exit(self, frame: FrameType, function: Function, value: Any) -> None:
        kind = RETURN
        if value is None or function.is_generator:  # Python reports all three exits alike
            kind, value = self._kind_of_exit(frame, value)
        for listener in self.listeners:
            listener.left(frame, function, kind, value)

    def _kind_of_exit(self, frame: FrameType, value: Any) -> tuple[EventKind, Any]:
        operation = frame.f_code.co_code[frame.f_lasti]
        if operation in RETURNS:
            return RETURN, value
        where, offset, error = self._thrown or (None, 0, None)
        if operation in YIELDS and (where, offset) != (frame, frame.f_lasti):
            return YIELD, value
        return RAISE, error

    def _too_deep(self, frame: FrameType) -> None:
        if sys.getrecursionlimit() != self._python_limit:  # the function has set its own limit
            self.max_depth = sys.getrecursionlimit()
            self._make_room()
            return
        caller = frame.f_back or frame
        recent = islice(traceback.walk_stack(caller), 60)
        sites = [site_of(each) for each, _ in recent if self.follows(each.f_code)]
        site = max(sites, key=sites.count, default=site_of(frame))
        note = f"It kept calling itself at line {site.line}, until it was {self.max_depth:,} deep."
        self.stop(Ending(RunOutcome.TOO_DEEP, note=note, frame=caller, site=site))

    def _run_dry(self, frame: FrameType) -> None:
        if self.ending is None:
            self._look_for_loop(frame)
        if self.ending is not None:
            # The first Halt lets `finally` blocks run. If it is swallowed, every line raises.
            self.lines_left = CLEAN_UP if self._halts == 0 else 0
            self._halts += 1
            frame.f_trace = TraceRestorer(self, frame, frame.f_trace)
            raise Halt

    def _look_for_loop(self, frame: FrameType) -> None:
        """The loop to blame starts on the topmost line that runs in the outermost busy call."""
        depth, site = len(self.stack), site_of(frame)
        if self._loop is None or (depth, site.line) < (self._loop[0], self._loop[2].line):
            self._loop = depth, frame, site
        if self.lines_left < -LAST_LOOK:
            _, frame, site = self._loop
            note = f"It kept going round at line {site.line}, and had to be stopped."
            self.stop(Ending(RunOutcome.STOPPED, None, None, note, frame, site, out_of_lines=True))

    def _crash(self, error: BaseException) -> Ending:
        passed = traceback.walk_tb(error.__traceback__)
        own = [(frame, line) for frame, line in passed if self.follows(frame.f_code)]
        frame, site, where = None, None, ""
        if own:
            frame, line = own[-1]
            site, where = Site(frame.f_code, line), f" at line {line}"
        outcome = RunOutcome.TOO_DEEP if isinstance(error, RecursionError) else RunOutcome.CRASHED
        reason = f": {str(error)[:120].rstrip('.')}" if str(error) else ""
        note = f"It raised {type(error).__name__}{where}{reason}."
        return Ending(outcome, None, error, note, frame, site)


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
