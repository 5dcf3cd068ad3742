"""What one line is: a row, a title, a gap or something to skip.

A line that is mostly cells is a row, even if it has a typo. Naming the typo comes later.
"""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from ..rules import BOX_SHAPES
from .cells import AREAS, BAR, BLANK_WORDS, GROUP, ROW_NAME, is_whole, split, strangers
from .words import puzzle_among_words, stump

NUMBER = re.compile(r"#?\d{1,8}|\d{1,4}([-/.x]\d{1,8}){1,2}")  # also 2024-03-16, 1.25 and 9x9
MOVE = re.compile(
    r"[rR]\d+[cC]\d|\(\d+, ?\d+\)|^\d[, ]+\d ?=|->|→|^[A-Z]\d{3,6}$"
)  # r1c3, (1, 3), I024
SCRAP = re.compile(r"(?=.*[\d.])[\d._x·*?-]{1,3}")  # an id, or what is left of a puzzle
STROKE = re.compile(r"[-=~─━═]|[_*]{5}")  # what a rule is drawn with

# A comment's mark has a space or nothing before it. "#1:" is an id.
COMMENT = re.compile(r"#(?<!\S.)(?!\d{1,6}[:, \t]).*|%(?<!\S.).*|/[/*](?<!\S..).*")

# Two letters start a word, unless they are blanks (xx, null) or slips for digits (lO).
WORD = re.compile(
    rf"\b(?![xXOolI]++(?:\b|\d|_)|(?:{'|'.join(BLANK_WORDS)})\b)[^\W\d_]{{2}}|\b[rRcC]\d"
)
NOTE = re.compile(WORD.pattern + r"|(?<=\s)[<←]")  # it starts with a word or an arrow
LEAD_IN = re.compile(r"(?<= )[^\w\s.,;|│┃║]++ *$")  # a dash or the like, before a note


class LineKind(StrEnum):
    ROW = auto()  # a row of a grid, or a puzzle on one line
    TITLE = auto()  # words, which end a grid
    GAP = auto()  # an empty line, which ends a grid that has all its rows
    SKIP = auto()  # a rule, a comment or a scrap of code, which may stand inside a grid


def classify(text: str, number: int) -> tuple[LineKind, Sequence[str]]:
    """What a line is, and its cells if it is a row. The first rule that fits decides."""
    if not text.strip(" "):
        return LineKind.GAP, ""
    body = COMMENT.sub("", text)
    if BAR.search(body) and BAR.fullmatch(text.rstrip()[-1]):
        body = text  # a comment cannot start inside a frame
    if word := puzzle_among_words(text, body, number):
        return LineKind.ROW, word
    cells = split(text)
    if body != text and body.endswith(" ") and len(split(body)) == len(cells):
        cells = split(body)  # the comment came after the last cell, not in its place
    if _is_nearly_whole(cells) or _is_lettered(text, cells):
        return LineKind.ROW, cells  # even if a part of it looks like a word, a comment or a rule
    if not body.strip(" ") or (is_rule(body) and not _is_empty_row(cells)):
        return LineKind.SKIP, ""
    row = _before_note(ROW_NAME.sub("", body))
    if row != text:
        cells = split(row)
    if MOVE.search(body) and (MOVE.search(row) or len(cells) < 9 or not is_whole(cells)):
        return LineKind.SKIP, ""
    if _is_mostly_cells(cells) or SCRAP.fullmatch(body.strip()):
        return LineKind.ROW, cells
    if word := stump(ROW_NAME.sub("", body)):
        return LineKind.ROW, word
    if row and len(BAR.findall(text)) > 1:  # a damaged row of a frame may show no cells at all
        return LineKind.ROW, cells or [""]
    return LineKind.TITLE if WORD.search(body) else LineKind.SKIP, ""


def is_rule(text: str) -> bool:
    """Strokes and corners, as in ---+---, with at most one stray letter or digit."""
    return len(STROKE.findall(text)) > 1 and sum(map(str.isalnum, text)) < 2


def _is_nearly_whole(cells: Sequence[str]) -> bool:
    """Whether these are as many cells as a 9x9 or larger has in a row, with one wrong at most."""
    if len(cells) != 9 and len(cells) not in AREAS:
        return False
    digits = sum(cell[:1].isdigit() for cell in cells)
    return len(strangers(cells)) < 2 and digits > 1 and not NUMBER.fullmatch("".join(cells))


def _is_lettered(text: str, cells: Sequence[str]) -> bool:
    """Whether this is a row of a large board, whose letters are digits and not words."""
    if len(cells) not in (16, 25) or len(set(map(len, GROUP.findall(text)))) > 1:
        return False
    return (text.isupper() or text.islower()) and any(cells.count(blank) > 3 for blank in ".-_*0")


def _is_empty_row(cells: Sequence[str]) -> bool:
    """Whether what looks like a rule could be a row of a grid, perhaps after its label."""
    has_label = len(cells) - 1 in BOX_SHAPES and cells[0].isalnum()
    row = cells[1:] if has_label else cells
    return len(row) in BOX_SHAPES and not strangers(row)


def _before_note(text: str) -> str:
    """A row may have a note after it. A line that starts with a word is all note."""
    note = NOTE.search(text)
    if not note:
        return text
    if not re.search(r"[\d.]", text[: note.start()]):
        return ""
    row, _, joined_to_note = text[: note.start()].rpartition("\t" if text.count("\t") == 1 else " ")
    if re.search(r"[\d.,;\t]", joined_to_note):
        return text  # 5,3,seven has no note
    return row if is_whole(split(row)) else LEAD_IN.sub("", row)


def _is_mostly_cells(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if len(cells) < 4 and len(filled) == len(cells):
        return False  # a count, an id or a move
    wrong = [cell for cell in strangers(filled) if not cell.isdigit() and cell not in "OolI"]
    if len(cells) in (9, 16, 25) and all(len(cell) < 2 for cell in cells):
        return len(wrong) < len(cells)  # its blanks or its letters may all be ones we do not know
    return len(wrong) <= max(len(filled) / 2, 1)
