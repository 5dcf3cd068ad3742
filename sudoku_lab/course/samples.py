"""What the exercises on several subjects are built from."""

from collections.abc import Iterable
from itertools import combinations
from typing import TypeVar

from ..puzzles import PUZZLES
from ..reading import parse
from ..rules import EMPTY, Cell, Grid, candidates, empty_cells

Item = TypeVar("Item")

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


def every_subset(items: Iterable[Item]) -> list[list[Item]]:
    """The smallest first. Equal items count as different ones."""
    items = list(items)
    return [list(subset) for size in range(len(items) + 1) for subset in combinations(items, size)]


def grid_of(text: str) -> Grid:
    return parse(text).rows()


def one_move_on(text: str) -> list[Grid]:
    """Each board that one legal move leads to."""
    board = parse(text)
    grid = board.rows()
    moves = [(cell, digit) for cell in empty_cells(grid) for digit in candidates(grid, cell)]
    return [board.with_digit(cell, digit).rows() for cell, digit in moves]


def small_grids() -> list[Grid]:
    return [*map(grid_of, OPEN_BOARDS), *one_move_on("2... .1.. ..2. 4.3.")]


def holding(clues: dict[Cell, int]) -> Grid:
    """A 9x9 grid that is empty but for these clues."""
    return [[clues.get((row, col), EMPTY) for col in range(9)] for row in range(9)]


def dead_end() -> Grid:
    """The classic puzzle after five legal digits, which leave r1c9 with no candidate."""
    return [[5, 3, 1, 2, 7, 4, 8, 9, EMPTY], *PUZZLES["classic"].rows()[1:]]
