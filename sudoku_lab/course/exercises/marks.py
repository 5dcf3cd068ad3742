"""Exercises on the dictionary of candidates of a 4x4 board."""

from collections import Counter

from ...board import Board
from ...generator import generate
from ...puzzles import PUZZLES
from ...reading import parse
from ...rules import Cell, peers, units
from ...solvers import forward_checking
from ...solvers.forward_checking import Marks, pencil_marks
from .recipe import BoardRecipe, Inputs
from .shared import OPEN_BOARDS, grid_of, one_move_on


def positions() -> list[Marks]:
    """Every cell in them has a candidate, and they are in reading order."""
    boards = [parse("12.. 34.. 2143 4321"), PUZZLES["tiny"]]
    boards += [generate(4, seed) for seed in range(6)]
    boards += [parse("1... ..2. .... ...."), parse(".... .... .... ..34"), Board(bytes(16))]
    return [pencil_marks(board.rows()) for board in boards]


def marked_cells() -> Inputs:
    return [(marks, cell) for marks in positions() for cell in marks]


def marked_moves() -> Inputs:
    return [(marks, cell, digit) for marks, cell in marked_cells() for digit in sorted(marks[cell])]


def marked_units() -> Inputs:
    return [(marks, list(unit.cells)) for marks in positions() for unit in units(4)]


def losers(marks: Marks, cell: Cell, digit: int) -> list[Cell]:
    """The peers that would lose a mark if the digit went in the cell."""
    return [peer for peer in peers(cell, 4) if digit in marks.get(peer, ())]


def prune(marks: Marks, cell: Cell, digit: int) -> list[Cell]:
    return forward_checking.prune(marks, cell, digit, 4)


def survives(marks: Marks, cell: Cell, digit: int) -> bool:
    return all(len(marks[peer]) > 1 for peer in losers(marks, cell, digit))


def hidden_singles(marks: Marks, unit: list[Cell]) -> list[int]:
    places = Counter(digit for cell in unit for digit in marks.get(cell, ()))
    return sorted(digit for digit in places if places[digit] == 1)


def marks_after(marks: Marks, cell: Cell, digit: int) -> Marks:
    after = {other: marks[other] for other in marks if other != cell}
    for peer in losers(marks, cell, digit):
        after[peer] = marks[peer] - {digit}
    return after


def least_constraining(marks: Marks, cell: Cell) -> list[int]:
    return sorted(marks[cell], key=lambda digit: (len(losers(marks, cell, digit)), digit))


def forced_cells(marks: Marks) -> dict[Cell, int]:
    return {cell: digit for cell in marks for digit in range(1, 5) if marks[cell] == {digit}}


def open_positions() -> Inputs:
    """Some have a cell with no candidate."""
    grids = [*map(grid_of, OPEN_BOARDS), *one_move_on("2... .1.. ..2. 4.3.")]
    return [(marks,) for marks in sorted(map(pencil_marks, grids), key=len) if marks]


RECIPES = {
    "forced_cells": BoardRecipe(forced_cells, open_positions),
    "prune": BoardRecipe(prune, marked_moves),
    "restore": BoardRecipe(survives, marked_moves),
    "hidden_singles": BoardRecipe(hidden_singles, marked_units),
    "marks_after": BoardRecipe(marks_after, marked_moves),
    "least_constraining": BoardRecipe(least_constraining, marked_cells),
}
