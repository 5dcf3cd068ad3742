"""What to say about a row or a grid that is wrong: the line, and the character or the length."""

import re
import reprlib
from dataclasses import replace
from itertools import takewhile
from math import isqrt

from .cells import BAR, split, strangers
from .kinds import LineKind, is_rule
from .lines import Line, lines

SIZES = "a puzzle is 4x4, 6x6, 9x9 or 16x16"
CLUES_AND_SPACES = re.compile(r"^(?=.* )[ |]*+([1-9A-G][ |]*+){1,15}$(?<!\|)", re.MULTILINE)


def wrong_cell(row: Line, index: int, expected: str = "a blank or a digit") -> ValueError:
    cell = row.cells[index]
    cause = f"{reprlib.repr(cell)} is not {expected} (it is cell {index + 1} of {len(row.cells)})"
    return row.error(cause, cell)


def wrong_length(row: Line, width: int, cause: str) -> ValueError:
    """A typo can change a row's length too, as a comma or a # does. Name it where it shows."""
    for cells in (split(row.text), row.text.split(), row.text.strip()):
        wrong = strangers(cells) if len(cells) == width else []
        if len(set(wrong)) == 1:
            return wrong_cell(replace(row, cells=cells), cells.index(wrong[0]))
    for cell in strangers(row.cells):
        if not cell.isdigit():
            return row.error(f"{cause}, and {reprlib.repr(cell)} is not a blank or a digit", cell)
    return row.error(cause)


def wrong_width(row: Line, width: int, model: Line) -> ValueError:
    """`model` is a row of the same grid that has the right number of cells."""
    length, usual = len(row.text.rstrip()), len(model.text.rstrip())
    cause = f"this row has {len(row.cells)} cells, but the other rows have {width}"
    if "" in list(model.cells) and 1 < len(BAR.findall(model.text)) <= width:  # spaces as blanks
        cause = f"this row has {length} characters, but the other rows have {usual}"
        if length == usual:
            cause = "the bars of this row do not line up with the others"
    return wrong_length(row, width, cause)


def wrong_shape(rows: list[Line]) -> ValueError:
    height, width = len(rows), len(rows[0].cells)
    size = isqrt(width) if height == 1 else width
    wrong = [(row, cell) for row in rows for cell in strangers(row.cells)]
    if len({cell for _, cell in wrong}) == 1 and size != 25:
        row, cell = wrong[0]
        return wrong_cell(row, row.cells.index(cell))
    if size == 25 or (size > 4 and size * size == height * width):
        return rows[0].error(f"{size}x{size} is not supported: {SIZES}")
    found = f"one row of {width} cells"
    if height > 1:
        found = f"{height} rows of {width} cells, down to {rows[-1].unit} {rows[-1].number}"
    return rows[0].error(f"found {found}, but {SIZES}")


def spaces_for_blanks(text: str) -> ValueError | None:
    """Rows that hold only clues and spaces, and not in the same places."""
    rows = list(CLUES_AND_SPACES.finditer(text))
    if len({re.sub(r"\w", "1", row[0]) for row in rows}) < 3:
        return None
    number = text.count("\n", 0, rows[0].start()) + 1
    return ValueError(f"line {number}: these rows have spaces for blanks; write each blank as '.'")


def lost_row(rows: list[Line], text: str) -> ValueError | None:
    """When a grid is short of rows, blame the line nearby that looks most like one of them."""
    model = rows[len(rows) // 2]
    width = len(model.cells)
    taken = {(row.number, row.text) for row in rows}
    first, last = rows[0].number, rows[-1].number + rows[-1].text.count("\n")
    suspects = []
    for line in takewhile(lambda line: line.number <= last + 3, lines(text)):
        distance = max(first - line.number, line.number - last, 0)
        if distance > 3 or (line.number, line.text) in taken:
            continue
        if len(rows) == 1 and line.kind is not LineKind.TITLE:
            continue  # only a title can have cut one row off from the rest
        line = replace(line, cells=split(line.text))
        faults = max(abs(len(line.cells) - width), len(strangers(line.cells)))
        is_as_long = abs(len(line.text) - len(model.text)) < 2 and not is_rule(line.text)
        if faults == 1 or (faults > 1 and (line.kind is LineKind.ROW or is_as_long)):
            suspects.append(((faults > 1, distance), line))
    if not suspects:
        return None
    _, culprit = min(reversed(suspects), key=lambda suspect: suspect[0])
    return wrong_width(culprit, width, model)
