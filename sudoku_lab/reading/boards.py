"""`parse` and `load`: the rows of each puzzle become a Board, and answers are left out."""

import re
import unicodedata
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from ..board import Board
from ..rules import BOX_SHAPES, EMPTY
from .cells import AREAS, VALUES
from .errors import SIZES, spaces_for_blanks, wrong_cell, wrong_shape
from .grids import check_widths, puzzles, usual_width
from .kinds import LineKind
from .lines import Line

MAX_SIZE = 250_000_000  # bytes in a file, or characters in a text
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
UNKNOWN = 99  # the value of a cell that is neither a digit nor a blank
ALLOWED = {size: bytes(range(size + 1)) for size in BOX_SHAPES}
HAS_ANSWERS = re.compile(r'(?i)solution|\b\d{81}[",;\t]+[\d.]{81}')  # or two to a line


def parse(source: object) -> Board:
    """Read one puzzle from text, nested lists or a NumPy array."""
    if isinstance(source, Board):
        return source
    source = _plain(source)
    if isinstance(source, str):
        boards = _read(source)
        if len(boards) > 1:
            raise ValueError(f"This text holds {len(boards)} puzzles: to read several, use load")
        return boards[0]
    if not isinstance(source, list | tuple) or not source:
        raise ValueError(f"parse takes text or rows (load takes a file), but got {source!r:.40}")
    items = [_plain(item) for item in source]
    if all(isinstance(item, str) for item in items) and len(items[0]) > 3:
        return parse("\n".join(items))
    nested = items if all(isinstance(item, list | tuple) for item in items) else [items]
    rows = [
        Line(number, "", LineKind.ROW, [_written(cell) for cell in row], unit="row")
        for number, row in enumerate(nested, 1)
    ]
    check_widths(rows, usual_width(rows))
    return _board(rows)


def load(path: str | Path) -> list[Board]:
    """Read every puzzle in a file."""
    path = Path(path).expanduser()
    if path.stat().st_size > MAX_SIZE:
        raise ValueError(f"{path.name} is over the limit of {MAX_SIZE:,} bytes: split it up")
    decoded = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=99).best()
    if decoded is None or "\0" in str(decoded):
        raise ValueError(
            f"{path.name} is not text in a known encoding (UTF-8, UTF-16 with a byte order mark,"
            " or Windows-1252): save it as UTF-8 text or CSV"
        )
    try:
        return _read(str(decoded))
    except ValueError as error:
        message = f"{path.name}, {error}"
        if decoded.encoding == "cp1252" and not str(decoded).isascii():
            # Nearly any bytes decode as Windows-1252, so another encoding shows up as nonsense.
            message += "; the file's encoding was taken to be Windows-1252"
        raise ValueError(message) from None


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _written(cell: object) -> str:
    """A cell of a list, as text. The number 0 is a blank even on a 16x16."""
    if cell == 0:
        return "."
    return unicodedata.normalize("NFKC", str(cell)).strip() or "."


def _read(text: str) -> list[Board]:
    if len(text) > MAX_SIZE:
        raise ValueError(f"This text is over the limit of {MAX_SIZE:,} characters: split it up")
    text = unicodedata.normalize("NFKC", text)  # an ellipsis is three dots, a wide digit a digit
    text = "\n".join(text.replace("\ufeff", "").splitlines())
    found: list[tuple[int, Board]] = []  # each board, with the line on which it starts
    try:
        for rows in puzzles(text):
            if not _are_candidates(rows):
                found.append((rows[0].number, _board(rows)))
                continue
            _check_candidates(rows, found[-1][1] if found else None)
            if len(found) > 1 and _follows_from(found[-1][1], found[-2][1]):
                found.pop()  # the game so far, which is copied between a puzzle and its candidates
        if not found:
            raise ValueError(f"no puzzle found outside comments (#, % or //): {SIZES}")
    except ValueError as error:
        raise spaces_for_blanks(text) or error from None
    return _without_answers(found, text)


def _board(rows: list[Line]) -> Board:
    cells = list(chain.from_iterable([row.cells for row in rows]))
    size, width = AREAS.get(len(cells)), len(rows[0].cells)
    if not size or len(rows) not in (1, size):
        raise wrong_shape(rows)
    digits = bytes(map(VALUES.get, cells, repeat(UNKNOWN)))
    if size == 16:
        digits = _counted_from_one(digits, cells)
    if digits.translate(None, ALLOWED[size]):
        wrong = [at for at, digit in enumerate(digits) if digit > size]
        row, index = divmod(wrong[0], width)
        raise wrong_cell(rows[row], index, f"a blank or a digit from 1 to {size}")
    if not all(cells) and cells.count("") < digits.count(EMPTY):
        raise rows[cells.index("") // width].error("a cell is missing from this row")
    return Board(digits)


def _counted_from_one(digits: bytes, cells: list[str]) -> bytes:
    """A 16x16 is written 0 to F if it has no G, and too few 0s for them to be its blanks."""
    zeros = cells.count("0")
    if max(digits) >= 16 or not 0 < zeros <= 16:
        return digits
    moved = [digit + 1 if digit else EMPTY for digit in digits]
    zero = 1 if zeros > 1 else UNKNOWN  # a lone 0 may be a slip
    return bytes(zero if cell == "0" else digit for cell, digit in zip(cells, moved))


def _are_candidates(rows: list[Line]) -> bool:
    """Whether this 9x9 has several digits in many of its cells, which is more than a typo."""
    if len(rows) != 9 or isinstance(rows[0].cells, str):
        return False
    cells = [cell for row in rows for cell in row.cells]
    return sum(len(cell) > 1 and cell.isdigit() for cell in cells) > 3


def _check_candidates(rows: list[Line], puzzle: Board | None) -> None:
    """Candidates do not say which digits are clues, so they must belong to the puzzle above."""
    if puzzle is None or puzzle.size != 9:
        raise rows[0].error("this is a grid of candidates, with no puzzle above it")
    for row, clues in zip(rows, puzzle.rows()):
        for index, clue in enumerate(clues):
            if clue != EMPTY and str(clue) not in row.cells[index]:
                raise wrong_cell(row, index, f"the {clue} that the puzzle above has there")


def _without_answers(found: list[tuple[int, Board]], text: str) -> list[Board]:
    """Leave out the solved grids if they answer the puzzles one for one."""
    unsolved = [board for _, board in found if EMPTY in board.digits]
    solved = [(line, board) for line, board in found if EMPTY not in board.digits]
    pairs = zip(solved, unsolved)
    strays = [line for (line, full), puzzle in pairs if not _follows_from(full, puzzle)]
    if len(unsolved) == len(solved) and not strays:
        return unsolved
    if unsolved and solved and HAS_ANSWERS.search(text):
        line = strays[0] if strays else solved[-1][0]
        raise ValueError(f"line {line}: the solved grids and the puzzles do not pair up")
    return [board for _, board in found]


def _follows_from(later: Board, puzzle: Board) -> bool:
    kept = all(clue in (EMPTY, digit) for clue, digit in zip(puzzle.digits, later.digits))
    return kept and later.size == puzzle.size
