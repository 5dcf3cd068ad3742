"""Exercises on how many solutions a puzzle has."""

from functools import cache
from itertools import permutations, product
from random import Random

from ...board import Board
from ...marking.boards import NO_SINGLES, SOLVED, spoiled, without
from ...puzzles import PUZZLES
from ...reading import parse
from ...rules import EMPTY, Cell, Grid, cells
from ...running import as_board, solutions, solve
from .recipe import BoardRecipe, Inputs
from .shared import OPEN_BOARDS, grid_of

TWO_WAYS = [(3, 5), (3, 8), (4, 5), (4, 8)]  # two digits can change places in these cells of SOLVED
LARGER = "classic", "unsolvable", "many"


def small_boards() -> list[Board]:
    """9x9 boards with no solution, one, two and several, and few enough holes for any search."""
    chance = Random(0)
    boards = [SOLVED, without([(8, 8)]), without(TWO_WAYS), spoiled(4, chance), spoiled(10, chance)]
    return [*boards, *NO_SINGLES, without_digits(1, 3), without_digits(1, 2, 3)]


def without_digits(*digits: int) -> Board:
    return Board(bytes(EMPTY if digit in digits else digit for digit in SOLVED.digits))


def count_solutions(grid: Grid, limit: int) -> int:
    return len(solutions(as_board(grid), limit=limit))


def grids_and_limits() -> Inputs:
    return [(board.rows(), limit) for board in small_boards() for limit in (1, 2, 3, 4, 5, 50)]


def larger_grids_and_limits() -> Inputs:
    return [(PUZZLES[name].rows(), limit) for name in LARGER for limit in (2, 50)]


def is_proper(board: Board) -> bool:
    return len(solutions(board, limit=2)) == 1


def boards_to_count() -> Inputs:
    return [(board,) for board in small_boards()]


def larger_boards_to_count() -> Inputs:
    return [(PUZZLES[name],) for name in LARGER]


def suspects(board: Board) -> list[Cell]:
    empty = board.empty_cells()
    clues = [cell for cell in cells(board.size) if cell not in empty]
    return [cell for cell in clues if solve(board.with_digit(cell, EMPTY))]


def mistyped_boards() -> Inputs:
    """Nothing clashes, and there is no solution. Some have several suspects, in every corner."""
    for line in [
        "2..4 .1.. ..2. 4.3.",
        "12.. ..3. .... ...4",
        "4... .... .3.. ..21",
        "...1 .... .... 234.",
        "12345. ...... ...... ...... ...... .....6",
    ]:
        yield (parse(line),)
    yield (spoiled(6, Random(0)),)


def larger_mistyped_boards() -> Inputs:
    return [(PUZZLES["unsolvable"],)]


@cache
def full_grids() -> list[Grid]:
    """Every solved 4x4 board, found by testing each way to stack four rows."""
    rows = [list(row) for row in permutations([1, 2, 3, 4])]
    halves = [[a, b] for a, b in product(rows, rows) if len({*a[:2], *b[:2]}) == 4]
    grids = [top + bottom for top, bottom in product(halves, halves)]
    return [grid for grid in grids if all(len(set(col)) == 4 for col in zip(*grid, strict=True))]


def completions(grid: Grid) -> list[Grid]:
    clues = [(row, col) for row, col in cells(4) if grid[row][col]]
    return [full for full in full_grids() if all(full[r][c] == grid[r][c] for r, c in clues)]


def open_grids() -> Inputs:
    return [(grid_of(text),) for text in OPEN_BOARDS]


def count_up_to(grid: Grid, limit: int) -> int:
    return min(limit, len(completions(grid)))


def open_grids_and_limits() -> Inputs:
    return product(map(grid_of, OPEN_BOARDS), (1, 2, 3, 5, 50))


RECIPES = {
    "all_solutions": BoardRecipe(completions, open_grids, may_scribble=True, any_order=True),
    "count_up_to": BoardRecipe(count_up_to, open_grids_and_limits, may_scribble=True),
    "count_solutions": BoardRecipe(
        count_solutions, grids_and_limits, larger_grids_and_limits, may_scribble=True
    ),
    "is_proper": BoardRecipe(is_proper, boards_to_count, larger_boards_to_count),
    "suspects": BoardRecipe(suspects, mistyped_boards, larger_mistyped_boards),
}
