"""Board: a puzzle or a position that cannot be changed, and that displays as a picture."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from math import isqrt
from operator import getitem
from typing import cast

from . import rules
from .drawing.pictures import board_svg
from .drawing.svg import Picture
from .rules import EMPTY, SYMBOLS, Cell, Clash, Grid


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """Make one with `parse` or `load`. Two boards are equal when their digits are."""

    digits: bytes  # in reading order, 0 for empty
    clues: bytes | None = field(default=None, compare=False)  # None: every digit is a clue

    @property
    def size(self) -> int:
        return isqrt(len(self.digits))

    def line(self) -> str:
        """The board on one line, with . for empty and A to G for 10 to 16."""
        return "".join([SYMBOLS[digit] for digit in self.digits])

    def rows(self) -> Grid:
        """A fresh list of lists, with 0 for empty."""
        return cast(Grid, memoryview(self.digits).cast("B", (self.size,) * 2).tolist())

    def with_digit(self, cell: Cell, digit: int) -> "Board":
        """A new board with one cell written. The digit 0 empties it."""
        if cell not in rules.cells(self.size) or not 0 <= digit <= self.size:
            raise ValueError(f"A board of size {self.size} cannot hold {digit} at {cell}")
        digits = bytearray(self.digits)
        digits[cell[0] * self.size + cell[1]] = digit
        return Board(bytes(digits), self.clues or self.digits)

    def filled_from(self, grid: Grid) -> "Board":
        """The board that `grid` holds, remembering which of its digits are this one's clues."""
        return Board(b"".join(map(bytes, grid)), self.digits)

    def empty_cells(self) -> list[Cell]:
        return rules.empty_cells(self.rows())

    def candidates(self, cell: Cell) -> list[int]:
        return rules.candidates(self.rows(), self._checked(cell))

    def clashes(self) -> list[Clash]:
        # A clash adds some bit twice, and the carry leaves fewer bits set than were added.
        total: int = sum(filter(None, map(getitem, _unit_bits(self.size), self.digits)))
        filled = len(self.digits) - self.digits.count(EMPTY)
        return [] if total.bit_count() == 3 * filled else rules.clashes(self.rows())

    def validate(self) -> None:
        """Raise a ValueError that names the first clash, if there is one."""
        if found := self.clashes():
            raise ValueError(f"The puzzle has {found[0]}, so it has no solution")

    def show(
        self, marks: bool = False, cell: Cell | None = None, shade: Iterable[Cell] = ()
    ) -> Picture:
        """A picture, with pencil marks, one cell outlined and other cells shaded if asked."""
        cell = None if cell is None else self._checked(cell)
        shade = [self._checked(shaded) for shaded in shade]
        pencil = {empty: self.candidates(empty) for empty in self.empty_cells() if marks}
        clues = Board(self.clues or self.digits).rows()
        clashing = {clashed for clash in self.clashes() for clashed in clash.cells}
        return board_svg(self.rows(), clues, pencil, cell, set(shade), clashing)

    def _checked(self, cell: Cell) -> Cell:
        if not isinstance(cell, tuple | list) or tuple(cell) not in rules.cells(self.size):
            last = self.size - 1
            raise ValueError(f"There is no cell {cell!r}: cells go from (0, 0) to ({last}, {last})")
        return cell[0], cell[1]

    def __repr__(self) -> str:
        return f"<Board {self.line()}>"

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()


@cache
def _unit_bits(size: int) -> list[list[int]]:
    """For each cell and digit, three bits: that digit in the cell's row, column and box."""
    bit = {unit: 1 << index * size for index, unit in enumerate(rules.units(size))}
    own = [sum(bit[unit] for unit in rules.units_of(cell, size)) for cell in rules.cells(size)]
    return [[0, *(bits << shift for shift in range(size))] for bits in own]
