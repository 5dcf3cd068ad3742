"""Try a learner's Sudoku solver on many boards, and report the cause of its first failure."""

from collections.abc import Callable
from typing import Any

from ..board import Board
from ..following.plain import Answer, PlainSolver
from ..following.watched import Watched
from ..recorder import StepRecorder
from ..rules import EMPTY
from ..running import solve
from ..trace import Trace
from ..tracing.quiet import quiet
from ..views.wording import counted
from . import boards
from .judge import OPTIONAL_LINES, REQUIRED_LINES, Judge, Result, Status
from .report import Mistake, Report, Verdict, failed, placed, unchecked
from .solver_causes import Evidence, diagnose

LARGEST_TABLE = 5_000  # items kept whole, which is room for three sets for each cell


def check(function: Callable[..., Any]) -> Report:
    """Judge a solver for 9x9 boards by what it does. The verdict depends only on its code."""
    if not callable(function) and not isinstance(function, str):
        raise ValueError("check needs the function itself, as in check(solve)")
    try:
        judge = SolverJudge(function)
    except ValueError as error:
        return unchecked(f"{error}.")
    return judge.report()


class SolverJudge(Judge[Board]):
    def __init__(self, function: Any, style: str | None = None) -> None:
        self.solver = PlainSolver(function, 9, style)
        super().__init__(self.solver.function, self.solver.state)
        self.untidy = False

    def report(self) -> Report:
        if (report := self.run(boards.required(), boards.optional())) is not None:
            return report
        return Report(Verdict.PASSED, "✓ Passed.", advice=self.advice())

    def answer(self, board: Board, lines: int) -> tuple[Answer, int]:
        tracer = self.solver.tracer(lines)
        answer = self.solver.attempt(board, tracer)
        return answer, lines - tracer.lines_left if not answer.ending.out_of_lines else lines

    def attempt(self, case: Board, lines: int) -> Result:
        answer, used = self.answer(case, lines)
        if answer.right:
            return Result(Status.RIGHT, used)
        if answer.ending.out_of_lines:
            holes = counted(case.digits.count(EMPTY), "empty cell")
            reason = f"It had not finished a board with {holes} after {lines:,} lines."
            return Result(Status.UNFINISHED, used, reason, answer.ending.site)
        if answer.says_no and not solve(case):
            self.untidy |= answer.left not in (None, case.digits)
            return Result(Status.RIGHT, used)
        if reason := answer.unreadable:
            return Result(Status.UNREADABLE, used, reason)
        return Result(Status.WRONG, used)

    def watch(self, board: Board, lines: int, max_steps: int = 100_000) -> tuple[Watched, Trace]:
        recorder = StepRecorder(max_steps)
        with quiet(self.state.variables) as screen:
            watched = Watched(
                self.solver,
                board,
                recorder,
                lines,
                whole=LARGEST_TABLE,
                renews_budget=False,
                screen=screen,
            )
        return watched, watched.trace(recorder)

    def examine(self, case: Board, lines: int = REQUIRED_LINES) -> Mistake:
        watched, trace = self.watch(case, lines)

        def solves(board: Board) -> bool:
            return self.afresh(board, OPTIONAL_LINES // 4) is Status.RIGHT

        return placed(diagnose(Evidence(watched, trace, solves)), trace)

    def failure(self, mistake: Mistake, case: Board) -> Report:
        return failed(mistake)

    def smaller(self, case: Board) -> Board:
        """Fill in as many cells as we can while it still goes wrong."""
        right = (solve(case) or boards.SOLVED).rows()
        for chunk in 16, 8, 4, 2, 1, 1:
            holes = case.empty_cells()
            for start in range(0, len(holes), chunk):
                fuller = case
                for row, col in holes[start : start + chunk]:
                    fuller = Board(fuller.with_digit((row, col), right[row][col]).digits)
                usable = fuller.empty_cells() and not fuller.clashes()
                if usable and self.afresh(fuller, OPTIONAL_LINES // 4) is Status.WRONG:
                    case = fuller
        return case

    def advice(self) -> list[str]:
        advice = []
        if self.solver.convention.prints:
            advice.append(
                "It prints each solution and searches on, so a caller gets nothing. "
                "Return True for a full board, and have each caller hand that on."
            )
        elif self.too_slow:
            which = "the hard board" if self.too_slow == [boards.HARD] else "some larger boards"
            advice.append(
                f"Its answers are right. It is too slow for {which}, which went unjudged. That is "
                "expected until a solver chooses its next cell well, as MRV does."
            )
        if self.untidy:
            advice.append("It leaves digits on a board that has no solution.")
        answer, _ = self.answer(boards.CLASHING, OPTIONAL_LINES // 4)
        self.reset()
        if not answer.says_no or answer.digits != boards.CLASHING.digits:
            advice.append(
                "It does not refuse clues that clash. Validate the board before you search."
            )
        return advice
