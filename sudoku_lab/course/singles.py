"""Exercises on propagation: singles, and needs that can no longer be met."""

from itertools import product

from ..generator import generate
from ..marking.boards import without
from ..rules import Cell, Grid, candidates, cells, digits, empty_cells, units
from .definition import BoardExercise, Inputs, each, exercise
from .samples import OPEN_BOARDS, dead_end, grid_of, one_move_on

# Each has a solution. Singles finish some of them, and stop part of the way through others.
SOLVABLE_BOARDS = [
    ".234 3412 2143 4321",
    "..34 3412 2143 4321",
    "1234 3412 2143 4321",
    ".2.4 .4.2 2143 4321",
    "...4 .4.2 2143 4321",
    "2... .1.. ..2. 4.3.",
    "1... ..2. .3.. ....",
    ".... ..1. .1.. ....",
    ".4..52 .5.... 1..... ..3... ..6... ...1..",  # hidden singles alone miss a digit here
    ".3..5. ...2.. ..614. ...... 4...6. 1.....",
    "..2..4 ...3.. .46... ..1.6. ..45.. 5....1",
]

# Each dead end shows in only one kind of place.
DEAD_ENDS = [
    ".1.. 2... .2.. 3..4",  # a cell
    ".... 2..3 .4.. .24.",  # a row
    "13.. 42.3 ...2 21..",  # a column
    "...... ...... 42...5 65.... ...... ..1...",  # a box
]


def open_needs(grid: Grid) -> list[list[tuple[Cell, int]]]:
    """For each need that is not yet met, the moves that would meet it."""
    options = {cell: candidates(grid, cell) for cell in empty_cells(grid)}
    needs = [[(cell, digit) for digit in options[cell]] for cell in options]
    for unit, digit in product(units(len(grid)), digits(grid)):
        if all(grid[row][col] != digit for row, col in unit.cells):
            needs.append([(cell, digit) for cell in unit.cells if digit in options.get(cell, [])])
    return needs


def after_singles(grid: Grid) -> Grid:
    """On a board with a solution, the order in which singles are filled makes no difference."""
    while forced := [moves[0] for moves in open_needs(grid) if len(moves) == 1]:
        for (row, col), digit in forced:
            grid[row][col] = digit
    return grid


@exercise("propagate", after_singles, kind=BoardExercise)
def solvable_grids() -> Inputs:
    grids = [*map(grid_of, SOLVABLE_BOARDS), *(generate(4, seed).rows() for seed in range(8))]
    grids += [grid_of("." * 16), without(cells(9)[::7]).rows()]
    return each(*sorted(grids, key=len))


def is_dead_end(grid: Grid) -> bool:
    return [] in open_needs(grid)


@exercise("is_dead_end", is_dead_end, kind=BoardExercise)
def grids_after_guesses() -> Inputs:
    grids = [*map(grid_of, OPEN_BOARDS + DEAD_ENDS), *one_move_on("1... ..2. .3.. ....")]
    return each(*grids, without(cells(9)[::7]).rows(), dead_end())
