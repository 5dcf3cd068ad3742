"""One failed run of a solver, seen both as steps on a board and as calls and lines."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from ...board import Board
from ...following.watched import Watched
from ...rules import EMPTY, cell_name
from ...running import solve
from ...trace import Trace
from ..causes import Inquiry


class Evidence:
    def __init__(self, watched: Watched, trace: Trace, solves: Callable[[Board], bool]) -> None:
        self.watched, self.trace = watched, trace
        self.solves = solves  # tries the same function on another board
        self.answer, self.puzzle, self.run = watched.answer, watched.puzzle, watched.run
        self.inquiry = Inquiry(watched.run)
        self.solution = solve(self.puzzle)
        self.claims_success = self.run.finished and not self.answer.says_no
        self._marks = watched.follower.moves.marks
        self.steps = range(1, min(len(trace), len(self._marks)) + 1)  # those with recorded lines

    def named(self, node: int) -> str:
        move = self.trace.move(node)
        return f"{move.value} at {cell_name(move.variable)}"

    def step_at(self, event: int) -> int:
        return bisect_right(self._marks, event)

    @cached_property
    def solved_at(self) -> int | None:
        """The first step at which the board was solved."""
        holes = self.puzzle.digits.count(EMPTY)
        for step in self.steps:
            if len(self.trace.path(step)) == holes and not self.trace.board_at(step).clashes():
                return step
        return None
