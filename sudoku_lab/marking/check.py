"""`check`: a learner's Sudoku solver, tried on many boards."""

from collections.abc import Callable
from typing import Any

from ..board import Board
from ..following.answer import Answer
from ..following.plain import PlainSolver
from ..following.shapes import keeps_clues
from ..following.watched import Watched
from ..puzzles import PUZZLES
from ..recorder import StepRecorder
from ..rules import EMPTY
from ..running import solve
from ..trace import Trace
from ..tracing.quiet import quiet
from ..views.wording import counted
from . import boards
from .board_facts import BoardFacts
from .judge import Judge
from .problem import EXAMINED_LINES, Problem, Status, Trial, breakdown
from .report import Mistake, Report, Verdict, unchecked

LARGEST_TABLE = 5_000  # items kept whole, which is room for three sets for each cell
SMALLER_LINES = 100_000  # for each board that is tried in place of one that failed


class SolverProblem(Problem[Board]):
    style: str | None = None  # of the board, if the solver has no choice
    advises = True  # on what it was not asked for: speed, and refusing clashes

    def __init__(self, function: Any) -> None:
        self.solver = PlainSolver(function, 9, self.style)
        super().__init__(self.solver.function, self.solver.state)
        self.cases, self.larger = boards.required(), boards.optional()
        self.untidy = False

    @classmethod
    def judged(cls, function: Any, seeks_cause: bool = True) -> Report:
        try:
            problem = cls(function)
        except ValueError as error:  # it cannot be given a board
            return unchecked(f"{error}.")
        return Judge(problem, seeks_cause).report()

    def answer(self, board: Board, lines: int) -> Answer:
        self.state.restore()
        return self.solver.attempt(board, self.solver.tracer(lines))

    def attempt(self, case: Board, lines: int) -> Trial:
        tracer = self.solver.tracer(lines)
        answer = self.solver.attempt(case, tracer)
        status, reason = Status.WRONG, answer.unreadable
        if answer.right:
            status = Status.RIGHT
        elif answer.ending.out_of_lines:
            status = Status.UNFINISHED
            reason = f"{self.given(case)} It had not finished. {answer.ending.note}"
        elif answer.says_no and not solve(case):
            status = Status.RIGHT
            self.untidy |= answer.left not in (None, case.digits)
        elif reason:
            status = Status.UNREADABLE
        return Trial(status, tracer.lines_used, answer.ending, reason)

    def given(self, board: Board) -> str:
        holes = counted(board.digits.count(EMPTY), "empty cell")
        return f"It was given a board with {holes}, as {self.solver.convention.style}."

    def watch(self, board: Board, lines: int, max_steps: int = 100_000) -> tuple[Watched, Trace]:
        recorder = StepRecorder(max_steps)
        with quiet(self.state.variables) as screen:
            watched = Watched(
                self.solver, board, recorder, lines, LARGEST_TABLE, False, screen=screen
            )
        return watched, watched.trace(recorder)

    def observe(self, case: Board, lines: int = EXAMINED_LINES) -> Mistake:
        watched, trace = self.watch(case, lines)
        facts, ending = BoardFacts(watched, trace, self.solves), watched.answer.ending
        fact = facts.changed_clue()
        if fact is None and ending.note and not watched.answer.says_no:
            return breakdown(trace, ending, f"{self.given(case)} ")
        kind, words, step = fact or facts.first()
        return Mistake(kind, f"{self.given(case)} {words}", trace, step)

    def solves(self, board: Board) -> bool:
        return self.afresh(board, SMALLER_LINES).status is Status.RIGHT

    def is_wrong(self, board: Board) -> bool:
        return self.afresh(board, SMALLER_LINES).status is Status.WRONG

    def loses_clue(self, board: Board) -> bool:
        left = self.answer(board, SMALLER_LINES).left
        return left is not None and not keeps_clues(left, board) and self.is_wrong(board)

    def smaller(self, case: Board) -> Board:
        """Fill in as many cells as we can while it still goes wrong.

        A lost clue says the most, and a nearly full board may leave no room to write over one.
        """
        goes_wrong = self.is_wrong
        if self.loses_clue(PUZZLES["classic"]):
            case, goes_wrong = PUZZLES["classic"], self.loses_clue
        right = (solve(case) or boards.SOLVED).rows()
        for chunk in 16, 8, 4, 2, 1, 1:
            holes = case.empty_cells()
            for start in range(0, len(holes), chunk):
                fuller = case
                for row, col in holes[start : start + chunk]:
                    fuller = Board(fuller.with_digit((row, col), right[row][col]).digits)
                usable = fuller.empty_cells() and not fuller.clashes()
                if usable and goes_wrong(fuller):
                    case = fuller
        return case

    def passed(self, too_slow: list[Board]) -> Report:
        advice = []
        if self.solver.convention.prints:
            advice.append(
                "It prints each solution and searches on, so a caller gets nothing. "
                "Return True for a full board, and have each caller hand that on."
            )
        elif too_slow and self.advises:
            which = "the hard board" if too_slow == [boards.HARD] else "some larger boards"
            advice.append(
                f"Its answers are right. It is too slow for {which}, which went unjudged. That is "
                "expected until a solver chooses its next cell well, as MRV does."
            )
        if self.untidy:
            advice.append("It leaves digits on a board that has no solution.")
        if self.advises:
            answer = self.answer(boards.CLASHING, SMALLER_LINES)
            if not answer.says_no or answer.digits != boards.CLASHING.digits:
                advice.append(
                    "It does not refuse clues that clash. Validate the board before you search."
                )
        return Report(Verdict.PASSED, "✓ Passed.", advice=advice)


def check(function: Callable[..., Any]) -> Report:
    """Judge a solver for 9x9 boards by what it does. The verdict depends only on its code."""
    if not callable(function) and not isinstance(function, str):
        raise ValueError("check needs the function itself, as in check(solve)")
    return SolverProblem.judged(function)
