"""Text, files and nested lists -> Board."""

from typing import Any

from .board import Board
from .rules import SYMBOLS


def parse(source: Any) -> Board:
    if isinstance(source, str):
        return Board(bytes(SYMBOLS.index(c) for c in "".join(source.split()).replace("0", ".")))
    return Board(bytes(digit for row in source for digit in row))
