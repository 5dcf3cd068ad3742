"""The frames and lines of one of our solvers, found by running it again."""

import sys

from ..board import Board
from ..recorder import Recorder, StepRecorder
from ..solvers import SOLVERS
from ..tracing.recording import Recording
from ..tracing.stacks import StackLog
from ..tracing.tracer import Tracer
from ..tracing.writer import LogWriter
from .execution import Execution, Lines, is_solver_code, solver_stacks

OPENING = 5_000  # steps whose frames are fetched first, since most looking is done there
WINDOW = 100  # steps whose lines are fetched at one time


class LineRecorder(StepRecorder):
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


class Replay(Execution):
    """The Execution of one of our solvers. The same board always gives it the same search."""

    has_lines = True

    def __init__(self, name: str, board: Board, steps: int, limit: int) -> None:
        super().__init__(solver_stacks())
        self.name, self.solver, self.board = name, SOLVERS[name], board
        self.steps, self.limit = steps, limit
        self._windows: dict[int, tuple[Recording, list[int]]] = {}

    def is_far(self, step: int) -> bool:
        return step > OPENING and step >= len(self.stacks.frames)

    def stacks_until(self, step: int) -> StackLog:
        if step >= len(self.stacks.frames):
            with Recorder(OPENING if step <= OPENING else self.steps, self.limit) as hooks:
                self.solver(self.board.rows(), hooks)
            self.stacks = hooks.stacks
        return self.stacks

    def lines_after(self, step: int) -> Lines:
        first = step - step % WINDOW
        if first not in self._windows:
            self._windows = dict(list(self._windows.items())[-2:])
            self._windows[first] = self._window(first)
        run, marks = self._windows[first]
        start, stop = [*marks, len(run.events)][step - first :][:2]
        return Lines(run, range(start, stop))

    def _window(self, first: int) -> tuple[Recording, list[int]]:
        hooks = LineRecorder(first, min(first + WINDOW, self.steps), self.limit)
        ending = hooks.tracer.run(lambda: self.solver(self.board.rows(), hooks), asleep=first > 0)
        return Recording(self.name, hooks.writer.log, ending), hooks.marks
