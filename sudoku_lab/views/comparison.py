"""Run several solvers over many boards. Matplotlib is loaded only if the result is plotted."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from ..board import Board
from ..following.attempt import Attempt
from ..following.plain import PlainSolver, solver_name, trial_board
from ..hooks import Hooks
from ..reading import parse
from ..running import record, solve
from ..solvers import Solver, our_name
from ..tracing.quiet import quiet
from .progress import with_progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class NodeCount(NamedTuple):
    nodes: int
    finished: bool  # if not, `nodes` is a lower bound

    def text(self) -> str:
        return f"{self.nodes:,}" if self.finished else f"≥{self.nodes:,}"


@dataclass(frozen=True, repr=False)
class Comparison:
    boards: list[Board]
    solvers: dict[str, Solver]
    max_steps: int
    runs: dict[str, list[NodeCount]]  # for each solver, one run per board

    def nodes(self, solver: str) -> list[int]:
        return [run.nodes for run in self.runs[solver]]

    def seconds(self, solver: str) -> float:
        """The mean time for a board. It runs them again, and times the solver alone."""
        function, runs = self.solvers[solver], list(zip(self.boards, self.runs[solver]))
        time = time_ours if our_name(function) else time_theirs
        return time(function, runs, self.max_steps) / len(runs)

    def spread(self, solver: str) -> tuple[NodeCount, NodeCount, NodeCount]:
        """The runs with the fewest, median and most nodes. A stopped run counts as the largest."""
        ranked = sorted(self.runs[solver], key=lambda run: (not run.finished, run.nodes))
        return ranked[0], ranked[len(ranked) // 2], ranked[-1]

    def all_finished(self, solver: str) -> bool:
        return all(run.finished for run in self.runs[solver])

    def __repr__(self) -> str:
        rows = [f"{'nodes':<22}{'fewest':>11}{'median':>11}{'most':>11}{'unfinished':>12}"]
        for name, runs in self.runs.items():
            fewest, median, most = self.spread(name)
            unfinished = sum(not run.finished for run in runs)
            counts = f"{fewest.text():>11}{median.text():>11}{most.text():>11}"
            rows.append(f"{name:<22}{counts}{unfinished:>12}")
        return "\n".join(rows)

    def plot(self, ax: "Axes | None" = None, title: str = "") -> "Axes":
        """One dot for each board and solver, and a bar at each solver's median."""
        from .plots import plot_spread

        return plot_spread(self, ax, title)

    def plot_speed(self, ax: "Axes | None" = None, title: str = "") -> "Axes":
        """Nodes against time per node. Solvers on one dotted diagonal take the same time."""
        from .plots import plot_speed

        return plot_speed(self, ax, title)


def compare(
    boards: Iterable[Board],
    solvers: Sequence[Solver],
    max_steps: int = 100_000,
    plot: bool = True,
) -> Comparison:
    """Run every solver on every board behind a progress bar, and plot the node counts."""
    boards = [parse(board) for board in boards]
    if not boards or not solvers or isinstance(solvers, str):
        raise ValueError('Give boards and solvers, as in compare(boards, ["naive", "mrv"])')
    named = by_name(solvers)
    runs: dict[str, list[NodeCount]] = {name: [] for name in named}
    for board, name in with_progress(list(product(boards, named))):
        trace = record(board, named[name], max_steps)
        runs[name].append(NodeCount(trace.nodes, trace.finished))
    result = Comparison(boards, named, max_steps, runs)
    if plot:
        result.plot()
    return result


def by_name(solvers: Sequence[Solver]) -> dict[str, Solver]:
    """Solvers that share a name are told apart by their place in the list."""
    names = [solver_name(solver) for solver in solvers]
    named = {}
    for place, (name, solver) in enumerate(zip(names, solvers), 1):
        named[f"{name} {place}" if names.count(name) > 1 else name] = solver
    return named


def time_ours(solver: Solver, runs: list[tuple[Board, NodeCount]], max_steps: int) -> float:
    """Recording is what stops a long search, and it slows our solvers very little."""
    began = perf_counter()
    for board, run in runs:
        if run.finished:
            solve(board, solver)
        else:
            record(board, solver, max_steps)
    return perf_counter() - began


def time_theirs(solver: Solver, runs: list[tuple[Board, NodeCount]], max_steps: int) -> float:
    """Only the tracer can stop a learner's search, so a stopped one is timed by its nodes."""
    timings = [
        time_alone(solver, board, max_steps) if run.finished else None for board, run in runs
    ]
    timed = [timing for timing in timings if timing]
    stopped = [(board, run) for (board, run), timing in zip(runs, timings) if not timing]
    total = sum(timing.seconds for timing in timed)
    if not stopped:
        return total
    easier = (time_alone(solver, board, max_steps) for board in easier_boards(stopped[0][0]))
    for timing in filter(None, easier):
        if timing.nodes:
            return total + sum(run.nodes for _, run in stopped) * timing.seconds / timing.nodes
    raise ValueError(f"{solver_name(solver)} cannot be timed, since it finishes no search")


class Timing(NamedTuple):
    seconds: float
    nodes: int


def time_alone(function: Solver, board: Board, max_steps: int) -> Timing | None:
    """Time an untraced call, but only once the very same call has been seen to return."""
    solver = PlainSolver(function, board.size)
    convention, state = solver.convention, solver.state
    try:
        with quiet(state.variables):
            trace = record(board, function, max_steps, sys.maxsize if convention.prints else 1)
        state.restore()
        if not trace.finished:
            return None
        with quiet(state.variables) as screen:
            attempt = Attempt(convention, board, Hooks(), screen, None)
        return Timing(attempt.seconds, trace.nodes)
    finally:
        state.restore()


def easier_boards(board: Board) -> Iterator[Board]:
    """The puzzle with more and more rows filled in, and last a board that is nearly full."""
    solution = None if board.clashes() else solve(board)
    if solution:
        for end in range(board.size, len(board.digits), board.size):
            yield Board(solution.digits[:end] + board.digits[end:])
    yield trial_board(board.size)
