"""Exercises that ask for a Sudoku solver. Each is `check`, and perhaps one thing more."""

from dataclasses import replace

from ..board import Board
from ..following.plain import PlainSolver
from ..following.shapes import STRINGS, is_solution, read
from ..puzzles import PUZZLES
from ..rules import candidates, cell_name, empty_cells
from ..running import record
from ..trace import Trace
from ..tracing.quiet import quiet
from . import boards
from .check import SMALLER_LINES, SolverProblem
from .problem import EXAMINED_LINES, REQUIRED_LINES
from .report import Kind, Mistake, Report, failed, unchecked

CHOICES_SEEN = 150  # steps on each board
MOST_NODES = 1_000


class AnySolver(SolverProblem):
    advises = False


class ForwardChecker(AnySolver):
    def beyond_results(self) -> Report | None:
        """Forward checking takes 516 nodes here, and the naive solver 4,208."""
        watched, trace = self.watch(PUZZLES["classic"], REQUIRED_LINES, 4 * MOST_NODES)
        if watched.unseen:
            return unchecked("Its nodes could not be counted. Write each digit in the grid.")
        if trace.nodes <= MOST_NODES:
            return None
        words = (
            f"Its answers are right, but it takes {trace.count} nodes on the classic puzzle. "
            f"The task allows {MOST_NODES:,}."
        )
        return failed(Mistake(Kind.WRONG_ANSWER, words, trace, 0))


class SolverWithHooks(AnySolver):
    def beyond_results(self) -> Report | None:
        """It must announce the steps that are seen on its board."""
        board = boards.NO_PAIRS[0]  # which no solver finishes without an undo
        watched, seen = self.watch(board, REQUIRED_LINES)
        if not is_solution(watched.answer.left, board):
            words = "It finds the solution, but does not leave it on the grid."
            return failed(Mistake(Kind.SOLUTION_UNDONE, words, seen, len(seen)))
        with quiet(self.state.variables):
            heard = record(board, self.solver.function)
        if self.solver.convention.takes_hooks and writes(heard) == writes(seen):
            return None
        words = "Its answers are right, but it does not tell `hooks` each digit and each undo."
        return failed(Mistake(Kind.WRONG_ANSWER, words, heard, 0))


def writes(trace: Trace) -> list[tuple[object, ...]]:
    return [trace.move(step)[1:3] for step in range(1, len(trace) + 1)]


class MrvSolver(AnySolver):
    def beyond_results(self) -> Report | None:
        """Its choices are looked at even if it was too slow, since they may be the reason."""
        guesses = 0
        for board in boards.needing_guesses():
            self.state.restore()
            watched, trace = self.watch(board, REQUIRED_LINES, CHOICES_SEEN)
            if watched.unseen or watched.follower.holds_candidates:
                break
            if mistake := poor_choice(trace):
                return failed(mistake)
            guesses += trace.guesses
        return None if guesses else unchecked("Its choices of cell could not be seen.")


def poor_choice(trace: Trace) -> Mistake | None:
    """A guess at a cell with more candidates than another has. Any tie-break will do."""
    for step in filter(trace.is_guess, range(len(trace) + 1)):
        grid = trace.board_at(0).rows()
        for node in trace.path(step)[:-1]:
            (row, col), digit = trace.move(node)[1:3]
            grid[row][col] = digit
        cell = trace.move(step).variable
        counts = {empty: len(candidates(grid, empty)) for empty in empty_cells(grid)}
        best = min(counts, key=lambda empty: counts[empty])
        if counts.get(cell, 0) > counts[best]:
            words = (
                f"It guesses at {cell_name(cell)}, which has {counts[cell]} candidates, while "
                f"{cell_name(best)} has only {counts[best]}. MRV takes a cell with the fewest."
            )
            return Mistake(Kind.WRONG_ANSWER, words, trace, step)
    return None


class ValidatingSolver(AnySolver):
    def beyond_results(self) -> Report | None:
        for board in boards.clashing():
            if not self.answer(board, SMALLER_LINES).says_no:
                self.state.restore()
                watched, trace = self.watch(board, REQUIRED_LINES, max_steps=2)
                if not watched.answer.says_no:
                    words = f"It must refuse, before any search, a board with {board.clashes()[0]}."
                    return failed(Mistake(Kind.WRONG_ANSWER, words, trace, min(1, len(trace))))
        return None


class InterviewSolver(AnySolver):
    """The board is lists of strings, and must be filled in place, with strings."""

    style = STRINGS

    def observe(self, case: Board, lines: int = EXAMINED_LINES) -> Mistake:
        mistake = super().observe(case, lines)
        self.state.restore()
        free = PlainSolver(self.solver.function, 9)
        if free.convention.style != STRINGS and free.attempt(case, free.tracer(lines)).right:
            words = f"It does solve that board as {free.convention.style}."
            return replace(mistake, symptom=f"{mistake.symptom} {words}")
        return mistake

    def beyond_results(self) -> Report | None:
        watched, trace = self.watch(self.cases[0], REQUIRED_LINES)
        given = watched.follower.given
        if not watched.answer.right:
            return None
        if not is_solution(read(given, 9), self.cases[0]):
            words = (
                "It finds the solution, but the board that it was given must be filled in place."
            )
        elif not all(isinstance(entry, str) for row in given for entry in row):
            words = 'It writes numbers such as 5, but this board holds strings such as "5".'
        else:
            return None
        return failed(Mistake(Kind.WRONG_ANSWER, words, trace, len(trace)))


SOLVER_EXERCISES: dict[str, type[SolverProblem]] = {
    "solver": AnySolver,
    "solver with hooks": SolverWithHooks,
    "forward checking solver": ForwardChecker,
    "mrv solver": MrvSolver,
    "validating solver": ValidatingSolver,
    "interview solver": InterviewSolver,
}
