"""The many ways in which learners hold a board: how to make each, and how to read them all."""

import re
from collections.abc import Callable
from importlib import import_module
from itertools import chain, repeat
from typing import Any

from ..board import Board
from ..rules import EMPTY, SYMBOLS, cells

BLANKS = (0, -1, None, ".", "0", "", " ", "_")
DIGITS: dict[Any, int] = dict.fromkeys(BLANKS, EMPTY)
DIGITS |= {form: d for d in range(1, 17) for form in (d, str(d), SYMBOLS[d])}
ODD = 255  # what is read for a value that is neither a digit nor a blank


def written(blank: Any, digit: Callable[[int], Any] = int) -> Callable[[Board], Any]:
    return lambda board: [[digit(d) if d else blank for d in row] for row in board.rows()]


def row_texts(board: Board, blank: str) -> list[str]:
    return ["".join(row) for row in written(blank, SYMBOLS.__getitem__)(board)]


NUMBERS = "lists of numbers with 0 for empty"
STRINGS = 'lists of strings with "." for empty'
ARRAY = "a NumPy array"
STYLES: dict[str, Callable[[Board], Any]] = {
    NUMBERS: Board.rows,
    "lists of numbers with -1 for empty": written(-1),
    STRINGS: written(".", SYMBOLS.__getitem__),
    ARRAY: lambda board: import_module("numpy").array(board.rows()),
    "lists of numbers with None for empty": written(None),
    'lists of strings with "0" for empty': written("0", str),
    "one flat list": lambda board: list(board.digits),
    'one string for each row, with "." for empty': lambda board: row_texts(board, "."),
    'one string for each row, with "0" for empty': lambda board: row_texts(board, "0"),
    'one string with "." for empty': Board.line,
    'one string with "0" for empty': lambda board: board.line().replace(".", "0"),
    "a dictionary from (row, col)": lambda board: dict(zip(cells(board.size), board.digits)),
    "a Board": lambda board: Board(board.digits),
}


def is_array(value: Any) -> bool:
    return type(value).__module__ == "numpy" and getattr(value, "ndim", 0) > 0


def entries(value: Any, size: int) -> list[Any] | None:
    """What each cell holds, in reading order, if the value has the shape of a board."""
    area = size * size
    if isinstance(value, list | tuple):
        if len(value) == size and all(is_row(row, size) for row in value):
            return list(chain(*value))
        return list(value) if len(value) == area else None
    if isinstance(value, str):
        symbols = value if len(value) == area else re.findall(r"[\w.]", value[: 20 * area])
        return list(symbols) if len(symbols) == area else None
    if isinstance(value, dict):
        return dictionary_entries(value, size)
    if is_array(value):
        return list(value.ravel().tolist()) if value.size == area else None
    return list(value.digits) if isinstance(value, Board) and value.size == size else None


def is_row(row: Any, size: int) -> bool:
    return (isinstance(row, list | tuple | str) or is_array(row)) and len(row) == size


def dictionary_entries(value: dict[Any, Any], size: int) -> list[Any] | None:
    """Keys may be (row, col), with empty cells left out, or 81 names in order, such as "A1"."""
    first = next(iter(value), None)
    if len(value) == size * size and all(type(key) is type(first) for key in value):
        try:
            return [value[key] for key in sorted(value)]
        except TypeError:
            return None
    if isinstance(first, tuple) and value.keys() <= set(cells(size)):
        return [value.get(cell, EMPTY) for cell in cells(size)]
    return None


def read(value: Any, size: int) -> bytes | None:
    """The digits of anything that has the shape of a board, with ODD for what is not one."""
    found = entries(value, size)
    if found is None or isinstance(found[0], bool):
        return None
    try:
        digits = bytes(map(DIGITS.get, found, repeat(ODD)))
    except TypeError:  # its cells hold lists or sets
        return None
    return digits if max(digits) <= size else bytes(d if d <= size else ODD for d in digits)


def keeps_clues(digits: bytes, puzzle: Board) -> bool:
    return all(clue in (EMPTY, digit) for clue, digit in zip(puzzle.digits, digits))


def is_solution(digits: bytes | None, puzzle: Board) -> bool:
    if digits is None or EMPTY in digits or ODD in digits:
        return False
    return keeps_clues(digits, puzzle) and not Board(digits).clashes()


def is_flag(value: Any) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # Python's or NumPy's


def says_failure(value: Any) -> bool:
    """Is this one of the usual ways to return "no solution"?"""
    if isinstance(value, tuple) and len(value) <= 3:
        return not value or value[0] is None or any(part is False for part in value)
    plain = isinstance(value, int | list | str | dict) or is_flag(value)
    return value is None or (plain and not value)
