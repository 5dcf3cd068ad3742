"""Exercises on the dictionary of candidates of a 4x4 board."""

from ..board import Board
from ..generator import generate
from ..puzzles import PUZZLES
from ..reading import parse
from ..rules import Cell, peers
from ..solvers.forward_checking import Marks, pencil_marks
from .definition import BoardExercise, Inputs, exercise
from .samples import small_grids


def positions() -> list[Marks]:
    """Every cell in them has a candidate, and they are in reading order."""
    boards = [parse("12.. 34.. 2143 4321"), PUZZLES["tiny"]]
    boards += [generate(4, seed) for seed in range(6)]
    boards += [parse("1... ..2. .... ...."), parse(".... .... .... ..34"), Board(bytes(16))]
    return [pencil_marks(board.rows()) for board in boards]


def losers(marks: Marks, cell: Cell, digit: int) -> list[Cell]:
    """The peers that would lose a mark if the digit went in the cell."""
    return [peer for peer in peers(cell, 4) if digit in marks.get(peer, ())]


def survives(marks: Marks, cell: Cell, digit: int) -> bool:
    return all(len(marks[peer]) > 1 for peer in losers(marks, cell, digit))


def marks_after(marks: Marks, cell: Cell, digit: int) -> Marks:
    after = {other: marks[other] for other in marks if other != cell}
    for peer in losers(marks, cell, digit):
        after[peer] = marks[peer] - {digit}
    return after


@exercise("restore", survives, kind=BoardExercise, read_only=True)
@exercise("marks_after", marks_after, kind=BoardExercise, read_only=True)
def marked_moves() -> Inputs:
    for marks in positions():
        yield from ((marks, cell, digit) for cell in marks for digit in sorted(marks[cell]))


def forced_cells(marks: Marks) -> dict[Cell, int]:
    return {cell: digit for cell in marks for digit in range(1, 5) if marks[cell] == {digit}}


@exercise("forced_cells", forced_cells, kind=BoardExercise, read_only=True)
def open_positions() -> Inputs:
    """Some have a cell with no candidate."""
    return [(marks,) for marks in sorted(map(pencil_marks, small_grids()), key=len) if marks]
