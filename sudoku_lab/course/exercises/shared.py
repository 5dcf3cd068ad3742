"""What the exercises on several subjects are built from."""

from ...reading import parse
from ...rules import Grid, candidates, empty_cells

# 4x4 boards, the fullest first. Some have no solution, some have one and some have several.
OPEN_BOARDS = [
    ".2.4 .4.2 2143 4321",
    ".234 3412 2143 4321",
    "1234 3412 2143 4321",
    "1234 3412 .... ....",
    "2..4 .1.. ..2. 4.3.",
    "2... .1.. ..2. 4.3.",
    "12.. 34.. .... ....",
    "1... .... ..2. ....",
]


def grid_of(text: str) -> Grid:
    return parse(text).rows()


def one_move_on(text: str) -> list[Grid]:
    """Each board that one legal move leads to."""
    board = parse(text)
    grid = board.rows()
    moves = [(cell, digit) for cell in empty_cells(grid) for digit in candidates(grid, cell)]
    return [board.with_digit(cell, digit).rows() for cell, digit in moves]
