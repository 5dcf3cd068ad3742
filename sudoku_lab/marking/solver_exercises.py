"""Exercises that ask for a Sudoku solver. Each is `check`, and perhaps one thing more."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..following.shapes import STRINGS, STYLES, is_solution, read
from ..hooks import Hooks
from ..rules import candidates, cell_name, empty_cells
from ..trace import Trace
from ..tracing.quiet import quiet
from . import boards
from .causes import Inquiry
from .check import SolverJudge, check
from .judge import REQUIRED_LINES
from .report import Finding, Kind, Report, failed, placed, unchecked


def mark_solver(function: Any) -> Report:
    """The exercise does not ask it to refuse clashing clues, but all other advice stands."""
    return without_clash_advice(check(function))


def without_clash_advice(report: Report) -> Report:
    return replace(report, advice=[words for words in report.advice if "clash" not in words])


def mark_mrv(function: Any) -> Report:
    """Its choices are looked at even if it was too slow to check, since they may be the reason."""
    try:
        judge, judged = SolverJudge(function), 0
    except ValueError as error:
        return unchecked(f"{error}.")
    report = without_clash_advice(judge.report())
    if report.mistakes:
        return report
    for board in boards.needing_guesses():
        watched, trace = judge.watch(board, REQUIRED_LINES, max_steps=150)
        judge.reset()
        if watched.unseen or watched.follower.holds_candidates:
            break
        if finding := poor_choice(trace):
            return failed(placed(finding, trace))
        judged += trace.guesses
    if report and not judged:
        return unchecked("Its answers are right, but its choices of cell could not be seen.")
    return report


def poor_choice(trace: Trace) -> Finding | None:
    """A guess at a cell with more candidates than another has. Any tie-break will do."""
    for step in filter(trace.is_guess, range(len(trace) + 1)):
        grid = trace.board_at(0).rows()
        for node in trace.path(step)[:-1]:
            (row, col), digit = trace.move(node)[1:3]
            grid[row][col] = digit
        cell, digit = trace.move(step)[1:3]
        counts = {empty: len(candidates(grid, empty)) for empty in empty_cells(grid)}
        best = min(counts, key=lambda empty: counts[empty])
        if counts.get(cell, 0) > counts[best]:
            words = (
                f"It guesses at {cell_name(cell)}, which has "
                f"{counts[cell]} candidates, while {cell_name(best)} has only {counts[best]}. "
                "MRV takes a cell with the fewest."
            )
            return Finding(Kind.WRONG_ANSWER, words, step=step)
    return None


def mark_validating(function: Any) -> Report:
    report = check(function)
    if not report:
        return report
    judge = SolverJudge(function)
    for board in boards.clashing():
        answer, _ = judge.answer(board, 100_000)
        judge.reset()
        if answer.says_no:
            continue
        watched, trace = judge.watch(board, REQUIRED_LINES, max_steps=2)
        judge.reset()
        if not watched.answer.says_no:
            words = f"It must refuse, before any search, a board with {board.clashes()[0]}."
            return failed(placed(Finding(Kind.WRONG_ANSWER, words, step=min(1, len(trace))), trace))
    return report


class InterviewJudge(SolverJudge):
    """The board is lists of strings, and must be filled in place, with strings."""

    def __init__(self, function: Any) -> None:
        super().__init__(function, STRINGS)

    def shortfall(self) -> str:
        board = boards.required()[0]
        given = STYLES[STRINGS](board)
        arguments = (given, Hooks()) if self.solver.convention.takes_hooks else (given,)
        with quiet(self.state.variables):
            self.solver.tracer(REQUIRED_LINES).run(lambda: self.function(*arguments))
        self.reset()
        if not is_solution(read(given, 9), board):
            return "It finds the solution, but the board that it was given must be filled in place."
        if not all(isinstance(entry, str) for row in given for entry in row):
            return 'It writes numbers such as 5, but this board holds strings such as "5".'
        return ""


def mark_interview(function: Any) -> Report:
    try:
        judge = InterviewJudge(function)
    except ValueError as error:
        return unchecked(f"{error}.")
    report = without_clash_advice(judge.report())
    words = judge.shortfall() if report else ""
    if (
        not report
        and (free := SolverJudge(function)).solver.convention.style != STRINGS
        and free.report()
    ):
        words = f"It is right for {free.solver.convention.style}, but here the board is {STRINGS}."
    if not words:
        return report
    watched, trace = judge.watch(boards.required()[0], REQUIRED_LINES)
    judge.reset()
    return failed(placed(Finding(Kind.WRONG_ANSWER, words, Inquiry(watched.run).end()), trace))


SOLVER_EXERCISES: dict[str, Callable[[Any], Report]] = {
    "solver": mark_solver,
    "mrv solver": mark_mrv,
    "validating solver": mark_validating,
    "interview solver": mark_interview,
}
