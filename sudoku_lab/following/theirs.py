"""`solve` and `record` for a learner's solver, with hooks or without."""

import sys
from typing import Any

from ..board import Board
from ..hooks import Hooks
from ..recorder import Recorder, StepRecorder
from ..trace import Outcome, Trace
from ..tracing.recording import Recording
from ..tracing.snapshots import WHOLE
from ..tracing.tracer import Tracer
from ..tracing.watch import PATIENCE, following
from ..tracing.writer import LogWriter
from .attempt import Attempt, aloud
from .execution import Execution, is_solver_code, place_of
from .plain import PlainSolver
from .watched import Watched


def solve_theirs(function: Any, board: Board, hooks: Hooks, limit: int) -> None:
    """Give its solutions to `hooks`. Raise an error unless it solves or rightly finds none."""
    solver = PlainSolver(function, board.size)
    if solver.convention.takes_hooks:
        board.validate()
        with aloud() as screen:
            attempt = Attempt(solver.convention, board, hooks, screen, None)
    else:
        attempt = Watched(solver, board, hooks, sys.maxsize)
    check_limit(solver, attempt, limit)
    outcome, note = attempt.verdict()
    if outcome not in (Outcome.SOLVED, Outcome.UNSOLVABLE):
        raise attempt.answer.ending.error or ValueError(f"{solver.name}: {note}")


def record_theirs(function: Any, board: Board, max_steps: int, limit: int) -> Trace:
    """A learner's solver may loop, and may not do the same twice, so it runs once, traced."""
    solver = PlainSolver(function, board.size)
    whole = WHOLE if board.size < 9 else 0  # keeping variables is too slow for larger boards
    if solver.convention.takes_hooks:
        board.validate()
        return record_announced(solver, board, max_steps, limit, whole)
    recorder = StepRecorder(max_steps, limit)
    watched = Watched(solver, board, recorder, PATIENCE, whole)
    check_limit(solver, watched, limit)
    return watched.trace(recorder)


def record_announced(
    solver: PlainSolver, board: Board, max_steps: int, limit: int, whole: int
) -> Trace:
    own = following(solver.function)
    tracer = Tracer(PATIENCE, lambda code: is_solver_code(code) or own(code))
    writer = LogWriter(tracer, whole=whole, calls_too=False)
    with TracedRecorder(max_steps, limit, writer) as hooks, aloud() as screen:
        attempt = Attempt(solver.convention, board, hooks, screen, tracer)
        ending = attempt.answer.ending
        end = place_of(ending, hooks.stacks)
    check_limit(solver, attempt, limit)
    run = Recording(solver.name, writer.log, ending)
    execution = Execution(hooks.stacks, run, hooks.marks, end)
    return hooks.as_trace(solver.name, board, lambda: execution, attempt.verdict())


def check_limit(solver: PlainSolver, attempt: Attempt, limit: int) -> None:
    if limit > 1 and attempt.answer.right and not attempt.handed:
        how = "pass each one to hooks.solved" if solver.convention.takes_hooks else "yield each one"
        raise ValueError(f"{solver.name} gives one solution. To list several, {how}")


class TracedRecorder(Recorder):
    """Notes where each step falls among a LogWriter's events."""

    def __init__(self, max_steps: int, limit: int, writer: LogWriter) -> None:
        super().__init__(max_steps, limit)
        self.writer = writer
        self.marks: list[int] = []

    def _write(self, code: int) -> None:
        if len(self.log) >= self.max_steps:
            self.writer.tracer.stop()
        super()._write(code)
        self.writer.tracer.renew_budget()
        if self.writer.log.lines_end is None:
            self.marks.append(len(self.writer.log.kinds))
