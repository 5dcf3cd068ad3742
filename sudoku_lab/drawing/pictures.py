"""The picture of a board. It takes plain digits."""

from collections.abc import Collection, Mapping
from functools import cache

from ..rules import BOX_SHAPES, SYMBOLS, Cell, Grid, cell_name
from .svg import Picture, glyphs, lines, rect, text

UNITS = {4: 54, 6: 44, 9: 31, 16: 24}  # the side of a cell, for each size of board
MARGIN = 16  # for the row and column numbers
SMALLEST_TEXT = 12
Spot = tuple[int, int, str]  # a character, and the middle of its base line


class Squares:
    """Where things go on a board whose cells are `unit` wide."""

    def __init__(self, size: int, unit: int) -> None:
        self.size, self.unit = size, unit
        self.edges = [MARGIN + n * unit for n in range(size + 1)]
        self.side = self.edges[-1] + 2
        self.digit_size = max(SMALLEST_TEXT, unit * 0.62)
        self.mark_size = max(SMALLEST_TEXT, unit * 0.32)
        self.xs = [round(edge + unit / 2) for edge in self.edges[:-1]]  # of a digit in each column
        self.ys = [round(edge + unit * 0.72) for edge in self.edges[:-1]]

    def square(self, cell: Cell, style: str, inset: float = 0, corner: float = 0) -> str:
        x, y, span = self.edges[cell[1]], self.edges[cell[0]], self.unit - 2 * inset
        return rect(x + inset, y + inset, span, span, style, corner)

    def centre(self, cell: Cell, symbol: str) -> Spot:
        return self.xs[cell[1]], self.ys[cell[0]], symbol

    def marks(self, cell: Cell, digits: Collection[int]) -> dict[int, Spot]:
        """Each mark has its own place. Sixteen would be unreadable, so a 16x16 lists four."""
        if self.size < 16:
            shape = BOX_SHAPES[self.size]
            return {d: self._part(cell, d - 1, shape, SYMBOLS[d]) for d in sorted(digits)}
        spots = {}
        for n, digit in enumerate(sorted(digits)[:4]):
            symbol = "+" if n == 3 and len(digits) > 4 else SYMBOLS[digit]
            spots[digit] = self._part(cell, n, (2, 2), symbol)
        return spots

    def _part(self, cell: Cell, number: int, shape: tuple[int, int], symbol: str) -> Spot:
        down, across = divmod(number, shape[1])
        x = self.edges[cell[1]] + 1 + (across + 0.5) * (self.unit - 2) / shape[1]
        y = self.edges[cell[0]] + 0.5 + (down + 0.5) * (self.unit - 1) / shape[0]
        return round(x), round(y + self.mark_size * 0.36), symbol

    def ruled(self, down: int, across: int, style: str) -> str:
        first, last = self.edges[0], self.edges[-1]
        level = [[(first, y), (last, y)] for y in self.edges[::down]]
        upright = [[(x, first), (x, last)] for x in self.edges[::across]]
        return lines(level + upright, style)

    def numbers(self) -> str:
        middles = list(enumerate(self.xs, 1))
        columns = "".join(text(x, 11, number) for number, x in middles)
        rows = "".join(text(7, y + 4, number) for number, y in middles)
        return f'<g class="mid soft small">{columns}{rows}</g>'


@cache
def empty_board(size: int, unit: int) -> str:
    squares = Squares(size, unit)
    rules = squares.ruled(1, 1, "thin") + squares.ruled(*BOX_SHAPES[size], "thick")
    return rules + squares.numbers()


def slashed(spots: list[Spot], size: float) -> str:
    strokes = [[(x - size / 2, y + 1), (x + size / 2, y - size * 0.8)] for x, y, _ in spots]
    return glyphs(spots, size, "red") + lines(strokes, "slash")


def written(squares: Squares, grid: Grid, clues: Grid) -> str:
    given: list[Spot] = []
    placed: list[Spot] = []
    for y, digits, its_clues in zip(squares.ys, grid, clues):
        for x, digit, clue in zip(squares.xs, digits, its_clues):
            if digit:
                (given if digit == clue else placed).append((x, y, SYMBOLS[digit]))
    return glyphs(given, squares.digit_size, "bold") + glyphs(placed, squares.digit_size, "blue")


def pencilled(
    squares: Squares, marks: Mapping[Cell, Collection[int]], struck: Collection[tuple[Cell, int]]
) -> str:
    shown = {cell: set(digits) for cell, digits in marks.items()}
    for cell, digit in struck:
        shown.setdefault(cell, set()).add(digit)
    kept: list[Spot] = []
    removed: list[Spot] = []
    for cell, digits in shown.items():
        for digit, spot in squares.marks(cell, digits).items():
            group = removed if (cell, digit) in struck and spot[2] != "+" else kept
            group.append(spot)
    return glyphs(kept, squares.mark_size, "soft") + slashed(removed, squares.mark_size)


def board_svg(
    grid: Grid,
    clues: Grid,
    marks: Mapping[Cell, Collection[int]],
    cell: Cell | None = None,
    shade: Collection[Cell] = (),
    ringed: Collection[Cell] = (),
    struck: Collection[tuple[Cell, int]] = (),
    stuck: Collection[Cell] = (),
    erased: int = 0,
    unit: int | None = None,
) -> Picture:
    """Clues are bold, placed digits blue. `struck` marks and the `erased` digit are slashed."""
    size = len(grid)
    squares = Squares(size, unit or UNITS[size])
    parts = [squares.square(at, "wash") for at in sorted(shade)]
    if cell:
        parts.append(squares.square(cell, "glow"))
    parts += [
        empty_board(size, squares.unit),
        written(squares, grid, clues),
        pencilled(squares, marks, struck),
    ]
    if cell and erased:
        parts.append(slashed([squares.centre(cell, SYMBOLS[erased])], squares.digit_size))
    if cell:
        parts.append(squares.square(cell, "bright", 1))
    parts += [squares.square(at, "alarm", squares.unit / 10, squares.unit) for at in sorted(ringed)]
    parts += [squares.square(at, "alarm", 2) for at in stuck]
    parts.append(glyphs([squares.centre(at, "?") for at in stuck], squares.digit_size, "red bold"))

    alt = f"{size}x{size} board: " + " ".join("".join([SYMBOLS[d] for d in row]) for row in grid)
    for label, group in ("outlined", [cell] if cell else []), ("ringed", ringed), ("stuck", stuck):
        if group:
            alt += f"; {label} {' '.join(map(cell_name, sorted(group)))}"
    return Picture("".join(parts), squares.side, squares.side, alt)
