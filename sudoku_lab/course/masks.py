"""Exercises on masks, which hold a set of digits as the bits of one number."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from ..board import Board
from ..marking.boards import BOX_TRAP, NO_SINGLES, ROW_TRAP, SOLVED, reversed_digits, without
from ..puzzles import PUZZLES
from ..rules import EMPTY, Cell, Grid, units
from ..running import solve
from .definition import Arguments, BoardExercise, Inputs, each, exercise
from .grids import grids_with_clues
from .samples import holding

CLASSIC = PUZZLES["classic"]  # MRV takes 51 nodes, and reading order 4,208
MOST_LINES = 20_000  # there, bit_count takes 3,000 to 12,000, and counting digit by digit 39,000
BOARDS = [without([(1, 6)]), without([(0, 2), (5, 2), (5, 8)]), SOLVED]  # none has two solutions
BOARDS += [ROW_TRAP, BOX_TRAP, *NO_SINGLES, *map(reversed_digits, NO_SINGLES)]
BOARDS += [PUZZLES["unsolvable"]]


def mask_of(digits: Iterable[int]) -> int:
    return sum(1 << (digit - 1) for digit in digits if digit != EMPTY)


def digits_in(mask: int) -> list[int]:
    lowest_bit_first = reversed(f"{mask:b}")
    return [digit for digit, bit in enumerate(lowest_bit_first, start=1) if bit == "1"]


@exercise("digits_in", digits_in)
def every_mask() -> Inputs:
    return [(mask,) for mask in range(512)]


def exactly_once(masks: list[int]) -> int:
    places = Counter(digit for mask in masks for digit in digits_in(mask))
    return mask_of(digit for digit in places if places[digit] == 1)


@exercise("exactly_once", exactly_once)
def lists_of_masks() -> Inputs:
    """A digit may be in none of the masks, or in one, two, three or four."""
    for length in 1, 2, 3:
        for masks in product((1, 3, 6, 320), repeat=length):
            yield (list(masks),)
    yield from each([0], [511], [0, 4, 0], [511, 510], [5, 9, 17, 33])
    yield ([1, 2, 4, 8, 16, 32, 64, 128, 256],)
    yield ([3, 6, 12, 24, 48, 96, 192, 384, 256],)


def unit_masks(grid: Grid) -> tuple[list[int], ...]:
    masks: dict[str, list[int]] = {"row": [], "column": [], "box": []}
    for unit in units(9):
        masks[unit.kind].append(mask_of(grid[row][col] for row, col in unit.cells))
    return tuple(masks.values())


@exercise("unit_masks", unit_masks, kind=BoardExercise, read_only=True)
def grids_to_mask() -> Inputs:
    one_clue = holding({(1, 6): 3})  # its row, column and box have three different numbers
    return [(one_clue,), *grids_with_clues()]


def as_masks(board: Board) -> Arguments:
    return list(board.empty_cells()), *unit_masks(board.rows())


def missing_digits(*masks: object) -> dict[Cell, int] | None:
    """Masks do not say where the clues are, so the board that they came from is solved."""
    board = next(board for board in [*BOARDS, CLASSIC] if as_masks(board) == masks)
    if solution := solve(board):
        return {(row, col): solution.rows()[row][col] for row, col in board.empty_cells()}
    return None


@exercise("solve_with_masks", missing_digits, within=[(as_masks(CLASSIC), 100)], lines=MOST_LINES)
def boards_as_masks() -> Inputs:
    return map(as_masks, BOARDS)
