"""Where each move lives in a bitboard, and the masks that are worked out once per board size.

A bitboard is the exact-cover matrix in one integer. Each need (a cell needs a digit, a unit needs
a place for each digit) has a field: one bit for each move that could meet it, and above those a
flag that stays set until the need is met. A move meets four needs, so it has four bits.
"""

from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

from ..rules import Cell, cells, units

Move = tuple[Cell, int]


@dataclass(frozen=True, slots=True)
class Masks:
    """A bit's position counts from 1 here, because that is what `int.bit_length` gives."""

    size: int
    everything: int  # the empty board: every move is a candidate and no need is met
    flags: int  # the top bit of every field
    move: dict[int, Move]  # position -> the move that the bit stands for
    keep: dict[int, int]  # position -> all the bits that survive that move
    clue: list[list[list[int]]]  # the same masks by row, column and digit


def needs(size: int) -> list[list[Move]]:
    """For each need, the moves that meet it: first the cells' needs, then the units'."""
    digits = range(1, size + 1)
    of_cells = [[(cell, digit) for digit in digits] for cell in cells(size)]
    of_units = [[(cell, digit) for cell in unit.cells] for unit in units(size) for digit in digits]
    return of_cells + of_units


@cache
def masks_for(size: int) -> Masks:
    fields = dict(zip(range(0, 4 * size * size * (size + 1), size + 1), needs(size)))
    move = {start + i: m for start in fields for i, m in enumerate(fields[start], 1)}
    bits = dict.fromkeys(move.values(), 0)
    for position, m in move.items():
        bits[m] |= 1 << position - 1
    everything = (1 << len(fields) * (size + 1)) - 1
    keep = dict.fromkeys(bits, everything)
    for start, rivals in fields.items():
        # Meeting a need lowers its flag, and removes every move that would meet it again.
        survivors = everything ^ reduce(or_, map(bits.__getitem__, rivals), 1 << start + size)
        for m in rivals:
            keep[m] &= survivors
    flags = sum(1 << start + size for start in fields)
    span = range(size)
    clue = [[[keep.get(((r, c), d), 0) for d in range(size + 1)] for c in span] for r in span]
    return Masks(size, everything, flags, move, {p: keep[move[p]] for p in move}, clue)
