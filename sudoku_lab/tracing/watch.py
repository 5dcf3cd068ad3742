"""`watch`: call a function once, and record it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from types import CodeType, FrameType
from typing import Any

from ..limits import MOST_STEPS, check_count
from .functions import Function, innermost, name_of, site_of
from .origin import is_learners
from .quiet import printing_to
from .recording import Call, Recording
from .tracer import YIELD, Ending, EventKind, Listener, RunOutcome, Tracer
from .tree import CallTree
from .writer import LINE_DETAIL, LogWriter

MAX_STEPS = 2_500_000
PATIENCE = 5_000_000  # lines that may run between one step and the next
YIELD_LINES = 10  # that a yield counts as, since it is recorded and is no step


class WatchedRun(Recording):
    """A Recording of a whole function, from its call to its result."""

    @cached_property
    def answers(self) -> list[Call]:
        """The calls that are marked as answers, in the order in which they began."""
        tree = CallTree(self)
        return [node for node in tree if tree.found_answer(node)]


def watch(
    function: Callable[..., Any],
    *arguments: Any,
    max_steps: int = MAX_STEPS,
    answer: Callable[[Call], object] | None = None,
) -> WatchedRun:
    """Call the function once, unedited, and record its calls, lines and values.

    `answer(call)` says which calls to mark as answers. Without it, only certain ones are.
    """
    if not callable(function):
        raise ValueError(
            "watch needs the function itself and then its arguments, as in watch(subsets, [1, 2])"
        )
    if answer is not None and not callable(answer):
        raise ValueError("answer needs a function, as in answer=lambda call: call.result == 1")
    check_count("max_steps", max_steps, 0, MOST_STEPS)
    tracer = Tracer(PATIENCE, following(function))
    tracer.listeners.append(StepCounter(tracer, max_steps))
    run = recorded(name_of(function), tracer, lambda: drained(function(*arguments)))
    if isinstance(run.ending.error, TypeError) and not run.calls:
        raise ValueError(f"watch could not call {run.name}: {run.ending.error}")
    if answer is not None:
        ended = (node for node in CallTree(run) if node.ended is not None and not node.error)
        run.log.chosen = {node.number for node in ended if answer(node)}
    assert run.depths  # worked out now, so that a stepper opens at once
    return run


def recorded(
    name: str, tracer: Tracer, call: Callable[[], Any], lines: int = LINE_DETAIL
) -> WatchedRun:
    """Run under this tracer, keeping everything, printed text included."""
    writer = LogWriter(tracer, lines)
    with printing_to(writer.printed):
        ending = tracer.run(call)
    return WatchedRun(name, writer.log, ending)


def drained(result: Any) -> Any:
    """A generator does nothing until it is asked for its values."""
    if not isinstance(result, Iterator):
        return result
    items: list[Any] = []  # a variable, so that the budget can weigh it
    items.extend(result)
    return items


def following(function: Any) -> Callable[[CodeType], bool]:
    """The learner's code is followed, and so is the function's own file, wherever that is."""
    code = getattr(innermost(function), "__code__", None)
    home = code.co_filename if code else None
    return lambda other: other.co_filename == home or is_learners(other)


class StepCounter(Listener):
    """Stops a run just before the step that would be one too many.

    Helpers and yields make no steps, but take as much memory, so there is a limit on those too.
    """

    def __init__(self, tracer: Tracer, max_steps: int) -> None:
        self.tracer, self.max_steps = tracer, max_steps
        self.steps = 0
        self.spare = max(max_steps, MAX_STEPS)  # events of any kind but lines
        self.unsure: dict[Function, int] = {}  # events of functions that may turn out to recurse
        self.suspended: set[FrameType] = set()
        self.depth_of_yield = -1

    def called(self, frame: FrameType, function: Function) -> None:
        if frame in self.suspended:
            self.suspended.remove(frame)
            self.depth_of_yield = -1
        else:
            self.count(frame, function)

    def left(self, frame: FrameType, function: Function, kind: EventKind, value: Any) -> None:
        if kind is not YIELD:
            return self.count(frame, function)
        self.suspended.add(frame)
        depth = len(self.tracer.stack)
        if self.depth_of_yield != depth + 1:
            self.tracer.budget.charge(YIELD_LINES)
            self.spend(frame)
        self.depth_of_yield = depth

    def count(self, frame: FrameType, function: Function) -> None:
        if function.recursive:
            self.steps += 1 + self.unsure.pop(function, 0)
            self.tracer.renew_budget()
        else:
            self.unsure[function] = self.unsure.get(function, 0) + 1
        if self.steps > self.max_steps:
            self.stop(frame, f"It was stopped after {self.max_steps:,} steps, by max_steps.")
        self.spend(frame)

    def spend(self, frame: FrameType) -> None:
        self.spare -= 1
        if self.spare < 0:
            self.stop(frame, "It made more calls and yields than max_steps leaves room for.")

    def stop(self, frame: FrameType, note: str) -> None:
        self.tracer.stop(Ending(RunOutcome.STOPPED, note=note, site=site_of(frame)))

    def ended(self, ending: Ending) -> None:
        self.suspended.clear()
