"""Run a solver: solve, solutions and record."""

from contextlib import suppress
from functools import partial

from . import tooling
from .board import Board
from .hooks import Hooks, Relay
from .limits import check_count
from .reading import parse
from .recorder import StepRecorder, Stopped
from .rules import Grid
from .solvers import FASTEST, SOLVERS, Solver, our_name
from .trace import Trace


def solve(board: Board, solver: Solver = FASTEST, hooks: Hooks | None = None) -> Board | None:
    """The first solution that the solver finds, or None when there is none."""
    if isinstance(hooks, type):
        raise ValueError(f"hooks needs an object, so write hooks={hooks.__name__}()")
    found = collect(parse(board), solver, 1, hooks)
    return found[0] if found else None


def solutions(board: Board, solver: Solver = FASTEST, *, limit: int) -> list[Board]:
    """Up to `limit` solutions. A shorter list means that there are no more."""
    check_count("limit", limit, 1)
    return collect(parse(board), solver, limit, None)


def collect(board: Board, solver: Solver, limit: int, hooks: Hooks | None) -> list[Board]:
    """Keep the solutions, and pass everything on to the caller's hooks if there are any."""
    found: list[Board] = []

    def keep(grid: Grid) -> bool:
        if len(found) < limit:
            found.append(board.filled_from(grid))
        return len(found) == limit if hooks is None else hooks.solved(grid)

    if name := our_name(solver):
        board.validate()
        SOLVERS[name](board.rows(), Relay(hooks, keep))
    else:
        tooling.solve_theirs(solver, board, Relay(hooks, keep), limit)
    return found


def record(
    board: Board, solver: Solver = FASTEST, max_steps: int = 1_000_000, limit: int = 1
) -> Trace:
    """Record a search until it has `limit` solutions, runs out, or has made `max_steps` steps."""
    board, name = parse(board), our_name(solver)
    if name is None:
        trace: Trace = tooling.record_theirs(solver, board, max_steps, limit)
        return trace
    board.validate()
    recorder = StepRecorder(max_steps, limit)
    with suppress(Stopped):
        SOLVERS[name](board.rows(), recorder)
    return recorder.as_trace(name, board, partial(replay, name, board, len(recorder.log), limit))


def replay(name: str, board: Board, steps: int, limit: int) -> object:
    """Our solvers are recorded at full speed, and run again if their lines are wanted."""
    return tooling.Replay(name, board, steps, limit)
