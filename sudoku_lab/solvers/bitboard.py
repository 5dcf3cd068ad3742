"""Propagation with the whole board in one integer, so that one subtraction tests every item.

As in exact cover, an item is a cell to fill, or a digit that a unit needs, and an option is a
digit in a cell. Each item has a field of bits: one for each option that could still cover it, and
above those a flag that is up until the item is covered. An option has a bit in four fields.
Subtracting 1 from a field clears its lowest option. If it has none, the borrow takes the flag down:

                           two options    one option     no option
    field                  1 000101000    1 000001000    1 000000000
    field - 1              1 000100111    1 000000111    0 111111111
    field & (field - 1)    1 000100000    1 000000000

The flag stops the borrow from reaching the next field, so all the fields can be done at once.
"""

from dataclasses import dataclass
from itertools import chain

from ..hooks import Hooks, Traits
from ..rules import Grid
from .masks import Masks, masks_for

TRAITS = Traits(uses_marks=True, propagates=True)


@dataclass(slots=True)
class Run:
    """What one search carries along. The board is not here, because each call has its own."""

    grid: Grid
    hooks: Hooks
    masks: Masks
    path: list[int]  # the options chosen so far, as positions of bits
    blame: list[int]  # a count for each item, in binary: blame[i] flags those that have bit i


def positions(bits: int) -> list[int]:
    """Where the set bits are, lowest first."""
    found = []
    while bits:
        found.append(top := bits.bit_length())
        bits ^= 1 << top - 1
    return found[::-1]


def propagate(board: int, run: Run) -> tuple[int, int]:
    """Fill singles. Return the board, and the flags of the items with the fewest options.

    No flags means no guess: the board is solved if it is 0, and a dead end if not.
    """
    size, keep, listening, scarce = run.masks.size, run.masks.keep, run.hooks.listening, 0
    while board:
        uncovered = board & run.masks.flags
        ones = uncovered >> size
        less = board - ones
        alive = less & uncovered
        if alive != uncovered:  # a flag came down, so that item has no option
            add_blame((uncovered ^ alive) | scarce, run.blame)  # and the singles that led here
            break
        rest = board & less  # every item loses an option, so the singles are left with none
        less = rest - ones
        scarce = uncovered ^ (less & uncovered)
        if not scarce:
            while not scarce:  # go on taking an option from every item, until some run out
                rest &= less
                less = rest - ones
                scarce = uncovered ^ (less & uncovered)
            return board, scarce
        singles = board & (scarce - (scarce >> size))  # their whole fields
        while singles:
            position = singles.bit_length()
            board &= keep[position]  # fill
            singles &= keep[position]  # one single can remove another
            run.path.append(position)
            if listening:
                run.hooks.fill(*run.masks.move[position])
    return board, 0


def without_locked(board: int, run: Run) -> int:
    """If a unit's places for a digit all lie in a second unit, clear it from the rest of that."""
    uncovered, fewer = board & run.masks.flags, board
    ones = uncovered >> run.masks.size
    for outside, keep in run.masks.locks:
        for flag in positions(uncovered ^ (((board & outside) - ones) & uncovered)):
            fewer &= keep[flag]
    if run.hooks.listening:
        for move in sorted({run.masks.move[position] for position in positions(board ^ fewer)}):
            run.hooks.rule_out(*move, "locked candidates")
    return fewer


def add_blame(items: int, blame: list[int]) -> None:
    """Add 1 to the count of every flagged item at once, carrying as in written addition."""
    for i, column in enumerate(blame):
        blame[i] = column ^ items
        items &= column
        if not items:
            return
    blame.append(items)


def best_options(board: int, items: int, run: Run) -> list[int]:
    """The options of the most blamed of these items: what failed before is likely to fail again."""
    if len(run.blame) > 4:  # an item has failed 16 times: the trouble may not be a scarce one
        items = board & run.masks.flags
    for column in reversed(run.blame):
        items = items & column or items
    flag = items & -items  # the lowest wins a tie, so cells come before units
    return positions(board & (flag - (flag >> run.masks.size)))


def take_back(length: int, run: Run) -> None:
    """Shorten the path. The board needs no repair, since an integer never changes."""
    if run.hooks.listening:
        for position in reversed(run.path[length:]):
            run.hooks.undo(run.masks.move[position][0])
    del run.path[length:]


def write_out(run: Run) -> Grid:
    """The grid with the path written on it. Only a solution is worth that time."""
    for position in run.path:
        (row, col), digit = run.masks.move[position]
        run.grid[row][col] = digit
    return run.grid


def search(board: int, scarce: int, run: Run) -> bool:
    """Try each way to cover one of the scarce items. Return True to stop searching."""
    if not scarce:
        return not board and run.hooks.solved(write_out(run))
    options, length, move = best_options(board, scarce, run), len(run.path), run.masks.move
    for position in options:
        run.path.append(position)  # choose
        if run.hooks.listening:
            run.hooks.choose(*move[position], tuple(move[option] for option in options))
        after, scarce = propagate(board & run.masks.keep[position], run)
        if search(after, scarce, run):  # explore
            return True
        take_back(length, run)  # undo
    return False


def start(grid: Grid, hooks: Hooks) -> bool:
    hooks.introduce(TRAITS)
    run = Run(grid, hooks, masks_for(len(grid)), [], [])
    board = run.masks.everything
    for keep, digit in zip(run.masks.clue, chain(*grid)):
        if digit:
            board &= keep[digit]
    board, scarce = propagate(board, run)
    if scarce:  # locked candidates repay their time once, before the first guess
        board, scarce = propagate(without_locked(board, run), run)
    if search(board, scarce, run):
        return True
    take_back(0, run)
    return False
