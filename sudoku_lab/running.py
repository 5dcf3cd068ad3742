"""Run a solver: solve, solutions and record."""

import sys
from collections.abc import Callable
from inspect import signature
from typing import Any

from .board import Board
from .following.execution import variables_kept
from .following.hooked import record_ours, record_theirs
from .following.plain import PlainSolver
from .following.watched import Watched
from .hooks import Hooks
from .reading import parse
from .recorder import StepRecorder
from .rules import Grid
from .solvers import FASTEST, SOLVERS
from .trace import Outcome, Trace
from .tracing.functions import name_of
from .tracing.watch import PATIENCE, check_count

Solver = str | Callable[..., Any]
OUR_NAMES = {id(function): name for name, function in SOLVERS.items()}


def solve(board: Board, solver: Solver = FASTEST, hooks: Hooks | None = None) -> Board | None:
    """The first solution that the solver finds, or None when there is none."""
    found = Collector(as_board(board), 1, hooks).run(solver)
    return found[0] if found else None


def solutions(board: Board, solver: Solver = FASTEST, *, limit: int) -> list[Board]:
    """Up to `limit` solutions. A shorter list means that there are no more."""
    check_count("limit", limit, 1)
    return Collector(as_board(board), limit, None).run(solver)


def record(
    board: Board, solver: Solver = FASTEST, max_steps: int = 1_000_000, limit: int = 1
) -> Trace:
    """Record a search until it has `limit` solutions, runs out, or has made `max_steps` steps."""
    board, name, function = as_board(board), solver_name(solver), hooked(solver)
    if function is None:
        recorder = StepRecorder(max_steps, limit)
        return watch_plain(solver, board, recorder, limit, PATIENCE).trace(recorder)
    board.validate()
    if any(function is ours for ours in SOLVERS.values()):
        return record_ours(name, function, board, max_steps, limit)
    return record_theirs(name, function, board, max_steps, limit)


def watch_plain(function: Any, board: Board, hooks: Hooks, limit: int, lines: int) -> Watched:
    solver = PlainSolver(function, board.size)
    watched = Watched(solver, board, hooks, lines, variables_kept(board))
    if limit > 1 and watched.found and not watched.lists_all:
        raise ValueError(f"{solver.name} gives one solution. To list several, yield each one")
    return watched


def as_board(board: Any) -> Board:
    return board if isinstance(board, Board) else parse(board)


def solver_name(solver: Solver) -> str:
    if isinstance(solver, str):
        return solver
    return OUR_NAMES.get(id(solver)) or name_of(solver)


def hooked(solver: Solver) -> Callable[..., Any] | None:
    """The function to call with a grid and hooks, or None for one that has to be watched."""
    if callable(solver):
        return solver if "hooks" in signature(solver).parameters else None
    if solver not in SOLVERS:
        raise ValueError(f"There is no solver {solver!r}. Choose from: {', '.join(SOLVERS)}")
    return SOLVERS[solver]


class Collector(Hooks):
    """Keeps the solutions, and passes everything on to the caller's hooks if there are any."""

    def __init__(self, board: Board, limit: int, hooks: Hooks | None) -> None:
        self.board, self.limit, self.hooks = board, limit, hooks
        self.found: list[Board] = []
        self.listening = hooks is not None
        if isinstance(hooks, type):
            raise ValueError(f"hooks needs an object, so write hooks={hooks.__name__}()")
        if hooks is not None:
            for name in ("introduce", "place", "choose", "fill", "rule_out", "undo"):
                setattr(self, name, getattr(hooks, name))

    def solved(self, grid: Grid) -> bool:
        if len(self.found) < self.limit:
            self.found.append(self.board.filled_from(grid))
        return len(self.found) == self.limit if self.hooks is None else self.hooks.solved(grid)

    def run(self, solver: Solver) -> list[Board]:
        if function := hooked(solver):
            self.board.validate()
            function(self.board.rows(), self)
            return self.found
        watched = watch_plain(solver, self.board, self, self.limit, sys.maxsize)
        if watched.answer.ending.error:
            raise watched.answer.ending.error
        outcome, note = watched.verdict()
        if outcome not in (Outcome.SOLVED, Outcome.UNSOLVABLE):
            raise ValueError(f"{watched.solver.name}: {note}")
        return self.found
