"""The picture of any small table: a maze, a chessboard, a matrix."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import Any

from ..rules import Cell
from .colours import GREYS, coloured, filled
from .svg import Picture, lines, rect, text


def draw_table(
    rows: Sequence[Sequence[object]],
    alt: str,
    left: Sequence[object] = (),
    top: Sequence[object] = (),
    shade: Collection[Cell] = (),
    fade: Collection[Cell] = (),
    unit: int = 32,
    group: tuple[int, int] = (0, 0),
    *,
    at: Cell | None = None,
    path: Sequence[Cell] = (),
    colours: Mapping[Cell, object] | None = None,
) -> Picture:
    """A table of short texts. `fade` strikes out; `group` rules off blocks.

    `at` is outlined, `path` is drawn as a line, and `colours` fills cells. A cell outside the
    table is left out, because a search often steps over the edge before it turns back.
    """
    if isinstance(path, Set):
        raise ValueError("path must be a list, because a set has no order. shade takes a set")
    x0 = 8 + 7 * max((len(str(label)) for label in left), default=-1)
    y0 = 20 if top else 1
    right, bottom = x0 + unit * max(map(len, rows), default=0), y0 + unit * len(rows)
    entries = {(r, c): entry for r, row in enumerate(rows) for c, entry in enumerate(row)}
    corners = {(row, col): (x0 + col * unit, y0 + row * unit) for row, col in entries}
    fills = {as_cell(cell, "colours"): colour for cell, colour in coloured(colours).items()}
    has_many_hues = len(set(map(str, fills.values())) - set(GREYS)) > 1

    boxes, texts = [], []
    for col, label in enumerate(top):
        texts.append(text(x0 + (col + 0.5) * unit, 14, label, "mid small soft"))
    for row, label in enumerate(left):
        texts.append(text(x0 - 5, y0 + (row + 0.5) * unit + 4, label, "end small soft"))
    for cell, (x, y) in corners.items():
        if cell in fills:
            boxes.append(filled(x, y, unit, fills[cell]))
            if has_many_hues:
                texts.append(text(x + 2, y + 11, initial(fills[cell]), "small"))
        boxes.append(rect(x, y, unit, unit, "thin"))
        style = "mid"
        if cell in shade:
            boxes.append(rect(x, y, unit, unit, "wash"))
            style = "mid blue bold"
        elif cell in fade:
            boxes.append(rect(x, y, unit, unit, "card"))
            style = "mid soft struck"
        texts.append(entry_in_cell(x + unit / 2, y + unit / 2, unit, entries[cell], style))

    ys = range(y0, bottom, group[0] * unit or bottom)[1:]
    xs = range(x0, right, group[1] * unit or right)[1:]
    rules = [[(x, y0), (x, bottom)] for x in xs] + [[(x0, y), (right + 1, y)] for y in ys]
    boxes.append(lines(rules, "thick"))
    if at is not None and (corner := corners.get(as_cell(at, "at"))):
        x, y = corner
        boxes += [rect(x + 1, y + 1, unit - 2, unit - 2, style) for style in ("glow", "bright")]
    route = [corners[cell] for step in path if (cell := as_cell(step, "path")) in corners]
    if route:
        middles = [(x + unit / 2, y + unit / 2) for x, y in route]
        boxes.append(lines([[middles[0], *middles]], "route faint"))  # one cell is a dot
    return Picture("".join(boxes + texts), right + 1, bottom + 1, alt)


def as_cell(value: Any, option: str) -> Cell:
    match value:
        case [row, col] if hasattr(row, "__index__") and hasattr(col, "__index__"):
            return row, col
    raise ValueError(f"{option}: a cell is (row, column), such as (0, 2), but got {value!r:.40}")


def initial(colour: object) -> str:
    """What tells two colours apart without colour vision."""
    name = str(colour)
    return name[0] if name.isalpha() else name.removeprefix("#")


def entry_in_cell(x: float, y: float, unit: int, entry: object, style: str) -> str:
    """A chess piece is too intricate for the size of ordinary text, so it fills its cell."""
    if isinstance(entry, str) and len(entry) == 1 and "♔" <= entry <= "♟":
        return f'<g font-size="{unit * 0.75:.0f}">{text(x, y + unit * 0.27, entry, style)}</g>'
    return text(x, y + 5, entry, style)
