"""Where each option lives in a bitboard, and the masks that are worked out once per size."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_

from ..rules import EMPTY, Cell, cells, units, units_of

Option = tuple[Cell, int]
NO_OPTION: Option = (0, 0), EMPTY  # what a flag stands for


@dataclass(frozen=True, slots=True)
class Masks:
    """A bit's position counts from 1, as `int.bit_length` does."""

    size: int
    everything: int  # the empty board: every option is left and no item is covered
    flags: int  # the top bit of every field
    move: list[Option]  # position -> the option that the bit stands for
    keep: list[int]  # position -> the bits that survive choosing that option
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
    """Lay out a field for each item: the cells, and above those each unit's digits."""
    digits, width = range(1, size + 1), size + 1
    items = [[(cell, digit) for digit in digits] for cell in cells(size)]
    items += [[(cell, digit) for cell in unit.cells] for unit in units(size) for digit in digits]
    everything = (1 << len(items) * width) - 1
    flags = [1 << n * width + size for n in range(len(items))]
    option_at = [option for options in items for option in (NO_OPTION, *options)]
    bits: dict[Option, int] = defaultdict(int)
    for position, option in enumerate(option_at[1:], 1):
        bits[option] |= 1 << position - 1

    def without(options: Iterable[Option]) -> int:
        return everything ^ reduce(or_, (bits[option] for option in options))

    after = dict.fromkeys(option_at, everything)
    for flag, rivals in zip(flags, items):
        survivors = without(rivals) ^ flag  # a covered item has no options, and no flag
        for option in rivals:
            after[option] &= survivors
    keep = [after[option] for option in option_at]
    clue = [[after.get((cell, digit), 0) for digit in range(width)] for cell in cells(size)]

    alike: dict[int, dict[int, int]] = defaultdict(dict)  # these can be tested all at once
    for index, shared, rest in crossings(size):
        for digit in digits:
            top = ((size + index) * size + digit) * width  # the position of this item's flag
            alike[shared][top] = without((cell, digit) for cell in rest)
    locks = [(everything ^ sum(s << top - width for top in alike[s]), alike[s]) for s in alike]
    return Masks(size, everything, sum(flags), option_at, keep, clue, locks)
