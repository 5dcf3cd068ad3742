"""Text, files and nested lists -> Board: lines become rows, rows blocks, and blocks boards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from charset_normalizer import from_bytes

from .board import Board
from .rules import BOX_SHAPES, EMPTY, SYMBOLS

Row = tuple[str, Sequence[str]]  # a place such as "line 4", and the cells as written there
MAX_SIZE = 250_000_000  # bytes in a file, or characters in a text
AREAS = [size * size for size in BOX_SHAPES]
BLANKS = dict.fromkeys([*".0_xX·•*?-", "", "null", "None", "nil", "nan", "NaN"], EMPTY)
VALUES = BLANKS | {f"{n}{end}": max(n, 0) for n in range(-1, 17) for end in ("", ".", ".0")}
VALUES |= {letter: n for n in range(10, 17) for letter in (SYMBOLS[n], SYMBOLS[n].lower())}
LETTERS = BLANKS | {letter: n for n, letter in enumerate("ABCDEFGHIJKLMNOP", 1)}
LABELS = re.compile(r"0?123(45?6?|45678(9(101112131415(16)?)?)?)?|ABCD(EF(GH[IJ](JKLMNOP)?)?)?")
NO_CELLS = str.maketrans("", "", "0123456789._xX·•*?-OolI")  # O and l are likely slips
COMMENT = re.compile(r"[#%/](?<!\S.)((?<=#)(?!\d+[:,\s]|[A-Z/0]+[!?]|N/A)|(?<=%)|[/*]).*")
LIST = re.compile(r"[\[{(]([^\[\]{}()]{7,}+)[\]})]")  # a pair of brackets with none inside
RULE = re.compile(r"(?=[\W_]*+$).*[-=─━═~].*|[_*]{10,15}|[_*]{17,35}")  # ---+--- and the like
LONG = re.compile(r"[^\s,;:|/=\"'`<>\[\]{}()]{16,}|(?<![^\s,;])[0-4.]{12,}(?![^\s,;])")
WORD = re.compile(r"\b(?![xXOolI]++(\b|\d|_))([^\W\d_]{2}|[rRcC]\d)|^(?=.*(=|->|→)|[A-Z]\d{3,6}$)")
MOVE = re.compile(r"(?!.*\S{12}).{,20}(\(\d+, ?\d+\)|[rR]\d+[cC]\d).{,40}")  # (1, 3) or r1c3
STUMP = re.compile(r"(?=[\d.]{8})\d{,6}(\.\.\d|\d\.\.)[\d.]*|(?<=[,;\t])\d{7,}")  # a cut puzzle
BESIDE = re.compile(r"[\d.]|(^|[,;\t])[,;\t]")  # a field that is empty or holds cells
ASIDE = re.compile(r"\d{1,7}\W?|(?=\d*[5-9])(\d{8}|\d{10,14})|20\d{6}|\d{1,4}([-/.x]\d{1,8}){1,2}")


def parse(source: object) -> Board:
    """Read one puzzle from text, nested lists or a NumPy array."""
    source = source.tolist() if hasattr(source, "tolist") else source
    if isinstance(source, str | Board):
        boards = _read(source.lstrip("\ufeff")) if isinstance(source, str) else [source]
        if len(boards) > 1:
            raise ValueError(f"This text holds {len(boards)} puzzles: to read several, use load")
        return boards[0]
    if not isinstance(source, list | tuple) or not source:
        raise ValueError(f"parse takes text or rows (load takes a file), but got {source!r:.40}")
    rows = [row.tolist() if hasattr(row, "tolist") else row for row in source]
    if all(isinstance(row, str) for row in rows) and len(rows[0]) > 3:
        return parse("\n".join(r.replace(" ", ".") if len(r) == len(rows) else r for r in rows))
    nested = all(isinstance(row, list | tuple) for row in rows)
    named = [(f"row {n}", row) for n, row in enumerate(rows, 1)] if nested else [("list", rows)]
    rows = [(at, [(c != 0 and str(c).strip()) or "." for c in row]) for at, row in named]
    return _board(_even(rows, sorted(len(row) for _, row in rows)[len(rows) // 2]))


def load(path: str | Path) -> list[Board]:
    """Read every puzzle in a file."""
    if (path := Path(path)).stat().st_size > MAX_SIZE:
        raise ValueError(f"{path.name} is over the limit of {MAX_SIZE:,} bytes: split it up")
    found = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=99)
    return _read(str(found.best() or ""), f"{path.name}, ")


def _read(text: str, name: str = "") -> list[Board]:
    if len(text) > MAX_SIZE:
        raise ValueError(f"This text is over the limit of {MAX_SIZE:,} characters: split it up")
    text = LIST.sub(_unfold, COMMENT.sub("\v", text.replace("\r\n", "\n").replace("\r", "\n")))
    if not (boards := [_board(rows) for block in _blocks(text, name) for rows in _puzzles(block)]):
        raise ValueError(f"{name}no puzzle found: it needs 16, 36, 81 or 256 cells")
    puzzles, full = ([b for b in boards if (EMPTY in b.digits) == gaps] for gaps in (True, False))
    agree = (a in (EMPTY, b) for p, f in zip(puzzles, full) for a, b in zip(p.digits, f.digits))
    return puzzles if len(puzzles) == len(full) and all(agree) else boards  # leave out the answers


def _unfold(found: re.Match[str]) -> str:
    """Set the rows of a bracketed list apart with \\v, which leaves line numbers as they are."""
    if ":" not in (rows := found[1].rstrip().rstrip(",")):  # a JSON object stays in one piece
        rows = re.sub(r",\s+", ",", re.sub(r""";|,(?<=[^,"']{4}["'],)""", "\v", rows))
    return f"\v{rows}\v" + "\n\v" * (found[1].count("\n") - rows.count("\n"))


def _blocks(text: str, name: str) -> Iterator[list[Row]]:
    """Runs of rows. Prose ends a run, and so does a blank line unless the grid goes on below."""
    block, gap, spaced = list[Row](), False, False
    paired = bool(re.search(r'(?im)^"?(solution|[1-9]{81})"?[,;\t]"?[\w.]', text[:999]))
    for number, line in enumerate(text.split("\n"), 1):
        gap, place = gap or not line.strip(" "), f"{name}line {number}"
        for piece in [] if MOVE.fullmatch(line) else line.split("\v"):
            cells = "" if RULE.fullmatch(piece) else _word(piece, place, paired) or _cells(piece)
            goes_on = cells and block and len(block[-1][1]) == len(cells) > len(block) + 1 - spaced
            if (cells and gap and not goes_on) or (cells is None and "\v" not in line):
                yield block
                block = []
            if cells:
                block.append((place, cells))
                gap, spaced = False, gap
    yield block


def _word(line: str, place: str, paired: bool) -> str:
    """The word that is a puzzle, whole or damaged, among a line's ids, ratings and solution."""
    long = [w for w in LONG.findall(line) if len(w) > 99 or len(w.translate(NO_CELLS)) < len(w) / 5]
    unsolved = [word for word in long if len(word) not in AREAS or word.strip("123456789")]
    best = unsolved[0] if len(unsolved) == 1 else max(unsolved or long, key=len, default="")
    if len(unsolved) > 1 and sum(len(word) == len(best) for word in unsolved) > 1:
        raise ValueError(f"{place}: this line has two puzzles, or a puzzle and a damaged solution")
    if "+" in line and not unsolved and re.search(r"\d[eE]\+[1-9]\d\b", line):
        raise ValueError(f"{place}: a spreadsheet has rounded the puzzle; format its cell as text")
    if long and not unsolved and (paired or BESIDE.search(line.replace(best, ""))):
        raise ValueError(f"{place}: this line has a solved grid, but no whole puzzle beside it")
    return best


def _cells(line: str) -> Sequence[str] | None:
    """Split a line into cells, with "" for an empty one. Prose gives None."""
    line = re.sub(r"""[][{}()"'`]|^[rR](ow ?)?(?=\d+[\s,;:|])""", "", re.sub("[│┃║]", "|", line))
    label, *boxes = re.split(r"\|+", line.rstrip())
    if len(boxes) > 2 and not boxes.pop():  # in a closed frame, a space can be a blank
        n, wide = len(boxes), len(boxes[0])
        if n > 4 or (n == 4 and wide < 8 and all(len(box.strip()) < 3 for box in boxes)):
            line = ";".join(label.split() + boxes)  # a table, with a bar after every cell
        elif "." not in line and {*map(len, boxes)} == {wide} and not WORD.search(line):
            n = 3 if n == 2 and wide in (3, 6, 7, 9) else n
            cut = [box[i * wide // n : (i + 1) * wide // n] for box in boxes for i in range(n)]
            return label.split() + [cell.strip() for cell in cut]
    fields = [field.strip() for field in line.split(max(",;\t", key=line.count))]
    if len(fields) > 4 or (len(fields) > 2 and not re.search(r"([\d.] ?){3}", line)):
        words = [field not in VALUES and bool(WORD.search(field)) for field in fields if field]
        if words[:1] != [True] or 2 * sum(words) < len(words):  # not a title or a header
            return fields
    if len(tokens := re.findall(r"[^\s,;:|]+", line)) > 3 and set(tokens) <= VALUES.keys():
        return tokens
    if re.fullmatch(r"[\dA-Pa-g._x·]{15,}", cells := "".join(tokens)) and "," not in line:
        return cells  # letters here are the digits of a 16x16, not words
    if WORD.search(line) and len(cells := re.sub(r"[\s,;:|]", "", WORD.split(line, 1)[0])) < 4:
        return stump[0] if (stump := STUMP.search(line)) else None
    return cells if 2 * sum(cell in VALUES for cell in cells) >= len(cells) else None


def _puzzles(block: list[Row]) -> list[list[Row]]:
    """Leave out ids, dates and labels, then deal a block into puzzles: a row or a grid each."""
    widths = Counter(len(cells) for _, cells in block if len(cells) > 3 and any(cells))
    width = max(widths, key=lambda n: (n in AREAS[1:], widths[n]), default=0)
    rows, sheet = [], any(any(cells) and not all(cells) for _, cells in block if width < 36)
    for place, cells in block:
        text = cells if isinstance(cells, str) else "".join(cells)
        aside = len(cells) < 4 or not text or bool(ASIDE.fullmatch(text))  # an id, count or date
        if width >= 16 and (text is not cells or (text.isdigit() and len(text) > 3)):
            aside = text in ("", str(len(block) - 1))  # anything else may be a puzzle cut short
        if sheet or not aside or (text and len(cells) == width and widths[width] > 1):
            rows.append((place, cells))
    rows = block if 0 < len(rows) < width in BOX_SHAPES else rows
    if len(rows) - 1 in BOX_SHAPES and LABELS.fullmatch("".join(rows[0][1]).upper()):
        rows = rows[1:]  # column labels; row labels are next
    if len(rows) == width - 1 and LABELS.fullmatch("".join(row[0] for _, row in rows).upper()):
        rows, width = [(place, cells[1:]) for place, cells in rows], width - 1
    if width == 16 and 2 * sum(set(row) <= set("1234.0_xX·-") for _, row in rows) > len(rows):
        if len(_even(rows, 16)) == 16 and not _board(rows).clashes():
            raise ValueError(f"{rows[0][0]}: one 16x16 or sixteen 4x4s? Give parse lists of rows")
    elif rows and width < 36:  # anything wider is a whole puzzle on each line
        return _grids(_even(rows, width), width)
    return [[row] for row in _even(rows, width)]


def _grids(rows: list[Row], width: int) -> list[list[Row]]:
    """Cut a block into grids, or cut one grid from a sheet with empty cells around it."""
    if width in BOX_SHAPES and len(rows) % width == 0 and all(all(cells) for _, cells in rows):
        return [rows[top : top + width] for top in range(0, len(rows), width)]
    down = [n for n, (_, cells) in enumerate(rows) if any(cells)]
    across = [n for n in range(width) if any(cells[n] for _, cells in rows)]
    for size in [width] if width in BOX_SHAPES else BOX_SHAPES:  # where could it start?
        tops = range(max(0, down[-1] + 1 - size), min(down[0], len(rows) - size) + 1)
        lefts = range(max(0, across[-1] + 1 - size), min(across[0], width - size) + 1)
        if len(tops) * len(lefts) > 1:
            raise ValueError(f"{rows[0][0]}: empty cells hide the grid's edge; write 0 for blanks")
        if tops and lefts:
            return [[(at, cells[lefts[0] :][:size]) for at, cells in rows[tops[0] :][:size]]]
    return [rows]


def _even(rows: list[Row], width: int) -> list[Row]:
    for place, cells in rows:
        if len(cells) != width:
            raise ValueError(f"{place}: this row has {len(cells)} cells, but others have {width}")
    return rows


def _board(rows: list[Row]) -> Board:
    cells = rows[0][1] if len(rows) == 1 else [cell for _, row in rows for cell in row]
    size, width = int(len(cells) ** 0.5), len(rows[0][1])
    if len(cells) not in AREAS or len(rows) not in (1, size):
        found = f"{len(rows)} rows of {width} cells" if rows[1:] else f"{width} cells"
        raise ValueError(f"{rows[0][0]}: found {found}, but a puzzle is 4x4, 6x6, 9x9 or 16x16")
    values = LETTERS if size == 16 and len(set(cells) & set("HIJKLMNP")) > 2 else VALUES  # A to P
    digits = bytes(map(values.get, cells, [99] * len(cells)))  # 99 marks an unknown symbol
    if size == 16 and 0 < cells.count("0") <= 16 > max(digits):  # too few 0s to be blanks: 0 to F
        zero = 1 if cells.count("0") > 1 else 99  # a lone 0 may as well be a slip
        digits = bytes(zero if cell == "0" else n and n + 1 for n, cell in zip(digits, cells))
    if wrong := digits.lstrip(bytes(range(size + 1))):
        place, cell = rows[-len(wrong) // width][0], cells[-len(wrong)]
        raise ValueError(f"{place}: {cell!r:.20} is not a blank or a digit from 1 to {size}")
    if isinstance(cells, list) and 0 < cells.count("") < digits.count(EMPTY):
        raise ValueError(f"{rows[cells.index('') // width][0]}: a cell is missing from this row")
    return Board(digits)
