"""Propagation with the whole board in one integer, so that one subtraction tests every need."""

from ..hooks import Hooks
from ..rules import Cell, Grid
from .masks import Masks, masks_for


def scarcest(board: int, masks: Masks) -> tuple[int, int]:
    """The fewest moves that any unmet need has, and the flags of the needs with that few."""
    unmet = board & masks.flags
    ones, count = unmet >> masks.size, 0
    while (flags := (less := board - ones) & unmet) == unmet:
        board &= less
        count += 1
    return count, unmet ^ flags


def search(board: int, grid: Grid, masks: Masks, hooks: Hooks) -> bool:
    """Fill the singles, then guess. Return True to stop searching."""
    filled: list[Cell] = []
    while board:
        count, flags = scarcest(board, masks)
        if count != 1:
            break
        singles = board & (flags - (flags >> masks.size))
        while singles:
            position = singles.bit_length()
            cell, digit = masks.move[position]
            grid[cell[0]][cell[1]] = digit
            board &= masks.keep[position]  # fill
            singles &= masks.keep[position]
            if hooks.listening:
                hooks.fill(cell, digit)
                filled.append(cell)
    if guess(board, flags, grid, masks, hooks) if board else hooks.solved(grid):
        return True
    for cell in reversed(filled):
        hooks.undo(cell)
    return False


def guess(board: int, flags: int, grid: Grid, masks: Masks, hooks: Hooks) -> bool:
    """Try each move that meets one of the flagged needs."""
    flag = (flags & -flags).bit_length()
    positions = [p for p in range(flag - masks.size, flag) if board >> p - 1 & 1]
    for position in positions:
        cell, digit = masks.move[position]
        grid[cell[0]][cell[1]] = digit  # choose
        if hooks.listening:
            hooks.choose(cell, digit, tuple(masks.move[p] for p in positions))
        if search(board & masks.keep[position], grid, masks, hooks):  # explore
            return True
        if hooks.listening:
            hooks.undo(cell)  # undo
    return False


def start(grid: Grid, hooks: Hooks) -> bool:
    masks = masks_for(len(grid))
    board = masks.everything
    for row, row_masks in zip(grid, masks.clue):
        for digit, keep in zip(row, row_masks):
            if digit:
                board &= keep[digit]
    return search(board, grid, masks, hooks)
