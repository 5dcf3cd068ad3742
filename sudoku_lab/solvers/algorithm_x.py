"""Sudoku as exact cover: an option is a digit in a cell, and it covers four items."""

from ..hooks import Hooks, Options, Traits
from ..rules import Cell, Grid, candidates, cells, digits, empty_cells, units_of
from .exact_cover import exact_cover

Item = tuple[str, int, int]
Option = tuple[Cell, int]


def needs_met(cell: Cell, digit: int, size: int = 9) -> list[Item]:
    """An option's items: it fills its cell, and gives its digit to a row, a column and a box."""
    in_units = [(unit.kind, unit.number, digit) for unit in units_of(cell, size)]
    return [("a cell", *cell), *in_units]  # this name sorts first, so cells win ties


def matrix(grid: Grid) -> tuple[dict[Option, list[Item]], set[Item]]:
    """The legal options with the items that each covers, and the items that no clue covers."""
    size = len(grid)
    options = [(cell, digit) for cell in empty_cells(grid) for digit in candidates(grid, cell)]
    items = {item for c in cells(size) for d in digits(grid) for item in needs_met(c, d, size)}
    for row, col in set(cells(size)) - set(empty_cells(grid)):
        items -= set(needs_met((row, col), grid[row][col], size))
    return {option: needs_met(*option, size) for option in options}, items


class InSudokuTerms(Hooks):
    """Retell a search over items and options as one over cells and digits."""

    def __init__(self, grid: Grid, hooks: Hooks) -> None:
        self.grid, self.hooks = grid, hooks
        self.path: list[Cell] = []

    def choose(self, item: Item, option: Option, choices: Options) -> None:
        self.path.append(option[0])
        self.hooks.choose(*option, tuple(choice for _, choice in choices))

    def undo(self, item: Item) -> None:
        self.hooks.undo(self.path.pop())

    def solved(self, chosen: list[Option]) -> bool:
        for (row, col), digit in chosen:
            self.grid[row][col] = digit
        return self.hooks.solved(self.grid)


def start(grid: Grid, hooks: Hooks) -> bool:
    hooks.introduce(Traits(uses_marks=True, propagates=True))
    return exact_cover(*matrix(grid), InSudokuTerms(grid, hooks))
