"""What can be seen on the board of a Sudoku solver that went wrong. No fact names a line."""

from collections.abc import Callable
from typing import NamedTuple

from ..board import Board
from ..following.shapes import ODD
from ..following.watched import Watched
from ..rules import EMPTY, cell_name, cells
from ..running import solve
from ..trace import Trace
from ..tracing.describe import brief
from ..views.wording import listed
from .report import Kind

LOOKED_AT = 5_000  # steps


class Fact(NamedTuple):
    kind: Kind
    words: str
    step: int


class BoardFacts:
    """`solves` tries the same function on another board."""

    def __init__(self, watched: Watched, trace: Trace, solves: Callable[[Board], bool]) -> None:
        self.watched, self.answer, self.trace, self.solves = watched, watched.answer, trace, solves
        self.puzzle, self.solution = watched.answer.puzzle, solve(watched.answer.puzzle)
        self.steps = range(1, min(len(trace), LOOKED_AT) + 1)
        result = "a board" if self.answer.returned else brief(self.answer.ending.result, 30)
        self.returned = f"returned {result}"

    def first(self) -> Fact:
        """Of a run that returned."""
        if self.answer.says_no:
            fact = self.lost_solution() or self.left_behind() or self.never_explored()
            words = "It ends with no answer, although there is one."
        else:
            fact = self.clash() or self.no_digit() or self.false_claim() or self.lost_solution()
            words = f"It {self.returned}, and that is no solution."
        return fact or Fact(Kind.WRONG_ANSWER, words, len(self.trace))

    def placed(self, node: int) -> str:
        move = self.trace.move(node)
        return f"{move.value} at {cell_name(move.variable)}"

    def changed_clue(self) -> Fact | None:
        trace, clues = self.trace, self.puzzle.rows()
        for step in self.steps:
            row, col = cell = trace.move(step).variable
            is_overwritten = trace.is_node(step + 1) and trace.move(step + 1).variable == cell
            if clues[row][col] and not is_overwritten:
                words = f"It changed the clue {clues[row][col]} at {cell_name(cell)}."
                return Fact(Kind.OVERWRITES_CLUE, words, step)
        return None

    def clash(self) -> Fact | None:
        """Only a clash in an answer counts, since some solvers write first and test later."""
        trace, answer = self.trace, Board(self.answer.digits)
        if ODD in answer.digits or not answer.clashes():
            return None
        reached = next((step for step in self.steps if trace.board_at(step) == answer), len(trace))
        words = f"Its answer has {answer.clashes()[0]}."
        for node in trace.path(reached):
            for clash in trace.board_at(node).clashes():
                if clash in answer.clashes() and trace.move(node).variable in clash.cells:
                    words = f"It placed {self.placed(node)}, so its answer has {clash}."
                    return Fact(Kind.ACCEPTS_CLASH, words, node)
        return Fact(Kind.ACCEPTS_CLASH, words, reached)

    def no_digit(self) -> Fact | None:
        if self.watched.follower.oddity is None:
            return None
        value, write = self.watched.follower.oddity
        wrote = f"It wrote {brief(value, 20)} at {cell_name(cells(9)[write.spot])}"
        return Fact(Kind.WRONG_ANSWER, f"{wrote}, which is no digit from 1 to 9.", len(self.trace))

    def false_claim(self) -> Fact | None:
        if self.solution is None:
            words = f"That board has no solution, but it {self.returned}."
            return Fact(Kind.ASSUMES_SOLVABLE, words, len(self.trace))
        if EMPTY not in self.answer.digits or self.lost_solution():
            return None
        empty = cell_name(cells(9)[self.answer.digits.index(EMPTY)])
        return Fact(Kind.WRONG_ANSWER, f"It {self.returned} with {empty} empty.", len(self.trace))

    def lost_solution(self) -> Fact | None:
        for step in self.steps:
            board = self.trace.board_at(step)
            if EMPTY not in board.digits and not board.clashes():
                kept = "" if self.answer.left == board.digits else ", and left none on the board"
                words = f"It had a solution at step {step}, but it {self.returned}{kept}."
                return Fact(Kind.SOLUTION_UNDONE, words, step)
        return None

    def left_behind(self) -> Fact | None:
        trace, end = self.trace, len(self.trace)
        for node in filter(trace.is_node, self.steps):
            left = trace.partner(node)  # the step at which it left the path
            if left <= end and trace.partner(left) != node:
                words = f"It backed up past the {self.placed(node)}, which stayed on the board."
                return Fact(Kind.NO_UNDO, f"{words} It found no solution, but there is one.", left)
        return None

    def never_explored(self) -> Fact | None:
        """Follow the solution's digits down the tree, as far as the search ever took them."""
        if not self.solution or self.watched.unseen and len(self.puzzle.empty_cells()) > 1:
            return None
        trace, right, node = self.trace, self.solution.rows(), 0
        moves = {((row, col), right[row][col]) for row, col in cells(9)}
        while good := [child for child in trace.children(node) if trace.move(child)[1:3] in moves]:
            node = good[0]
        tried = [trace.move(child).variable for child in trace.children(node)]
        untried = [*tried, *trace.board_at(node).empty_cells()]
        if not untried or not trace.finished:
            return None
        row, col = cell = untried[0]
        move = f"{right[row][col]} at {cell_name(cell)}" + (f" from step {node}" if node else "")
        words = f"It found no solution. It never explored {move}, which leads to one."
        missing = self.never_placed(self.solution)
        if right[row][col] in missing and len(missing) < 8:
            words += f" It also fails whenever a board's one empty cell needs {listed(missing)}."
            return Fact(Kind.MISSING_DIGIT, words, node)
        return Fact(Kind.REJECTS_LEGAL, words, node)

    def never_placed(self, solution: Board) -> list[int]:
        missing = set(range(1, 10))
        for cell, digit in zip(cells(9), solution.digits):
            if digit in missing and self.solves(Board(solution.with_digit(cell, EMPTY).digits)):
                missing.remove(digit)
        return sorted(missing)
