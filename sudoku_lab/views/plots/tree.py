"""Draw a whole search tree: as the stepper does if it is small, and otherwise as its outline."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...drawing.layout import ANSWER, DEAD_END, LINE, REPEAT, TreeGeometry, text_width
from ...drawing.svg import Point
from ...trace import Trace
from ...tracing.recording import Recording
from ..search import START, Search, searches_of
from ..tree import legend, sentences, whole_tree
from .axes import (
    COLUMNS,
    Numbers,
    captions,
    colour,
    finish,
    font_size,
    new_axes,
    plain,
    whole_numbers,
)

LABEL_SIZE = 0.85  # of font.size. It stands for the 12 pixels of the stepper's labels.
HEIGHT = 560  # at most, in those pixels
GREEN, RED, BLUE, GREY = "#007A4D", "#B53C00", "#0B62B8", "#999999"
FILLS = {ANSWER: "#D9F2E6", DEAD_END: "#FBE6DC", REPEAT: "white", "": "#EFEFEF"}
DOT_STYLES: dict[str, dict[str, Any]] = {
    "": {"marker": "o", "color": "#61656B"},
    REPEAT: {"marker": "o", "color": "#61656B", "markerfacecolor": "white"},
    DEAD_END: {"marker": "s", "color": RED},
    ANSWER: {"marker": r"$\checkmark$", "color": GREEN, "gid": "answers"},
    "pruned": {"marker": "x", "color": RED, "gid": "pruned"},
}


def plot_tree(
    trace: Trace | Recording, ax: Axes | None = None, title: str = "", pruned: bool = True
) -> Axes:
    """The whole search tree, with its answers marked and the path that it ended on in bold."""
    [search] = searches_of([trace], "plot_tree(trace)")
    is_ours, ax = ax is None, new_axes(ax, 4.2)
    title = title or captions([search])[0]
    ax.set(xticks=[], yticks=[])
    width, height = np.array(ax.bbox.size) / pixel(ax)
    if is_ours:
        width, height = 0.98 * ax.figure.bbox.width / pixel(ax), HEIGHT
    whole = whole_tree(search, width, height, pruned, len(trace))
    if whole is None:
        return Outline(search).draw(ax, title)
    geometry = whole.geometry
    finish(ax, title, "", "").spines[:].set_visible(False)
    notes = sentences([legend(search, geometry), whole.note])
    ax.set_xlabel(plain(notes), fontsize=font_size(LABEL_SIZE), wrap=True)
    figure: Any = ax.figure
    if is_ours:
        figure.set_figheight((geometry.height + 90) * pixel(ax) / figure.dpi)
    left = (geometry.width - width) / 2
    ax.set(xlim=(left, left + width), ylim=(geometry.height if is_ours else height, 0))
    path = [whole.numbers.index(node) for node in search.final_path()]
    add_nodes(ax, geometry, path)
    add_lines(ax, map(geometry.edge, range(len(geometry.nodes))), color=GREY, lw=0.8, gid="edges")
    add_lines(ax, map(geometry.edge, path), color=BLUE, lw=2, gid="path")
    return ax


def pixel(ax: Axes) -> float:
    """One of the layout's pixels, in the figure's own."""
    return font_size(LABEL_SIZE) / 12 * ax.figure.dpi / 72


def add_lines(ax: Axes, strokes: Iterable[Sequence[Point]], **style: Any) -> None:
    """One line with gaps draws far faster than many lines."""
    points = [point for stroke in strokes if stroke for point in (*stroke, (np.nan, np.nan))]
    ax.plot(*np.reshape(points, (-1, 2)).T, zorder=1, **style)


def add_text(ax: Axes, x: float, y: float, words: str, **style: Any) -> None:
    font = {"family": "monospace", "size": font_size(LABEL_SIZE), "linespacing": 1.05}
    ax.text(x, y, plain(words), font, ha="center", va="center", in_layout=False, **style)


def add_nodes(ax: Axes, geometry: TreeGeometry, path: list[int]) -> None:
    dots: dict[str, list[Point]] = {kind: [] for kind in DOT_STYLES}
    for position, (node, shape) in enumerate(zip(geometry.nodes, geometry.shapes)):
        (x, y), mark = geometry.centres[position], node.label.marks[-1:]
        if shape.choice:
            tint = RED if node.pruned else BLUE if position in path else "black"
            add_text(ax, x, geometry.choice_level(position), shape.choice, color=tint, gid="choice")
        if not shape.rows:
            dots["pruned" if node.pruned else mark].append((x, y))
        elif node.pruned:
            add_text(ax, x, y, "\n".join(shape.rows), color=RED, gid="choice")
            add_lines(
                ax,
                [[(x - shape.width / 2, y + 3), (x + shape.width / 2, y - 3)]],
                color=RED,
                lw=0.8,
            )
        else:
            outline = BLUE if position in path else GREEN if mark == ANSWER else GREY
            box = {"boxstyle": "round,pad=0.2", "fc": FILLS[mark], "ec": outline}
            add_text(ax, x, y, "\n".join(shape.rows), bbox=box, gid="node")
    size = geometry.radius * font_size(LABEL_SIZE) / 6
    for kind, points in dots.items():
        its_size = font_size() if kind == ANSWER else size
        ax.plot(*np.reshape(points, (-1, 2)).T, ls="", ms=its_size, mew=0.9, **DOT_STYLES[kind])
    for position, left, top, _ in geometry.side_labels(path, range(len(geometry.nodes))):
        paper = {"boxstyle": "square,pad=0", "fc": "white", "lw": 0}
        tint = BLUE if position in path else "black"
        choice = geometry.nodes[position].choice
        add_text(ax, left, top, choice, color=tint, bbox=paper, gid="choice")


class Outline:
    """A tree too large for dots. Each array has an entry for each node; a leaf is one unit wide."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.nodes, parents = search.tree()
        self.parents = np.array(parents)
        self.levels = self.down_the_paths(np.minimum(1, np.arange(len(parents))))
        self.widths = (np.bincount(self.parents[1:], minlength=len(parents)) == 0).astype(int)
        rows = np.split(np.argsort(self.levels, kind="stable"), np.bincount(self.levels).cumsum())
        for row in reversed(rows[1:]):
            np.add.at(self.widths, self.parents[row], self.widths[row])
        # Siblings side by side: each starts where the one before it ends.
        order = 1 + np.argsort(self.parents[1:], kind="stable")
        starts, family = self.widths[order].cumsum() - self.widths[order], self.parents[order]
        offsets = np.zeros_like(self.widths)
        offsets[order] = starts - starts[np.searchsorted(family, family)]
        self.middles = self.down_the_paths(offsets) + self.widths / 2

    def down_the_paths(self, amounts: Numbers) -> Numbers:
        """Each node's amount plus those of all above it. Each round leaps twice as far."""
        above = self.parents
        while above.any():
            amounts, above = amounts + amounts[above], above[above]
        return amounts

    def draw(self, ax: Axes, title: str) -> Axes:
        search, deepest, marked = self.search, int(self.levels.max()), self.search.marked()
        top = int(np.sum(self.levels == 1) == 1)  # one outermost node needs no start above it
        margin = max(0.6, deepest / 40)
        ax.set(xlim=(0, self.widths[0]), ylim=(deepest + margin, top - margin))
        ax.spines["bottom"].set_visible(False)
        whole_numbers(ax.yaxis)
        answers, repeats = map(self.among, marked or ((), ()))
        below_top = self.levels > top
        self.add_edges(ax, np.flatnonzero(below_top & ~repeats), colour(search.source.name))
        self.add_edges(ax, np.flatnonzero(below_top & repeats), GREY, "repeats earlier arguments")
        path = np.flatnonzero(self.among([START, *search.final_path()]))[top:]
        ax.plot(*self.xy(path), color="black", linewidth=2, gid="path")
        if len(stars := np.flatnonzero(answers)):
            size = float(np.clip(24 / len(stars) ** 0.2, 4, 12))
            x, y = self.xy(self.distinct(stars, COLUMNS // 4))
            ax.plot(x, y, "*", color=GREEN, ms=size, mew=0, gid="answers", label=search.answer_name)
        width, height = np.array(ax.bbox.size) / pixel(ax)
        if height / deepest > 1.5 * LINE:
            self.add_choices(ax, self.widths * width / self.widths[0])
        note = "" if marked else "too many calls to mark answers and repeats"
        return finish(ax, title, note, search.level_name, legend_gap=2)

    def among(self, nodes: Iterable[int]) -> Any:
        flags = np.zeros(len(self.nodes), bool)
        flags[[bisect_left(self.nodes, node) for node in nodes]] = True
        return flags

    def xy(self, positions: Any) -> tuple[Any, Any]:
        return self.middles[positions], self.levels[positions]

    def add_edges(self, ax: Axes, chosen: Numbers, tint: str, label: str | None = None) -> None:
        if len(chosen):
            width = float(np.clip(12 / len(chosen) ** 0.35, 0.35, 1.2))
            chosen = self.distinct(chosen, COLUMNS // 2)
            ends = zip(self.xy(self.parents[chosen]), self.xy(chosen))
            x, y = (np.column_stack([*pair, np.full(len(chosen), np.nan)]).ravel() for pair in ends)
            ax.plot(x, y, color=tint, linewidth=width, gid="edges", label=label)

    def distinct(self, positions: Numbers, columns: int) -> Numbers:
        """Of the nodes on a level that fall in the same column, keep only the first."""
        column = (self.middles[positions] * columns / self.widths[0]).astype(np.int64)
        places = self.levels[positions] * (columns + 1) + column
        return positions[np.unique(places, return_index=True)[1]]

    def add_choices(self, ax: Axes, room: Any) -> None:
        """Label each node whose branch is wider than its choice."""
        box = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": GREY}
        for position in np.flatnonzero(room > 2 * LINE)[1:].tolist():
            choice = self.search.choice(self.nodes[position])
            if choice and text_width(choice) + LINE < room[position]:
                add_text(ax, *self.xy(position), choice, bbox=box, gid="choice")
