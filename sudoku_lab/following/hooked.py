"""Record a solver that announces its steps through hooks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ..board import Board
from ..recorder import Recorder, StepRecorder, Stopped
from ..trace import Lines, Trace
from ..tracing.recording import Recording
from ..tracing.stacks import StackLog, Waiting
from ..tracing.tracer import Tracer
from ..tracing.watch import PATIENCE, following
from ..tracing.writer import LogWriter
from .attempt import Attempt, aloud
from .execution import RecordedExecution, is_solver_code, place_of, variables_kept
from .plain import PlainSolver

Hooked = Callable[..., Any]  # called with a grid and hooks
OPENING = 5_000  # steps whose frames are fetched first, since most looking is done there
WINDOW = 100  # steps whose lines are fetched at one time


def record_ours(name: str, solver: Hooked, board: Board, max_steps: int, limit: int) -> Trace:
    """Our solvers run at full speed. They can be run again for whatever else is wanted."""
    recorder = StepRecorder(max_steps, limit)
    with suppress(Stopped):
        solver(board.rows(), recorder)
    return recorder.as_trace(name, board, Replay(name, solver, board, len(recorder.log), limit))


def record_theirs(name: str, function: Hooked, board: Board, max_steps: int, limit: int) -> Trace:
    """A learner's solver may loop, and may not do the same twice, so it runs once, traced."""
    solver, own = PlainSolver(function, board.size), following(function)
    tracer = Tracer(PATIENCE, lambda code: is_solver_code(code) or own(code))
    writer = LogWriter(tracer, whole=variables_kept(board), calls_too=False)
    with TracedRecorder(max_steps, limit, writer) as hooks, aloud() as screen:
        attempt = Attempt(function, solver.state, solver.convention, board, hooks)
        answer = attempt.make(board.rows(), screen, tracer)
        end = place_of(answer.ending, hooks.stacks)
    attempt.check_limit(name, limit)
    run = Recording(name, writer.log, answer.ending)
    execution = RecordedExecution(hooks.stacks, run, hooks.marks, end)
    return hooks.as_trace(name, board, execution, attempt.verdict(answer))


class TracedRecorder(Recorder):
    """Notes where each step falls among a LogWriter's events."""

    def __init__(self, max_steps: int, limit: int, writer: LogWriter) -> None:
        super().__init__(max_steps, limit)
        self.writer = writer
        self.marks: list[int] = []

    def __enter__(self) -> "TracedRecorder":
        self.stacks.outside = sys._getframe(1)
        return self

    def _write(self, code: int) -> None:
        if len(self.log) >= self.max_steps:
            self.writer.tracer.stop()
        super()._write(code)
        self.writer.tracer.renew_budget()
        if self.writer.log.lines_end is None:
            self.marks.append(len(self.writer.log.kinds))


class Window(StepRecorder):
    """Lets a solver run untraced as far as step `first`, and has its lines recorded from there."""

    def __init__(self, first: int, last: int, limit: int) -> None:
        super().__init__(last, limit)
        self.first = first
        self.tracer = Tracer(sys.maxsize, is_solver_code)
        self.writer = LogWriter(self.tracer, lines=sys.maxsize)
        self.marks = [] if first else [0]  # for each step from `first`, the event that comes next

    def _write(self, code: int) -> None:
        step = len(self.log) + 1
        if step == self.first:
            self.tracer.wake()
        if step >= self.first:
            self.marks.append(len(self.writer.log.kinds))
        if step > self.max_steps:
            self.tracer.stop()
        super()._write(code)


class Replay:
    """The Execution of one of our solvers. The same board always gives it the same search."""

    has_lines = True

    def __init__(self, name: str, solver: Hooked, board: Board, steps: int, limit: int) -> None:
        self.name, self.solver, self.board = name, solver, board
        self.steps, self.limit = steps, limit
        self._stacks = StackLog(is_solver_code, None)
        self._windows: dict[int, tuple[Recording, list[int]]] = {}

    def frames_at(self, step: int) -> Iterator[Waiting]:
        if step > len(self._stacks):
            with Recorder(OPENING if step <= OPENING else self.steps, self.limit) as hooks:
                self.solver(self.board.rows(), hooks)
            self._stacks = hooks.stacks
        return RecordedExecution(self._stacks).frames_at(step)

    def frames_at_end(self) -> Iterator[Waiting]:
        return iter(())

    def lines_after(self, step: int) -> Lines:
        first = step - step % WINDOW
        if first not in self._windows:
            self._windows = dict(list(self._windows.items())[-2:])
            self._windows[first] = self._window(first)
        run, marks = self._windows[first]
        start, stop = [*marks, len(run.events)][step - first :][:2]
        return Lines(run, range(start, stop))

    def _window(self, first: int) -> tuple[Recording, list[int]]:
        hooks = Window(first, min(first + WINDOW, self.steps), self.limit)
        ending = hooks.tracer.run(lambda: self.solver(self.board.rows(), hooks), asleep=first > 0)
        return Recording(self.name, hooks.writer.log, ending), hooks.marks
