"""Lines -> the rows of each puzzle, without the ids, rules, labels and margins around them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase, digits

from ..board import Board
from ..rules import BOX_SHAPES, EMPTY
from .cells import AREAS, BAR, BLANKS, VALUES
from .errors import lost_row, wrong_length, wrong_shape, wrong_width
from .kinds import NUMBER, LineKind
from .lines import Line, lines

CELLS_OF_A_4X4 = set("01234" + BLANKS)
NUMBERS = [str(n) for n in range(26)]
LABELS = (NUMBERS, NUMBERS[1:], ascii_uppercase, "123456789ABCDEFG", "0123456789ABCDEF")


def puzzles(text: str) -> Iterator[list[Line]]:
    """Each puzzle in a text, as the rows of a grid or as a single line."""
    for block in filter(None, _blocks(lines(text))):
        if len(block) == 9 and all(len(row.text) == len(row.cells) == 9 for row in block):
            yield block  # the commonest grid, found cheaply
            continue
        width = usual_width(block)
        rows = _without_numbers(block, width)
        rows = _without_empty_fields(rows, width)
        rows = _without_dashes(rows, width)
        if _is_one_to_a_line(rows, width):
            yield from _one_to_a_line(rows, width)
        else:
            yield from _grids(rows, width, text)


def usual_width(rows: list[Line]) -> int:
    """The commonest length of row, unless some row is as long as a whole puzzle."""
    filled = [row for row in rows if any(row.cells) and not _is_dashes(row)] or rows
    counts = Counter(len(row.cells) for row in filled)
    return max(counts, key=lambda n: (n > 16 and n in AREAS, n > 3, counts[n], n in BOX_SHAPES, n))


def check_widths(rows: list[Line], width: int) -> None:
    for row in rows:
        if len(row.cells) != width:
            model = next((other for other in rows if len(other.cells) == width), row)
            raise wrong_width(row, width, model)


def _blocks(found: Iterable[Line]) -> Iterator[list[Line]]:
    """Runs of rows. A title ends a run, and so does a gap unless the grid goes on below it."""
    block: list[Line] = []
    after_gap = in_saved_game = False
    for line in found:
        if line.kind is LineKind.ROW and not in_saved_game:
            if after_gap and block and not _goes_on(block, len(line.cells)):
                yield block
                block = []
            block.append(line)
            after_gap = False
        elif line.kind is LineKind.TITLE:
            yield block
            block, in_saved_game = [], line.text.strip() == "[State]"
        elif line.kind is LineKind.GAP:
            after_gap = True
    yield block


def _goes_on(block: list[Line], width: int) -> bool:
    """Whether a row of this width belongs to the grid above it, perhaps as one with a typo."""
    if width >= 36 or len(block) > 2 * width:
        return False
    usual = usual_width(block)
    rows = [row for row in _without_dashes(block, usual) if len(row.cells) > 3]
    if len(rows) >= usual or _has_row_labels(rows, usual):
        return False  # the grid has all its rows
    slack = 0 if _is_number(block[0]) else 1
    return any(abs(len(row.cells) - width) <= slack for row in rows)


def _is_number(row: Line) -> bool:
    """Whether this could be an id, a date or a count."""
    if len(row.cells) > 24 or not all(row.cells) or BAR.search(row.text):
        return False
    return len(row.cells) < 4 or bool(NUMBER.fullmatch("".join(row.cells)))


def _without_numbers(block: list[Line], width: int) -> list[Line]:
    """Leave out ids, dates and a count. Among puzzles on lines, another number may be a cut one."""
    is_grid = width > 3 and sum(len(row.cells) == width for row in block) > 1
    rows = [row for row in block if (is_grid and len(row.cells) == width) or not _is_number(row)]
    numbers = list(filter(_is_number, block)) if _is_one_to_a_line(rows, width) and rows else []
    are_alike = len({row.text.strip(digits) for row in numbers}) == 1
    is_one_each = len(numbers) >= len(rows) and (len(rows) > 1 or _is_number(block[0]))
    for row in numbers:
        text = "".join(row.cells)
        is_id = (are_alike and is_one_each) or (row is block[0] and text.isdigit())
        is_aside = is_id if len(text) < 4 else not text.isdigit()
        if not is_aside and text != str(len(rows)):
            raise row.error(f"{text!r} is not a whole puzzle, nor the count of them, {len(rows)}")
    return rows


def _without_empty_fields(rows: list[Line], width: int) -> list[Line]:
    """A spreadsheet's empty rows only set puzzles apart, unless the puzzles have empty cells."""
    filled = [row for row in rows if any(row.cells)]
    is_empty_board = not filled and len(rows) == width and width in BOX_SHAPES
    if is_empty_board or (width < 36 and not all(all(row.cells) for row in filled)):
        return rows
    return filled


def _without_dashes(rows: list[Line], width: int) -> list[Line]:
    """A row of dashes is a rule, unless blanks are dashes too and the grid needs that row."""
    others = [row for row in rows if not _is_dashes(row)]
    if width not in BOX_SHAPES or (others and not any("-" in row.cells for row in others)):
        return others
    rows = [row for row in rows if len(row.cells) == width or not _is_dashes(row)]
    if len(rows) % width == 0 or _has_column_labels(rows, width):
        return rows
    band, bands = BOX_SHAPES[width]  # rows in a band of boxes, and bands in the grid
    if len(rows) == width + bands + 1 and _is_dashes(rows[0]) and _is_dashes(rows[-1]):
        rows = rows[1:-1]
    if len(rows) == width + bands - 1 and all(map(_is_dashes, rows[band :: band + 1])):
        return [row for n, row in enumerate(rows) if n % (band + 1) != band]
    return others if len(others) % width == 0 else rows


def _is_dashes(row: Line) -> bool:
    return "-" in row.cells[:1] and set(row.cells) == {"-"}


def _is_one_to_a_line(rows: list[Line], width: int) -> bool:
    if width not in (15, 16, 17):
        return not rows or width > 30 or (len(rows) == 1 and width > 11)
    # These are 4x4s or the rows of a 16x16, which soon needs digits above 4.
    if len(rows) < 3:
        return all(len(set(row.cells) - CELLS_OF_A_4X4 - {""}) < 2 for row in rows)  # or a typo
    return sum(set(row.cells) <= CELLS_OF_A_4X4 for row in rows) > len(rows) / 2


def _one_to_a_line(rows: list[Line], width: int) -> Iterator[list[Line]]:
    area = next((area for area in AREAS if abs(area - width) < 4), 81)
    size = AREAS[area]
    for row in rows:
        if len(row.cells) in (12 * 12, 25 * 25):
            raise wrong_shape([row])
        if len(row.cells) != area:
            cause = f"this line has {len(row.cells)} cells, but a {size}x{size} needs {area}"
            raise wrong_length(row, area, cause)
    if len(rows) == area == 16:
        as_one = Board(bytes(VALUES.get(cell, EMPTY) for row in rows for cell in row.cells))
        if not as_one.clashes():
            raise rows[0].error("one 16x16 or sixteen 4x4s? Give parse lists of rows")
    return ([row] for row in rows)


def _grids(block: list[Line], width: int, text: str) -> Iterator[list[Line]]:
    """Take off labels and margins, and cut what is left into grids."""
    if _has_column_labels(block, width):
        block = block[1:]
    check_widths(block, width)
    rows = block
    if _has_row_labels(rows, width):
        rows = [replace(row, cells=row.cells[1:]) for row in rows]
    is_sheet = not all(all(row.cells) for row in rows)
    if is_sheet:
        rows = _without_margins(rows)
    size = len(rows[0].cells)
    if size not in BOX_SHAPES or len(rows) % size or (is_sheet and len(rows) != size):
        is_short = len(rows) < size or (len(rows) % size > 1 and not is_sheet)
        lost = lost_row(block, text) if is_short and size < 25 else None
        raise lost or wrong_shape(rows)
    return (rows[top : top + size] for top in range(0, len(rows), size))


def _has_column_labels(rows: list[Line], width: int) -> bool:
    """123456789 can be a row too, so it is taken for labels only if the grid has no need of it."""
    labels = [cell for cell in rows[0].cells if cell]
    is_spare = len(rows) - 1 in BOX_SHAPES or (len(labels) == width - 1 in BOX_SHAPES)
    return len(rows) > 1 and is_spare and _counts_up(labels, typos=len(labels) // 9)


def _has_row_labels(rows: list[Line], width: int) -> bool:
    return len(rows) == width - 1 and _counts_up([row.cells[0] for row in rows], typos=1)


def _counts_up(labels: Sequence[str], typos: int) -> bool:
    """Whether these go 1 2 3, 0 1 2 or A B C, with at most so many wrong."""
    for series in LABELS:
        right = sum(label.upper() == expected for label, expected in zip(labels, series))
        if right >= max(len(labels) - typos, 3):
            return True
    return False


def _without_margins(rows: list[Line]) -> list[Line]:
    """Cut a grid from a larger sheet that is empty around it."""
    width = len(rows[0].cells)
    down = [n for n, row in enumerate(rows) if any(row.cells)]
    across = [n for n in range(width) if any(row.cells[n] for row in rows)]
    if not down:
        return rows
    left, right = (0, width) if width in BOX_SHAPES else (across[0], across[-1] + 1)
    used = rows[down[0] : down[-1] + 1]
    if len(used) != right - left:
        used = rows  # an empty row at the edge may belong to the grid
    return [replace(row, cells=row.cells[left:right]) for row in used]
