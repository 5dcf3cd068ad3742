"""Exercises on how many solutions a puzzle has."""

from functools import cache
from itertools import permutations, product
from random import Random

from ..board import Board
from ..marking.boards import NO_SINGLES, SOLVED, spoiled, without
from ..puzzles import PUZZLES
from ..reading import parse
from ..rules import EMPTY, Cell, Grid, cells
from ..running import solutions, solve
from .definition import BoardExercise, Inputs, each, exercise
from .samples import OPEN_BOARDS, grid_of, small_grids

TWO_WAYS = [(3, 5), (3, 8), (4, 5), (4, 8)]  # two digits can change places in these cells of SOLVED
LARGER = each(PUZZLES["classic"], PUZZLES["unsolvable"], PUZZLES["many"])


def without_digits(*digits: int) -> Board:
    return Board(bytes(EMPTY if digit in digits else digit for digit in SOLVED.digits))


def is_proper(board: Board) -> bool:
    return len(solutions(board, limit=2)) == 1


@exercise("is_proper", is_proper, kind=BoardExercise, larger=LARGER)
def boards_to_count() -> Inputs:
    """Boards with no solution, one, two and several, and few enough holes for any search."""
    chance = Random(0)
    boards = [SOLVED, without([(8, 8)]), without(TWO_WAYS), spoiled(4, chance), spoiled(10, chance)]
    boards += map(parse, OPEN_BOARDS)
    return each(*boards, *NO_SINGLES, without_digits(1, 3), without_digits(1, 2, 3))


def suspects(board: Board) -> list[Cell]:
    empty = board.empty_cells()
    clues = [cell for cell in cells(board.size) if cell not in empty]
    return [cell for cell in clues if solve(board.with_digit(cell, EMPTY))]


@exercise("suspects", suspects, kind=BoardExercise, larger=each(PUZZLES["unsolvable"]))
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
    yield from ((parse(grid),) for grid in small_grids() if not completions(grid))
    yield from each(spoiled(6, Random(0)), spoiled(4, Random(1)))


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


@exercise("all_solutions", completions, kind=BoardExercise, any_order=True)
def open_grids() -> Inputs:
    return each(*small_grids())


def count_up_to(grid: Grid, limit: int) -> int:
    return min(limit, len(completions(grid)))


@exercise("count_up_to", count_up_to, kind=BoardExercise)
def open_grids_and_limits() -> Inputs:
    return product(map(grid_of, OPEN_BOARDS), (1, 2, 3, 5, 50))
