"""The rules of Sudoku on a plain list of lists: units, peers, candidates and clashes."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

Cell = tuple[int, int]  # (row, col), counted from 0
Grid = list[list[int]]

EMPTY = 0
SYMBOLS = ".123456789ABCDEFG"  # SYMBOLS[digit] is how a digit is written
BOX_SHAPES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}  # size -> (height, width)


class Unit(NamedTuple):
    """A row, column or box: cells that must hold each digit once."""

    kind: str
    number: int
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.number + 1}"


class Clash(NamedTuple):
    """The same digit twice in one unit."""

    digit: int
    unit: Unit
    cells: tuple[Cell, Cell]

    def __str__(self) -> str:
        first, second = map(cell_name, self.cells)
        return f"two {SYMBOLS[self.digit]}s in {self.unit} ({first} and {second})"


def cell_name(cell: Cell) -> str:
    """Name a cell as people read it: (0, 0) is r1c1."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def digits(grid: Grid) -> range:
    """The digits that this grid is filled with, in ascending order."""
    return range(1, len(grid) + 1)


def box_index(row: int, col: int, size: int = 9) -> int:
    """Which box a cell is in. Boxes count from 0, in reading order."""
    height, width = BOX_SHAPES[size]
    boxes_across = size // width
    return (row // height) * boxes_across + col // width


@cache
def cells(size: int) -> tuple[Cell, ...]:
    """Every cell, in reading order."""
    return tuple((row, col) for row in range(size) for col in range(size))


def empty_cells(grid: Grid) -> list[Cell]:
    """The cells still to fill, in reading order."""
    return [(row, col) for row, col in cells(len(grid)) if grid[row][col] == EMPTY]


@cache
def units(size: int) -> tuple[Unit, ...]:
    """Every row, then every column, then every box."""
    numbers = {cell: (*cell, box_index(*cell, size)) for cell in cells(size)}
    return tuple(
        Unit(kind, number, tuple(cell for cell in numbers if numbers[cell][which] == number))
        for which, kind in enumerate(("row", "column", "box"))
        for number in range(size)
    )


@cache
def units_of(cell: Cell, size: int = 9) -> tuple[Unit, ...]:
    """A cell's row, column and box."""
    return tuple(unit for unit in units(size) if cell in unit.cells)


@cache
def peers(cell: Cell, size: int = 9) -> tuple[Cell, ...]:
    """The other cells in a cell's row, column and box, in reading order."""
    return tuple(sorted({peer for unit in units_of(cell, size) for peer in unit.cells} - {cell}))


def candidates(grid: Grid, cell: Cell) -> list[int]:
    """The digits that none of the cell's peers holds."""
    taken = {grid[row][col] for row, col in peers(cell, len(grid))}
    return [digit for digit in digits(grid) if digit not in taken]


def clashes(grid: Grid) -> list[Clash]:
    """Every pair of equal digits that share a unit."""
    return [
        Clash(grid[r1][c1], unit, ((r1, c1), (r2, c2)))
        for unit in units(len(grid))
        for (r1, c1), (r2, c2) in combinations(unit.cells, 2)
        if grid[r1][c1] == grid[r2][c2] != EMPTY
    ]
