"""Exercises on masks, which hold a set of digits as the bits of one number."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from ...puzzles import PUZZLES
from ...rules import EMPTY, Grid, units
from ..practice import each
from .grids import holding
from .recipe import BoardRecipe, Inputs, Recipe


def mask_of(digits: Iterable[int]) -> int:
    return sum(1 << (digit - 1) for digit in digits if digit != EMPTY)


def digits_in(mask: int) -> list[int]:
    lowest_bit_first = reversed(f"{mask:b}")
    return [digit for digit, bit in enumerate(lowest_bit_first, start=1) if bit == "1"]


def every_mask() -> Inputs:
    return [(mask,) for mask in range(512)]


def exactly_once(masks: list[int]) -> int:
    places = Counter(digit for mask in masks for digit in digits_in(mask))
    return mask_of(digit for digit in places if places[digit] == 1)


def lists_of_masks() -> Inputs:
    """A digit may be in none of the masks, or in one, two, three or four."""
    for length in 1, 2, 3:
        for masks in product((1, 3, 6, 320), repeat=length):
            yield (list(masks),)
    yield ([5, 9, 17, 33],)
    yield ([1, 2, 4, 8, 16, 32, 64, 128, 256],)
    yield ([3, 6, 12, 24, 48, 96, 192, 384, 256],)


def unit_masks(grid: Grid) -> tuple[list[int], ...]:
    masks: dict[str, list[int]] = {"row": [], "column": [], "box": []}
    for unit in units(9):
        masks[unit.kind].append(mask_of(grid[row][col] for row, col in unit.cells))
    return tuple(masks.values())


def grids_to_mask() -> Inputs:
    one_clue = holding({(1, 6): 3})  # its row, column and box have three different numbers
    return each(one_clue, PUZZLES["classic"].rows(), PUZZLES["inkala"].rows())


RECIPES = {
    "digits_in": Recipe(digits_in, every_mask),
    "exactly_once": Recipe(exactly_once, lists_of_masks, may_scribble=True),
    "unit_masks": BoardRecipe(unit_masks, grids_to_mask),
}
