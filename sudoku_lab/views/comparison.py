"""Run several solvers over many boards. Matplotlib is loaded only if the result is plotted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from ..board import Board
from ..running import Solver, as_board, hooked, record, solve, solver_name
from .progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Run(NamedTuple):
    nodes: int
    finished: bool  # if not, `nodes` is a lower bound

    def text(self) -> str:
        return f"{self.nodes:,}" if self.finished else f"≥{self.nodes:,}"


@dataclass(frozen=True, repr=False)
class Comparison:
    boards: list[Board]
    solvers: dict[str, Solver]
    max_steps: int
    runs: dict[str, list[Run]]  # for each solver, one run per board

    def nodes(self, solver: str) -> list[int]:
        return [run.nodes for run in self.runs[solver]]

    def seconds(self, solver: str) -> float:
        """The mean time for a board. It runs them again, with no recording where that is safe."""
        function, began = self.solvers[solver], perf_counter()
        for board, run in zip(self.boards, self.runs[solver]):
            if run.finished and hooked(function):
                solve(board, function)
            else:
                record(board, function, self.max_steps)
        return (perf_counter() - began) / len(self.boards)

    def spread(self, solver: str) -> tuple[Run, Run, Run]:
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
    boards = [as_board(board) for board in boards]
    if not boards or not solvers or isinstance(solvers, str):
        raise ValueError('Give boards and solvers, as in compare(boards, ["naive", "mrv"])')
    named = by_name(solvers)
    runs: dict[str, list[Run]] = {name: [] for name in named}
    with progress_bar(len(boards) * len(named)) as advance:
        for board in boards:
            for name, solver in named.items():
                trace = record(board, solver, max_steps)
                runs[name].append(Run(trace.nodes, trace.finished))
                advance()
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
