"""Run a solver: solve, solutions and record."""

import sys
from collections.abc import Callable
from inspect import signature
from typing import Any

from .board import Board
from .following.attempt import Attempt, aloud
from .following.execution import variables_kept
from .following.hooked import record_ours, record_theirs
from .following.plain import PlainSolver
from .following.watched import Watched
from .hooks import Hooks, Relay
from .limits import check_count
from .reading import parse
from .recorder import StepRecorder
from .rules import Grid
from .solvers import FASTEST, SOLVERS, function_of
from .trace import Outcome, Trace
from .tracing.functions import name_of
from .tracing.watch import PATIENCE

Solver = str | Callable[..., Any]
OUR_NAMES = {id(function): name for name, function in SOLVERS.items()}


def solve(board: Board, solver: Solver = FASTEST, hooks: Hooks | None = None) -> Board | None:
    """The first solution that the solver finds, or None when there is none."""
    found = collect(as_board(board), solver, 1, hooks)
    return found[0] if found else None


def solutions(board: Board, solver: Solver = FASTEST, *, limit: int) -> list[Board]:
    """Up to `limit` solutions. A shorter list means that there are no more."""
    check_count("limit", limit, 1)
    return collect(as_board(board), solver, limit, None)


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
    watched.check_limit(solver.name, limit)
    return watched


def as_board(board: Any) -> Board:
    return board if isinstance(board, Board) else parse(board)


def solver_name(solver: Solver) -> str:
    if isinstance(solver, str):
        return solver
    return OUR_NAMES.get(id(solver)) or name_of(solver)


def hooked(solver: Solver) -> Callable[..., Any] | None:
    """The function to call with a grid and hooks, or None for one that has to be watched."""
    function = function_of(solver)
    return function if "hooks" in signature(function).parameters else None


def collect(board: Board, solver: Solver, limit: int, hooks: Hooks | None) -> list[Board]:
    if isinstance(hooks, type):
        raise ValueError(f"hooks needs an object, so write hooks={hooks.__name__}()")
    found: list[Board] = []

    def keep(grid: Grid) -> bool:
        if len(found) < limit:
            found.append(board.filled_from(grid))
        return len(found) == limit if hooks is None else hooks.solved(grid)

    function, relay = function_of(solver), Relay(hooks, keep)
    if id(function) in OUR_NAMES:
        board.validate()
        function(board.rows(), relay)
        return found
    if hooked(function):
        board.validate()
        plain = PlainSolver(function, board.size)
        attempt = Attempt(function, plain.state, plain.convention, board, relay)
        with aloud() as screen:
            answer = attempt.make(board.rows(), screen, None)
        attempt.check_limit(plain.name, limit)
    else:
        attempt = watch_plain(solver, board, relay, limit, sys.maxsize)
        answer = attempt.answer
    outcome, note = attempt.verdict(answer)
    if outcome not in (Outcome.SOLVED, Outcome.UNSOLVABLE):
        raise answer.ending.error or ValueError(f"{name_of(function)}: {note}")
    return found
