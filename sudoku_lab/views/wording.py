"""Phrases that the stepper's sentences share."""

from collections.abc import Iterable
from typing import Any

from ..board import Board
from ..rules import SYMBOLS, Cell, Grid, Unit, cell_name, digits, units_of
from ..trace import Trace


def listed(items: Iterable[object]) -> str:
    *rest, last = [*map(str, items)] or ["none"]
    return f"{', '.join(rest)} and {last}" if rest else last


def symbols(values: Iterable[int]) -> str:
    return listed(SYMBOLS[value] for value in values)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def as_rows(board: Board) -> str:
    line, size = board.line(), board.size
    return "\n".join(line[start : start + size] for start in range(0, len(line), size))


def labels(trace: Trace, variable: Any, value: Any) -> tuple[str, str]:
    """A variable and its value as people read them."""
    return (cell_name(variable), SYMBOLS[value]) if trace.board else (str(variable), str(value))


def blocker(grid: Grid, cell: Cell, digit: int) -> tuple[Unit, Cell] | None:
    """The first peer that holds the digit, and the unit that it shares with the cell."""
    for unit in units_of(cell, len(grid)):
        for row, col in unit.cells:
            if grid[row][col] == digit and (row, col) != cell:
                return unit, (row, col)
    return None


def why_blocked(grid: Grid, cell: Cell, but: int = 0) -> tuple[str, list[Cell]]:
    """Account for every digit that a cell cannot take. Also give the peers that are to blame."""
    places = "in its row", "in its column", "in its box", "already ruled out"
    groups: dict[str, list[int]] = {place: [] for place in places}
    blockers = []
    for digit in digits(grid):
        if digit == but:
            continue
        if block := blocker(grid, cell, digit):
            groups[f"in its {block[0].kind}"].append(digit)
            blockers.append(block[1])
        else:
            groups["already ruled out"].append(digit)
    reasons = [
        f"{symbols(group)} {'is' if len(group) == 1 else 'are'} {place}"
        for place, group in groups.items()
        if group
    ]
    return "; ".join(reasons), blockers
