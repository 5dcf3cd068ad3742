"""Predict for a Sudoku: which digit goes where, and why a prediction is wrong."""

import re
from unicodedata import normalize

from ...hooks import CellOrder
from ...rules import SYMBOLS, Cell, cell_name, units_of
from ...solvers.forward_checking import Marks
from ...trace import Trace
from ..predict import Quiz
from ..search import TraceSearch
from ..wording import blocker
from .explain import about_options, is_known, marks_at, places

Placement = tuple[Cell, int]


class BoardQuiz(Quiz):
    search: TraceSearch

    def question(self, step: int) -> tuple[str, list[str]]:
        digits = SYMBOLS[1 : self.search.source.board_at(0).size + 1]
        return "What is next? Click a cell, then its digit.", [*digits, "Undo"]

    def objection(self, step: int, prediction: str) -> str:
        trace = self.search.source
        return objection(trace, step, read_answer(prediction, trace.board_at(0).size))


def read_answer(answer: str, size: int) -> Placement | None:
    """Read "r1c2 3" as a cell and a digit, and "undo" as None."""
    answer = normalize("NFKC", answer).lower()
    if re.search(r"\bu(ndo)?\b", answer):  # a cell may have been clicked first
        return None
    if found := re.fullmatch(r"\W*r?(\d\d?)[c\W]+(\d\d?)\W+(\d\d?|[a-g])\W*", answer):
        row, col, digit = (
            int(n) if n.isdigit() else SYMBOLS.find(n.upper()) for n in found.groups()
        )
        if all(1 <= number <= size for number in (row, col, digit)):
            return (row - 1, col - 1), digit
    span = f"1 to {size}" if size <= 9 else f"1 to 9 or A to {SYMBOLS[size]}"
    raise ValueError(f"Type a cell and a digit from {span}, such as r1c2 3, or the word undo.")


def objection(trace: Trace, step: int, answer: Placement | None) -> str:
    """Why the answer is not what follows this step, or "" if it is."""
    _, cell, digit, _, _ = trace.move(step + 1)
    actual = (cell, digit) if trace.is_node(step + 1) else None
    if answer == actual:
        return ""
    marks = marks_at(trace, step)
    if answer is None:
        if digit in marks.get(cell, ()):
            return f"There is no need to undo yet: {cell_name(cell)} can take {SYMBOLS[digit]}."
        return f"The function goes on, and writes {SYMBOLS[digit]} at {cell_name(cell)}."
    if reason := why_impossible(trace, step, answer, marks):
        return reason
    if actual is not None:
        return why_another(trace, step, answer, marks)
    if is_known(trace):
        return "That digit is legal, but this branch is finished, so the search has to undo."
    return f"That digit is legal, but the function erases {cell_name(cell)} next."


def why_impossible(trace: Trace, step: int, answer: Placement, marks: Marks) -> str:
    cell, digit = answer
    name, symbol = cell_name(cell), SYMBOLS[digit]
    if cell not in marks:
        return f"{name} holds a digit, and only an empty cell can be given one."
    if block := blocker(trace.board_at(step).rows(), cell, digit):
        return (
            f"{name} cannot take {symbol}: its {block[0].kind} has one, at {cell_name(block[1])}."
        )
    if digit not in marks[cell]:
        return f"The solver has already ruled out {symbol} at {name}."
    if answer in [trace.move(node)[1:3] for node in trace.tried(step)]:
        return f"This call has already tried {symbol} at {name}."
    return ""


def why_another(trace: Trace, step: int, answer: Placement, marks: Marks) -> str:
    """The answer is legal, but the solver places something else."""
    _, cell, digit, _, _ = trace.move(step + 1)
    name, symbol = cell_name(cell), SYMBOLS[digit]
    if not is_known(trace):
        return f"That move is legal, but this solver places {symbol} at {name} first."
    if reason := about_options(trace, step + 1):
        if trace.is_guess(step + 1):
            return f"The solver guesses where a digit goes. {reason[0]}"
        if is_single(marks, answer, trace.board_at(step).size):
            return f"That move is forced too, but the solver comes to another first. {reason[0]}"
        return f"A forced move comes before any guess. {reason[0]}"
    if answer[0] == cell:
        return f"Right cell, but {symbol} comes before {SYMBOLS[answer[1]]} in its order."
    if trace.tried(step):
        return f"The call for {name} has another option, and tries that first."
    return why_this_cell(trace, cell, answer[0], marks)


def is_single(marks: Marks, move: Placement, size: int) -> bool:
    cell, digit = move
    is_hidden = any(places(marks, unit, digit) == [cell] for unit in units_of(cell, size))
    return is_hidden or marks[cell] == {digit}


def why_this_cell(trace: Trace, cell: Cell, other: Cell, marks: Marks) -> str:
    name, said = cell_name(cell), cell_name(other)
    if trace.traits.order is CellOrder.FIRST_EMPTY:
        return f"{trace.name} takes the first empty cell in reading order, which is {name}."
    if trace.traits.order is CellOrder.OTHER:
        return f"That move is legal, but this solver turns to {name} first."
    if len(marks[other]) > len(marks[cell]):
        return f"{said} has {len(marks[other])} candidates, and {name} only {len(marks[cell])}."
    return f"{said} and {name} tie, and {name} comes first in reading order."
