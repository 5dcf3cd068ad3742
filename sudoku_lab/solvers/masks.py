"""Where each move lives in a bitboard, and the masks that are worked out once per board size."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

from ..rules import EMPTY, Cell, cells, units, units_of

Move = tuple[Cell, int]
NO_MOVE: Move = (0, 0), EMPTY  # what a flag stands for


@dataclass(frozen=True, slots=True)
class Masks:
    """A bit's position counts from 1, as `int.bit_length` does."""

    size: int
    everything: int  # the empty board: every move is a candidate and no need is met
    flags: int  # the top bit of every field
    move: list[Move]  # position -> the move that the bit stands for
    keep: list[int]  # position -> the bits that survive that move
    clue: list[list[int]]  # the same masks, by cell and digit
    locks: list[tuple[int, dict[int, int]]]  # (bits outside a crossing, flag -> bits to keep)


def crossings(size: int) -> Iterator[tuple[int, int, set[Cell]]]:
    """Where a line crosses a box: one unit's index, its bits in there, the other's other cells."""
    for index, unit in enumerate(units(size)):
        for other in dict.fromkeys(u for cell in unit.cells for u in units_of(cell, size)):
            shared = sum(1 << i for i, cell in enumerate(unit.cells) if cell in other.cells)
            if 1 < shared.bit_count() < size:
                yield index, shared, set(other.cells) - set(unit.cells)


@cache
def masks_for(size: int) -> Masks:
    """Lay out a field for each cell, and above those a field for each unit and digit."""
    digits, width = range(1, size + 1), size + 1
    needs = [[(cell, digit) for digit in digits] for cell in cells(size)]
    needs += [[(cell, digit) for cell in unit.cells] for unit in units(size) for digit in digits]
    everything = (1 << len(needs) * width) - 1
    flags = [1 << n * width + size for n in range(len(needs))]
    move = [m for moves in needs for m in (NO_MOVE, *moves)]
    bits: dict[Move, int] = defaultdict(int)
    for position, m in enumerate(move[1:], 1):
        bits[m] |= 1 << position - 1

    def without(moves: Iterable[Move]) -> int:
        return everything ^ reduce(or_, (bits[m] for m in moves))

    after = dict.fromkeys(move, everything)
    for flag, rivals in zip(flags, needs):
        survivors = without(rivals) ^ flag  # a need that is met has no moves, and no flag
        for m in rivals:
            after[m] &= survivors
    keep = [after[m] for m in move]
    clue = [[after.get((cell, digit), 0) for digit in range(width)] for cell in cells(size)]

    alike: dict[int, dict[int, int]] = defaultdict(dict)  # these can be tested all at once
    for index, shared, rest in crossings(size):
        for digit in digits:
            top = ((size + index) * size + digit) * width  # the position of this need's flag
            alike[shared][top] = without((cell, digit) for cell in rest)
    locks = [(everything ^ sum(s << top - width for top in alike[s]), alike[s]) for s in alike]
    return Masks(size, everything, sum(flags), move, keep, clue, locks)
