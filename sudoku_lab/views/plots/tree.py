"""Draw a whole search tree, with a label on each node that has room for one."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...drawing.layout import columns_of, lay_out, wrapped
from ...trace import Trace
from ...tracing.recording import Recording
from ..search import LONG, SHORT, START, USUAL, Search, searches_of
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

MOST_LABELLED_LEVELS = 30
LABEL_SIZE = 0.8  # of font.size
# Shares of a label's size. The padding includes a gap between boxes.
LETTER, LINE, PADDING = 0.64, 1.3, 0.7
GREEN, PALE_GREEN, GREY = "#007A4D", "#D9F2E6", "#999999"


def plot_tree(trace: Trace | Recording, ax: Axes | None = None, title: str = "") -> Axes:
    """The whole search tree, with its answers starred and the path that it ended on in bold."""
    [search] = searches_of([trace], "plot_tree(trace)")
    plot = TreePlot(search)
    deepest = int(plot.levels.max())
    height = 4.2  # inches. Labels that need a key are long, so their levels get more.
    if search.key and deepest <= MOST_LABELLED_LEVELS:
        height = min(9, max(3.2, 1.4 + 0.85 * deepest))
    ax = new_axes(ax, height)
    margin = max(0.6, deepest / 40)
    ax.set(xlim=(0, plot.widths[0]), ylim=(deepest + margin, plot.top - margin), xticks=[])
    ax.spines["bottom"].set_visible(False)
    whole_numbers(ax.yaxis)
    if plot.answers.any():
        ax.plot([], [], "*", color=GREEN, markersize=10, label=search.answer_name)
    if plot.repeats.any():
        ax.plot([], [], "--", color=GREY, label="repeats earlier arguments")
    note = "; ".join(filter(None, [search.key, plot.unmarked]))
    finish(ax, title or captions([search])[0], note, search.level_name, legend_gap=2)
    labelled = plot.add_labels(ax)
    if not labelled:
        ax.set_xlabel(plot.unmarked)
    plot.add_edges(ax)
    plot.add_stars(ax, np.setdiff1d(np.flatnonzero(plot.answers), labelled))
    return ax


class TreePlot:
    """Each array has an entry for each node. Every leaf is one unit wide."""

    def __init__(self, search: Search) -> None:
        self.search, self.tint = search, colour(search.source.name)
        self.nodes, parents = search.tree()
        layout = lay_out(parents, [1.0] * len(parents))
        self.middles = np.fromiter(layout.middles, float)
        self.widths = np.fromiter(layout.widths, float)
        self.levels, self.parents = np.fromiter(layout.levels, int), np.fromiter(parents, int)
        self.top = int(np.sum(self.levels == 1) == 1)  # one outermost node needs no start above it
        marked = search.marked()
        self.unmarked = "" if marked else "too many calls to mark answers and repeats"
        self.answers, self.repeats = map(self.among, marked or ((), ()))
        self.path = np.flatnonzero(self.among([START, *search.final_path()]))[self.top :]

    def among(self, nodes: Iterable[int]) -> Any:
        flags = np.zeros(len(self.nodes), bool)
        flags[[bisect_left(self.nodes, node) for node in nodes]] = True
        return flags

    def xy(self, positions: Any) -> tuple[Any, Any]:
        return self.middles[positions], self.levels[positions]

    def add_edges(self, ax: Axes) -> None:
        """Join nodes to their parents. One line with gaps draws far faster than many lines."""
        for is_repeat, tint in (True, GREY), (False, self.tint):
            chosen = np.flatnonzero((self.repeats == is_repeat) & (self.levels > self.top))
            dashes = "--" if is_repeat and len(chosen) < COLUMNS else "-"
            width = float(np.clip(12 / max(1, len(chosen)) ** 0.35, 0.35, 1.2))
            chosen = self.distinct(chosen, COLUMNS // 2)
            ends = zip(self.xy(self.parents[chosen]), self.xy(chosen))
            x, y = (np.column_stack([*pair, np.full(len(chosen), np.nan)]).ravel() for pair in ends)
            ax.plot(x, y, dashes, color=tint, linewidth=width, gid="edges")
        ax.plot(*self.xy(self.path), color="black", linewidth=2, gid="path")

    def distinct(self, positions: Numbers, columns: int) -> Numbers:
        """Of the nodes on a level that fall in the same column, keep only the first."""
        column = (self.middles[positions] * columns / self.widths[0]).astype(np.int64)
        places = self.levels[positions] * (columns + 1) + column
        return positions[np.unique(places, return_index=True)[1]]

    def add_stars(self, ax: Axes, positions: Numbers) -> None:
        size = float(np.clip(24 / max(1, len(positions)) ** 0.2, 4, 12))
        x, y = self.xy(self.distinct(positions, COLUMNS // 4))
        ax.plot(x, y, "*", color=GREEN, markersize=size, markeredgewidth=0, gid="answers")

    def add_labels(self, ax: Axes) -> list[int]:
        """Give each node the fullest label that fits over its branch. Return those that got one."""
        figure: Any = ax.figure
        if engine := figure.figure.get_layout_engine():
            engine.execute(figure.figure)  # which settles the size of the axes
        width, height = ax.bbox.size * 72 / figure.dpi / font_size(LABEL_SIZE)
        bottom, top = ax.get_ylim()
        most_lines = (height / (bottom - top) - PADDING) / LINE
        columns = ((self.widths * width / self.widths[0] - PADDING) / LETTER).astype(int)
        has_room = (columns > 0) & (self.levels > 0) & (most_lines >= 1)
        labelled = []
        for position in np.flatnonzero(has_room).tolist():
            for length in LONG, USUAL, SHORT:
                text = self.search.label(self.nodes[position], len(self.search.source), length).text
                rows = wrapped(f"★ {text}" if self.answers[position] else text, columns[position])
                if len(rows) <= most_lines and max(map(columns_of, rows)) <= columns[position]:
                    self.add_box(ax, position, "\n".join(rows))
                    labelled.append(position)
                    break
        return labelled

    def add_box(self, ax: Axes, position: int, text: str) -> None:
        box: dict[str, Any] = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": self.tint}
        if self.answers[position]:
            box.update(fc=PALE_GREEN, ec=GREEN)
        if self.repeats[position]:
            box.update(ec=GREY, linestyle="--")
        if position in self.path:
            box.update(ec="black")
        font = {"family": "monospace", "size": font_size(LABEL_SIZE)}
        ax.text(*self.xy(position), plain(text), font, ha="center", va="center", bbox=box)
