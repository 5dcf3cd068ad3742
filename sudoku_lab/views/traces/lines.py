"""What a solver really ran between two steps, told in terms of the board where that is sure."""

import ast
from collections.abc import Collection

from ...rules import SYMBOLS, Cell, Grid, cell_name, cells
from ...trace import Trace
from ...tracing.describe import brief
from ...tracing.functions import Site
from ...tracing.origin import is_learners
from ...tracing.recording import Call, Recording
from ...tracing.syntax import loop_names, statement_at
from ...tracing.tracer import EventKind
from ..lines import Action, EventSummary, summary_at, values_at
from ..wording import blocker
from .explain import Explanation
from .stack import StackEntry, deciding, levels_at


def lines_of_step(site: Site, watched: bool) -> Collection[int]:
    """The lines that made a step here. A hook only announces it, so those before it count too."""
    statement = None if watched else statement_at(*site)
    return statement.run_up() if statement else [site.line]


class StepLines:
    """The frames between one step and the next."""

    def __init__(self, trace: Trace, step: int, run: Recording, recorded: range) -> None:
        self.trace, self.step, self.run, self.recorded = trace, step, run, recorded
        steps = range(step, min(step + 1, len(trace)) + 1)
        self.stepping = {site.code for at in steps for site in trace.execution.stack(at).values()}
        self.events = [event for event in recorded if not self.skips(run.event(event).call)]
        while self.events and step < len(trace) and self._makes_next_step(self.events[-1]):
            self.events.pop()

    def skips(self, call: Call) -> bool:
        """We follow a learner's helpers, but step over our own: the lessons show those apart."""
        code = call.function.code
        matters = call.function.recursive or call.depth == 0 or code in self.stepping
        return not matters and not is_learners(code)

    def _makes_next_step(self, event: int) -> bool:
        """Such lines are not frames here, since the step's own frame shows them."""
        happened, site = self.run.event(event), self.trace.execution.site(self.step + 1)
        if (
            happened.kind is not EventKind.LINE
            or site is None
            or happened.site.code is not site.code
        ):
            return False
        return happened.line in lines_of_step(site, self.trace.watched)

    def frame(self, line: int) -> tuple[Explanation, list[StackEntry]]:
        summary = summary_at(self.run, self.events[line - 1], self.skips)
        levels = self._levels(summary)
        grid = self.trace.board_at(self.step).rows()
        node = deciding(self.trace, levels[-1])
        cell = self.trace.move(node).variable if node else levels[-1].cell
        plain = Explanation(summary.action, summary.sentence, cell)
        if cell is None:
            return self._with_no_cell(summary) or plain, levels
        return about_cell(summary, grid, cell) or plain, levels

    def _levels(self, summary: EventSummary) -> list[StackEntry]:
        """Calls that were under way at the step keep their nodes. Newer ones have none."""
        older, levels = levels_at(self.trace, self.step), []
        for depth, (call, line) in enumerate(summary.stack):
            site = self.run.event(call.began).site._replace(line=line)
            is_old = call.began < self.recorded.start and depth < len(older)
            if is_old and older[depth].site.code is site.code:
                levels.append(older[depth]._replace(site=site))
            elif depth == len(summary.stack) - 1:
                levels.append(StackEntry(site, cell=self._picked(summary.values.get("cell"))))
            else:
                waiting = values_at(self.run, summary.stack[depth + 1][0].began - 1)
                levels.append(StackEntry(site, cell=self._picked(waiting.get("cell"))))
        return levels

    def _picked(self, value: object) -> Cell | None:
        """A variable called `cell` is taken at its word if it names an empty cell."""
        board = self.trace.board_at(self.step)
        is_cell = isinstance(value, tuple) and value in cells(board.size)
        return next((cell for cell in board.empty_cells() if is_cell and cell == value), None)

    def _with_no_cell(self, summary: EventSummary) -> Explanation | None:
        call = summary.stack[-1][0]
        if summary.action == Action.BEGIN:
            words = f"A new call of {call.name} begins, with variables of its own."
            return Explanation(Action.BEGIN, words)
        is_new = call.began >= self.recorded.start and call.function.recursive
        if summary.action == Action.RETURN and is_new and self.trace.is_solution(self.step):
            return Explanation(
                "Solved", f"No cell is empty. This call returns {brief(summary.result)}."
            )
        return None


def about_cell(summary: EventSummary, grid: Grid, cell: Cell) -> Explanation | None:
    """A better sentence for a line of the call that looks after this cell."""
    name, digit, result = cell_name(cell), grid[cell[0]][cell[1]], brief(summary.result)
    if summary.action == Action.CALL and summary.other:
        words = f"The call for {name} calls {summary.other.name}, and waits on this line."
        return Explanation(Action.CALL, words, cell)
    if summary.action == Action.BACK:
        words = f"{result} comes back to the call for {name}, which was waiting on this line."
        return Explanation(Action.BACK, f"{words} It carries on.", cell)
    if summary.action == Action.RETURN and digit:
        words = f"The call for {name} returns {result}, with no undo: its {SYMBOLS[digit]} stays."
        return Explanation(Action.RETURN, words, cell)
    if summary.action == Action.RETURN:
        words = f"This one call, for {name}, returns {result}."
        return Explanation(Action.RETURN, words, cell, stuck=[] if summary.result else [cell])
    if summary.action == Action.LOOP and not summary.taken and is_digit_loop(summary):
        return Explanation(Action.LOOP, f"The loop for {name} has run out of digits.", cell)
    if (
        summary.action == Action.LINE
        and "cell" in summary.changed
        and summary.values["cell"] == cell
    ):
        words = f"This call finds {name} empty, and looks after it. Counted from 0, that is {cell}."
        return Explanation(Action.LINE, words, cell)
    return testing(summary, grid, cell)


def is_digit_loop(summary: EventSummary) -> bool:
    return summary.statement is not None and loop_names(summary.statement.node) == ["digit"]


def testing(summary: EventSummary, grid: Grid, cell: Cell) -> Explanation | None:
    """An `if` that opens a loop over `digit`, provided that it came out as the rules say."""
    statement, digit = summary.statement, summary.values.get("digit")
    if statement is None or not isinstance(statement.node, ast.If) or statement.elders:
        return None
    is_digit = type(digit) is int and 1 <= digit <= len(grid)
    if digit is None or not is_digit or loop_names(statement.parent) != ["digit"]:
        return None
    asked, block = f"Can {cell_name(cell)} take {SYMBOLS[digit]}?", blocker(grid, cell, digit)
    if block is None and summary.taken:
        return Explanation(
            Action.TEST, f"{asked} Yes: it is not in the row, the column or the box.", cell
        )
    if block is not None and summary.taken is False:
        words = f"{asked} No: its {block[0].kind} has one, at {cell_name(block[1])}."
        return Explanation(Action.TEST, words, cell, ringed=[block[1]])
    return None
