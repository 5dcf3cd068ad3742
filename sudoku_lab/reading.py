"""Text, files and nested lists -> Board: lines become rows, rows blocks, and blocks boards."""

import re
from collections.abc import Iterator, Sequence
from math import isqrt
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from .board import Board
from .rules import BOX_SHAPES, EMPTY, SYMBOLS

MAX_SIZE = 250_000_000  # bytes in a file, or characters in a text
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BLANKS = {*".0_xX·•*?-", "", "-1", "0.", "0.0", "-1.", "-1.0", "null", "None", "nil", "nan", "NaN"}
VALUES = {f"{n}{end}": n for n in range(1, 17) for end in ("", ".", ".0")}
VALUES |= {letter: n for n in range(10, 17) for letter in (SYMBOLS[n], SYMBOLS[n].lower())}
VALUES |= dict.fromkeys(BLANKS, EMPTY)
LETTERS = "ABCDEFGHIJKLMNOP"
LABELS = [[*LETTERS], [*"ABCDEFGHJ"], [*map(str, range(1, 17))], [*map(str, range(16))]]
SIZES = "16, 36, 81 or 256"
AREAS = (16, 36, 81, 256)
MARKS = str.maketrans("", "", "0123456789._xX·•*?-OolI")

COMMENT = re.compile(r"[#%/](?<!\S.)(?:(?<=#)(?!\d+[:,\s])|(?<=%)|[/*]).*")
LIST = re.compile(r"[\[{(]([^\[\]{}()]{7,}+)[\]})]")  # a pair of brackets with none inside
RULE = re.compile(r"(?=.*[-=─━═~])[\W_]*+|[_*]{10,15}|[_*]{17,35}")
LONG = re.compile(r"[^\s,;:|/=\"'`<>\[\]{}()]{16,}")
WORD = re.compile(r"\b(?![xXOolI]++(\b|\d|_))([^\W\d_]{2}|[rR]\d+[cC]\d)|^(?=.*(=|->|→))")
ASIDE = re.compile(
    r"(\d{1,4}([-/.:x]\d{1,4}){0,2}|(19|20)\d{6})[.):]?( [\d:]{5,8})?( +[A-Za-z].*)?"
)


class Row(NamedTuple):
    number: int
    cells: Sequence[str]
    text: str = ""

    def error(self, cause: str) -> ValueError:
        return ValueError(f"{'line' if self.text else 'row'} {self.number}: {cause}")


def parse(source: Any) -> Board:
    """Read one puzzle from text, nested lists or a NumPy array."""
    source = source.tolist() if hasattr(source, "tolist") else source
    if isinstance(source, str):
        first, *others = _read(source)
        if others:
            raise ValueError(f"This text holds {len(others) + 1} puzzles: read a file with load")
        return first
    if isinstance(source, Board):
        return source
    if not isinstance(source, list | tuple) or not source:
        raise ValueError(f"parse reads text or a list of rows, and load a file; not {source!r:.40}")
    if len(source) in (16, 36, 81, 256) and all(len(str(cell).strip()) < 5 for cell in source):
        source = [
            source[start:][: isqrt(len(source))]
            for start in range(0, len(source), isqrt(len(source)))
        ]
    if all(isinstance(row, str) for row in source):
        return parse("\n".join(r.replace(" ", ".") if len(r) == len(source) else r for r in source))
    rows = []
    for number, row in enumerate(source, 1):
        row = row.tolist() if hasattr(row, "tolist") else row
        cells = row if isinstance(row, list | tuple | str) else [row]
        rows.append(Row(number, ["." if c == 0 else str(c).strip() or "." for c in cells]))
    return _board(_checked(rows))


def load(path: str | Path) -> list[Board]:
    """Read every puzzle in a file."""
    path = Path(path)
    try:
        _check_size(path.stat().st_size)
        text = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=100.0).best()
        return _read(str(text or ""))
    except ValueError as error:
        raise ValueError(f"{path.name}, {error}") from None


def _check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise ValueError(f"{size:,} bytes is over the limit of {MAX_SIZE:,}: split it into parts")


def _read(text: str) -> list[Board]:
    _check_size(len(text))
    boards: list[Board] = []
    for block in _blocks(re.sub("\r\n?", "\n", text)):
        boards += _boards(block)
    if not boards:
        raise ValueError(f"no puzzle found: it needs {SIZES} cells, on one line or as a grid")
    return boards


def _unfold(found: re.Match[str]) -> str:
    """Set each row of a bracketed list apart with \\v, which keeps the line numbers."""
    rows = found[1]
    if ":" not in rows:
        rows = re.sub(r""";|,(?<=[^,"']{4}["'],)""", "\v", rows.rstrip().rstrip(","))
        rows = re.sub(r",\s*\n\s*", ",", rows)
    return f"\v{rows}\v" + "\n\v" * (found[1].count("\n") - rows.count("\n"))


def _blocks(text: str) -> Iterator[list[Row]]:
    """Runs of rows. Prose ends a run, and so does a blank line unless a grid goes on below."""
    block: list[Row] = []
    gap = False
    for number, line in enumerate(LIST.sub(_unfold, COMMENT.sub("\v", text)).split("\n"), 1):
        gap = gap or not line.strip(" ")
        for piece in line.split("\v"):
            cells = _puzzle(Row(number, "", piece)) or _cells(piece)
            if cells is None and "\v" not in line:
                yield block
                block = []
            elif cells:
                if gap and block:
                    spaced = len(block) > 1 and block[-1].number - block[-2].number > 1
                    if len(cells) != len(block[-1].cells) or len(block) >= len(cells) - 1 + spaced:
                        yield block
                        block = []
                block.append(Row(number, cells, piece))
                gap = False
    yield block


def _puzzle(line: Row) -> str:
    """The longest word that looks like a whole puzzle, damaged or not, and is no solution."""
    words = [
        w for w in LONG.findall(line.text) if len(w.translate(MARKS)) * 5 <= len(w) or len(w) > 128
    ]
    unsolved = [word for word in words if len(word) not in AREAS or word.strip("123456789")]
    best = max(unsolved or words, key=len, default="")
    if sum(len(word) == len(best) for word in unsolved) > 1:
        raise line.error("this line holds two puzzles, or a puzzle and a damaged solution")
    return best


def _cells(line: str) -> Sequence[str] | None:
    """Split a line into cells. Prose gives None, and an empty cell is ""."""
    line = re.sub(r"""[\[\]{}()"'`]""", "", re.sub("[│┃║]", "|", line))
    if RULE.fullmatch(line):
        return []
    boxes = re.split(r"\|+", line.strip())
    if len(boxes) > 3 and not boxes[-1]:
        label, *boxes, _ = boxes
        if len(boxes) < 4 or len(boxes[0]) > 7 and len(boxes) == 4:
            count = 3 if len(boxes[0]) in (3, 6, 7, 9) and len(boxes) == 2 else len(boxes)
            step = round(len(boxes[0]) / count)
            if step and len(set(map(len, boxes))) == 1 and not re.search("[^\\d\\s|A-G]", line):
                cuts = [
                    slice(i * step, None if i == count - 1 else (i + 1) * step)
                    for i in range(count)
                ]
                return label.split() + [box[cut].strip() for box in boxes for cut in cuts]
        else:
            line = "|".join(label.split() + boxes)
    fields = [field.strip() for field in line.split(max(",;\t|", key=line.count))]
    if len(fields) > 3 and not any(
        len(f) > 2 and re.fullmatch(r"[\d. ]+", f) and f not in VALUES for f in fields
    ):
        words = sum(field not in VALUES and bool(WORD.search(field)) for field in fields)
        return None if words and 2 * words >= sum(map(bool, fields)) else fields
    tokens = re.sub("[,;|:]", " ", line).split()
    if len(tokens) > 3 and all(token in VALUES for token in tokens):
        return tokens
    joined = "".join(tokens)
    if (
        len(joined) in (16, 17, 256)
        and re.fullmatch(r"[\dA-Pa-g._x·]+", joined)
        and not joined.isalpha()
    ):
        return joined
    if word := WORD.search(line):
        tokens = re.sub("[,;|:]", " ", line[: word.start()]).split()
        if len("".join(tokens)) < 4:
            return None
    cells = tokens if len(tokens) > 11 and max(map(len, tokens)) < 3 else "".join(tokens)
    return cells if 2 * sum(cell in VALUES for cell in cells) >= len(cells) else None


def _boards(block: list[Row]) -> list[Board]:
    widths = [len(row.cells) for row in block if len(row.cells) > 3]
    if not widths or all(ASIDE.fullmatch(row.text.strip()) for row in block) and len(block) < 3:
        return []
    width = mode([w for w in widths if w in AREAS[1:]] or widths)
    rows = [r for r in block if len(r.cells) == width or not ASIDE.fullmatch(r.text.strip())]
    for row in rows:
        if len(row.cells) != width:
            raise row.error(f"this row has {len(row.cells)} cells, but the others have {width}")
    if (
        width in AREAS[1:]
        or width == 16
        and all(VALUES.get(c, 0) < 5 for r in rows for c in r.cells)
    ):
        return [_board([row]) for row in rows]
    return [_board(_checked(rows[start : start + width])) for start in range(0, len(rows), width)]


def _checked(rows: list[Row]) -> list[Row]:
    for row in rows:
        if len(row.cells) != len(rows) or len(rows) not in BOX_SHAPES:
            raise row.error(f"this grid has {len(rows)} rows, and this row {len(row.cells)} cells")
    return rows


def _board(rows: list[Row]) -> Board:
    size = isqrt(sum(len(row.cells) for row in rows))
    for row in rows:
        for cell in row.cells:
            if VALUES.get(cell, 99) > size:
                raise row.error(f"{cell!r:.20} is not a blank or a digit from 1 to {size}")
    return Board(bytes(VALUES[cell] for row in rows for cell in row.cells))
