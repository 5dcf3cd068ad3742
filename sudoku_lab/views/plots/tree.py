"""Draw a whole search tree, with labels on as many levels as have room for them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ...trace import Trace
from .axes import COLUMNS, colour, finish, font_size, new_axes, plain, whole_numbers
from .outline import Layout, Outline, layout_of, outline_of
from .searches import Numbers, Search, captions, check_searches

MOST_ROWS = 64  # branch ends in a tree that is drawn sideways
MOST_LABELLED_LEVELS = 30
LABEL_SIZE = 0.8  # of font.size
LINE_HEIGHT, PADDING = 1.2, 0.7  # of a label's font size; the padding includes a gap between boxes
GREEN, PALE_GREEN, GREY = "#007A4D", "#D9F2E6", "#999999"


def plot_tree(trace: Search, ax: Axes | None = None, title: str = "") -> Axes:
    """The whole search tree, with its answers starred and the path that it ended on in bold."""
    check_searches([trace], "plot_tree(trace)")
    outline = outline_of(trace)
    layout = layout_of(outline.sizes)
    is_trace = isinstance(trace, Trace)
    # Arguments make long labels, which need a row each.
    sideways = not is_trace and layout.deepest < layout.leaves <= MOST_ROWS
    ax = new_axes(ax, 4.2 if is_trace else height_for(layout, sideways))
    drawing = Drawing(ax, outline, layout, colour(trace.name), sideways)
    drawing.set_limits()
    drawing.add_legend_entries("solution" if is_trace else "found an answer")

    along = "branch ends" if sideways else "branch ends, in the order reached"
    across = "nodes from the root" if is_trace else "depth"
    xlabel, ylabel = (across, along) if sideways else (along, across)
    finish(ax, title or captions([trace])[0], xlabel, ylabel)
    add_note(ax, "; ".join(filter(None, [outline.key, outline.unmarked])))
    labelled = drawing.add_labels()
    if not labelled:
        add_note(ax, outline.unmarked)
    drawing.add_edges()
    drawing.add_stars(np.setdiff1d(outline.answers, labelled).astype(np.int64))
    return ax


def height_for(layout: Layout, sideways: bool) -> float:
    """Inches that give each row of calls room for its labels."""
    if sideways:
        row = 0.36 if layout.leaves <= MOST_ROWS / 2 else 0.22  # two lines of text, or one
        return max(3.2, 1.8 + row * layout.leaves)
    if layout.deepest > MOST_LABELLED_LEVELS:
        return 4.2
    return min(9, max(3.2, 1.8 + 0.65 * layout.deepest))


def add_note(ax: Axes, note: str) -> None:
    """Put a note under the x axis's own label, in place of any earlier note."""
    label = ax.get_xlabel().partition("\n")[0]
    ax.set_xlabel(f"{label}\n{plain(note)}".strip())
    if legend := ax.get_legend():
        legend.borderaxespad = 5.2 if note else 4.2


class Drawing:
    """One tree on one pair of axes, with its root at the top or else at the left."""

    def __init__(
        self, ax: Axes, outline: Outline, layout: Layout, tint: str, sideways: bool
    ) -> None:
        self.ax, self.outline, self.layout = ax, outline, layout
        self.tint, self.sideways = tint, sideways
        self.answers, self.repeats = set(outline.answers), set(outline.repeats)
        margin = 0.5 + layout.leaves / 50
        self.first_spot, self.last_spot = 1 - margin, layout.leaves + margin
        margin = max(0.6, layout.deepest / 40)
        self.first_level, self.last_level = outline.top - margin, layout.deepest + margin

    def turned(self, along: Any, across: Any) -> tuple[Any, Any]:
        """From along a level and across the levels to x and y, or back again."""
        return (across, along) if self.sideways else (along, across)

    def xy(self, nodes: Any) -> tuple[Any, Any]:
        return self.turned(self.layout.spots[nodes], self.layout.levels[nodes])

    def set_limits(self) -> None:
        x, y = self.turned((self.first_spot, self.last_spot), (self.first_level, self.last_level))
        self.ax.set(xlim=x, ylim=y[::-1])
        whole_numbers(self.ax.xaxis)
        whole_numbers(self.ax.yaxis)

    def add_legend_entries(self, answer: str) -> None:
        if self.answers:
            self.ax.plot([], [], "*", color=GREEN, markersize=10, label=answer)
        if self.repeats:
            self.ax.plot([], [], "--", color=GREY, label="repeats earlier arguments")

    def add_edges(self) -> None:
        nodes = np.arange(self.outline.top + 1, len(self.outline.sizes))
        is_repeat = np.isin(nodes, self.outline.repeats)
        self.add_lines(nodes[is_repeat], GREY, "--" if is_repeat.sum() < COLUMNS else "-")
        self.add_lines(nodes[~is_repeat], self.tint, "-")
        self.ax.plot(*self.xy(self.outline.path), color="black", linewidth=2, gid="path")

    def add_lines(self, nodes: Numbers, tint: str, dashes: str) -> None:
        """Join nodes to their parents. One line with gaps draws far faster than many lines."""
        width = float(np.clip(12 / max(1, len(nodes)) ** 0.35, 0.35, 1.2))
        nodes = self.distinct(nodes, COLUMNS // 2)
        gaps = np.full(len(nodes), np.nan)
        (x0, y0), (x1, y1) = self.xy(self.layout.parents[nodes]), self.xy(nodes)
        x, y = np.column_stack([x0, x1, gaps]).ravel(), np.column_stack([y0, y1, gaps]).ravel()
        self.ax.plot(x, y, dashes, color=tint, linewidth=width, gid="edges")

    def distinct(self, nodes: Numbers, columns: int) -> Numbers:
        """Of the nodes on a level that fall in the same column, keep only the first."""
        column = (self.layout.spots[nodes] * columns / self.layout.leaves).astype(np.int64)
        places = self.layout.levels[nodes] * (columns + 1) + column
        return nodes[np.unique(places, return_index=True)[1]]

    def add_stars(self, nodes: Numbers) -> None:
        size = float(np.clip(24 / max(1, len(nodes)) ** 0.2, 4, 12))
        x, y = self.xy(self.distinct(nodes, COLUMNS // 4))
        self.ax.plot(x, y, "*", color=GREEN, markersize=size, markeredgewidth=0, gid="answers")

    def add_labels(self) -> list[int]:
        """Label each level that has room. Return the nodes that got a label."""
        per_spot, per_level = self.scales()
        line = font_size(LABEL_SIZE * (LINE_HEIGHT + PADDING))
        if per_level < line:
            return []
        labelled: list[int] = []
        for level in range(1, self.layout.deepest + 1):
            nodes = np.flatnonzero(self.layout.levels == level)
            rooms = self.gaps(nodes) * per_spot
            if rooms.min() < line * 0.8:
                continue
            for node, text in self.fitting_texts(nodes, rooms, per_level).items():
                self.add_box(node, text)
                labelled.append(node)
        return labelled

    def scales(self) -> tuple[float, float]:
        """The points from one branch end to the next, and from one level to the next."""
        figure: Any = self.ax.figure
        if engine := figure.figure.get_layout_engine():
            engine.execute(figure.figure)  # which settles the size of the axes
        along, across = self.turned(*(self.ax.bbox.size * 72 / figure.dpi))
        per_spot = along / (self.last_spot - self.first_spot)
        return per_spot, across / (self.last_level - self.first_level)

    def gaps(self, nodes: Numbers) -> Any:
        """How wide each node of a level can be without meeting a neighbour or the plot's edge."""
        spots = self.layout.spots[nodes]
        between = np.diff([2 * self.first_spot - spots[0], *spots, 2 * self.last_spot - spots[-1]])
        return np.minimum(between[:-1], between[1:])

    def fitting_texts(self, nodes: Numbers, rooms: Any, per_level: float) -> dict[int, str]:
        """The fullest text that fits each node. If one node has none, the level goes without."""
        found = {}
        for node, room in zip(nodes.tolist(), rooms):
            width, height = self.turned(room, per_level * 0.9)
            texts = self.outline.texts(node)
            if node in self.answers:
                texts = [f"★ {text}" for text in texts]
            fitting = next((text for text in texts if fits(text, width, height)), None)
            if fitting is None:
                return {}
            found[node] = fitting
        return found

    def add_box(self, node: int, text: str) -> None:
        box: dict[str, Any] = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": self.tint}
        if node in self.answers:
            box.update(fc=PALE_GREEN, ec=GREEN)
        if node in self.repeats:
            box.update(ec=GREY, linestyle="--")
        if node in self.outline.path:
            box.update(ec="black")
        x, y = self.xy(node)
        size = font_size(LABEL_SIZE)
        self.ax.text(x, y, plain(text), ha="center", va="center", fontsize=size, bbox=box)


def fits(text: str, width: float, height: float) -> bool:
    """Does a label's box fit in this many points?"""
    size, lines = font_size(LABEL_SIZE), text.split("\n")
    if (len(lines) * LINE_HEIGHT + PADDING / 2) * size > height:
        return False
    font = FontProperties(size=size)
    widths = [text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines]
    return max(widths) + PADDING * size <= width
