"""Text -> numbered lines. A row in brackets is a line of its own, however it is wrapped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..rules import BOX_SHAPES
from .cells import split
from .kinds import COMMENT, MOVE, WORD, LineKind, classify

PLAIN_ROW = re.compile(r"[._x·]*+[0-9][0-9._x·]*+")  # 53..7....
PLAIN_TITLE = re.compile(r"[A-Z][a-z]{3,9} \d{1,7}")  # Grid 01

# Comments are matched along with brackets, so that a list in a comment is passed over.
LIST = re.compile(r"\[[^][]{7,}+\]|\{[^{}]{7,}+\}|\([^()]{7,}+\)|" + COMMENT.pattern)
BRACKET = re.compile(r"[][{}()]")
STRING_END = re.compile(r""",(?<=[^,"']{4}["'],)""")  # the commas in ["1...", ".4..", ...]


@dataclass(slots=True)
class Line:
    number: int
    text: str
    kind: LineKind
    cells: Sequence[str] = ""
    unit: str = "line"  # what `number` counts: nested lists have rows instead

    def error(self, cause: str, culprit: str = "") -> ValueError:
        """A row in brackets may run over several lines: name the one that has the culprit."""
        fault = culprit.lstrip("0123456789 \n") or culprit
        further = self.text.count("\n", 0, max(self.text.find(fault), 0))
        return ValueError(f"{self.unit} {self.number + further}: {cause}")


def lines(text: str) -> Iterator[Line]:
    number, done = 1, 0
    for start, end in _lists(text):
        yield from _outside(text[done:start], number, done > 0, True)
        number += text.count("\n", done, start)
        yield from _inside(text[start + 1 : end - 1], number)
        number += text.count("\n", start, end)
        done = end
    yield from _outside(text[done:], number, done > 0, False)


def _lists(text: str) -> Iterator[tuple[int, int]]:
    """Where each innermost pair of brackets starts and ends. One odd bracket in it is a typo."""
    done = 0
    while found := LIST.search(text, done):
        start, done = found.span()
        line_so_far = text[max(start - 20, 0) : start].rpartition("\n")[2]
        if text[start] not in "[{(" or MOVE.search(line_so_far):  # r1c3: [1, 2, 4, 7]
            continue
        if len(BRACKET.findall(text, start + 1, done - 1)) > 1:
            done = start + 1
        else:
            yield start, done


def _outside(text: str, first: int, after_list: bool, before_list: bool) -> Iterator[Line]:
    """The lines between two lists. Code that shares a line with a list does not end a grid."""
    texts = text.split("\n")
    last = first + len(texts) - 1
    for number, line in enumerate(texts, first):
        if PLAIN_ROW.fullmatch(line):  # the two commonest lines, found cheaply
            yield Line(number, line, LineKind.ROW, line)
            continue
        kind, cells = (
            (LineKind.TITLE, "") if PLAIN_TITLE.fullmatch(line) else classify(line, number)
        )
        beside_list = (after_list and number == first) or (before_list and number == last)
        yield Line(number, line, LineKind.SKIP if beside_list and not cells else kind, cells)


def _inside(text: str, number: int) -> Iterator[Line]:
    """The rows in one pair of brackets. A JSON object is not cut at its commas."""
    if '":' in text:
        parts = [text]
    elif text.count(";") > 2:
        parts = text.split(";")  # [1 0 0 0; 0 4 0 0; ...]
    else:
        parts = STRING_END.split(text)
    for part in parts:
        row = part.strip().removesuffix(",")
        first = number + part.count("\n", 0, len(part) - len(part.lstrip()))
        if _is_one_row(row):
            kind, cells = classify(row, first)
            yield Line(first, row, kind if cells else LineKind.SKIP, cells)
        else:
            yield from _outside(part, number, True, True)
        number += part.count("\n")


def _is_one_row(text: str) -> bool:
    """A list may be wrapped over several lines, unless those are notes, puzzles or a grid."""
    parts = [part.strip() for part in COMMENT.sub("", text).split("\n")]
    if len(parts) == 1:
        return True
    if any(len(part) > 80 or (WORD.search(part) and part[-1] != ",") for part in parts):
        return False
    rows = [split(part.removesuffix(",")) for part in parts if part]
    return len(rows) not in BOX_SHAPES or all(len(cells) != len(rows) for cells in rows)
