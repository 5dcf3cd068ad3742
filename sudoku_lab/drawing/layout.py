"""Where the nodes of a tree go, in pixels, and how much of each label there is room for."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import sub
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from .svg import Point

ANSWER, DEAD_END, REPEAT = "✓", "✗", "↺"
LETTER, LINE = 7.3, 13  # the width of a character, and the height of a line
DOT, SPACE = 7, 4  # the width of a dot, and the least space beside a label
LEAST_GAP, FORK_GAP, MOST_GAP = 2, 8, 30  # between two levels
MARGIN = 60  # beside a tree of dots, for the labels of its path
MOST_LABELLED = 60  # dots. In a larger tree, only the path has labels.


class Label(NamedTuple):
    text: str
    marks: str = ""  # the last one gives the text its colour
    square: bool = False


class TreeNode(NamedTuple):
    label: Label
    choice: str  # on the edge from its parent
    parent: int  # a position in the list of nodes
    step: int | None  # where a click on it leads
    pruned: bool = False


class Shape(NamedTuple):
    """A box with rows of text in it, or a dot if there are none. The choice stands above it."""

    rows: Sequence[str]
    choice: str
    width: float
    height: int


class Style(NamedTuple):
    """How much of a tree's text is shown."""

    columns: int = 0  # characters across a box, or 0 for dots
    choices: str = "edge"  # on the "edge", in the "box", "beside" a dot, or "nowhere"
    names: bool = True  # "n=3", and not just "3"
    pruned_text: bool = True

    def shape(self, node: TreeNode) -> Shape:
        return self._shape(node.label, node.choice, node.pruned)

    @lru_cache(maxsize=1024)  # noqa: B019 - there are only a few styles
    def _shape(self, label: Label, choice: str, pruned: bool) -> Shape:
        if self.choices == "beside" or (pruned and not self.pruned_text):
            return Shape((), "", DOT - 2 * pruned, DOT)
        if not self.names:
            choice = ", ".join(part.split("=", 1)[-1] for part in choice.split(", "))
        if self.choices == "nowhere":
            choice = ""
        words = label.text if self.columns else ""
        if self.choices == "box":
            words, choice = choice or label.text, ""
        if not words:
            return Shape((), choice, DOT + 3, DOT + 3)
        rows = wrapped(f"{words} {label.marks}", self.columns)
        padding = 0 if pruned else 8
        return Shape(rows, choice, padding + max(map(text_width, rows)), 3 + LINE * len(rows))


CHOICES_IN_BOXES = Style(40, "box")
STYLES = (  # the fullest first
    *(Style(columns) for columns in (40, 14, 8)),
    Style(),
    CHOICES_IN_BOXES,
    Style(names=False),
    Style(40, "box", names=False),
    Style(pruned_text=False),
    Style(40, "box", pruned_text=False),
    Style(names=False, pruned_text=False),
    Style(8, "nowhere"),
)
DOTS = Style(choices="beside")


@lru_cache(maxsize=1024)
def wrapped(label: str, columns: int) -> list[str]:
    """A label's lines. A word is never broken, so a line may be longer than `columns`."""
    return wrap(label, columns, break_long_words=False, break_on_hyphens=False) or [""]


@lru_cache(maxsize=1024)
def columns_of(line: str) -> int:
    """How wide a line is in a monospace font."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in line)


def text_width(line: str) -> float:
    return LETTER * columns_of(line)


class Layout(NamedTuple):
    middles: list[float]  # of each node, from the tree's left edge
    levels: list[int]  # of each node. The root is on level 0.
    width: float


def lay_out(parents: Sequence[int], widths: Sequence[float]) -> Layout:
    """Node 0 is the root, and every other node comes after its parent.

    This is Reingold and Tilford's method: push each branch up against its siblings until their
    outlines touch, and put the parent above the middle. An outline has an entry for each level.
    """
    children: list[list[int]] = [[] for _ in parents]
    for node in range(1, len(parents)):
        children[parents[node]].append(node)
    middles = [0.0] * len(parents)  # from the parent's middle, until the last loop
    outlines: dict[int, tuple[list[float], list[float]]] = {}
    for node in reversed(range(len(parents))):
        left: list[float] = []
        right: list[float] = []
        shift = 0.0
        for child in children[node]:
            its_left, its_right = outlines.pop(child)
            middles[child] = shift = max(map(sub, right, its_left), default=0)
            left += [x + shift for x in its_left[len(left) :]]
            right[: len(its_right)] = [x + shift for x in its_right]
        for child in children[node]:
            middles[child] -= shift / 2
        left, right = [x - shift / 2 for x in left], [x - shift / 2 for x in right]
        outlines[node] = [-widths[node] / 2, *left], [widths[node] / 2, *right]
    left, right = outlines[0]
    middles[0], levels = -min(left), [0]
    for node in range(1, len(parents)):
        middles[node] += middles[parents[node]]
        levels.append(levels[parents[node]] + 1)
    return Layout(middles, levels, max(right) - min(left))


class TreeGeometry:
    """A tree in one style. It spreads out into spare room, and dots squeeze into too little."""

    def __init__(
        self, nodes: Sequence[TreeNode], style: Style, width: float, height: float
    ) -> None:
        self.nodes, self.style, self.shapes = nodes, style, list(map(style.shape, nodes))
        widths = [
            max(shape.width, text_width(shape.choice))
            + (SPACE if shape.choice or shape.rows else 0)
            for shape in self.shapes
        ]
        middles, self.levels, least_width = lay_out([node.parent for node in nodes], widths)
        margin, most_stretch = (MARGIN, 12) if style is DOTS else (4, 1.25 if style.columns else 2)
        self.stretch = min((width - 2 * margin) / least_width, most_stretch)
        self.xs = [round(margin + middle * self.stretch) for middle in middles]
        self.width = round(2 * margin + least_width * self.stretch)
        self._stack_levels(height)
        is_crowded = style is DOTS and (self.stretch < 1 or self.height < DOT * len(self.tops))
        self.radius = 2 if is_crowded else 3
        self.fits = self.stretch >= 1 and self.height <= height

    def _stack_levels(self, height: float) -> None:
        """From the top, a level has a gap for slanting edges, a row of choices, and the nodes."""
        count = max(self.levels) + 1
        self.heights, self.choice_rows = [0] * count, [0] * count
        gaps = [0.0, *[LEAST_GAP] * (count - 1)]
        for node, shape, level, x in zip(self.nodes, self.shapes, self.levels, self.xs):
            if shape.choice:
                self.choice_rows[level] = LINE
            if self.style is DOTS:
                continue
            self.heights[level] = max(self.heights[level], shape.height)
            if x != self.xs[node.parent]:
                gaps[level] = FORK_GAP
        taken = 16 + sum(self.heights) + sum(self.choice_rows)
        scale = (height - taken) / max(1, sum(gaps))
        if self.style is not DOTS:
            scale = min(max(scale, 1), 6)
        gaps = [min(gap * scale, MOST_GAP) for gap in gaps]
        bottoms = list(accumulate(map(sum, zip(gaps, self.choice_rows, self.heights)), initial=8.0))
        self.tops = [round(bottom - height) for bottom, height in zip(bottoms[1:], self.heights)]
        self.height = round(bottoms[-1] + 8)
        ys = [top + height // 2 for top, height in zip(self.tops, self.heights)]
        self.centres = [(x, ys[level]) for x, level in zip(self.xs, self.levels)]

    def choice_level(self, position: int) -> float:
        return self.tops[self.levels[position]] - LINE / 2

    def edge(self, position: int) -> list[Point]:
        """From its parent down to its choice, or else to itself. It slants only between levels."""
        if position == 0:
            return []
        parent, level = self.nodes[position].parent, self.levels[position]
        start, end = self.centres[parent], self.centres[position]
        points: list[Point] = [start]
        if self.heights[level - 1] > DOT + 3:
            points.append((start[0], self.tops[level - 1] + self.heights[level - 1]))
        points.append((end[0], self.tops[level] - self.choice_rows[level]))
        shape = self.shapes[position]
        if not shape.choice and not (shape.rows and self.nodes[position].pruned):
            points.append(end)
        return points

    def side_labels(
        self, path: list[int], shown: Collection[int]
    ) -> Iterator[tuple[int, float, float, float]]:
        """The position, middle and width of each choice that has room beside its dot."""
        if self.style is not DOTS:
            return
        others = [position for position in shown if not self.nodes[position].pruned]
        is_small = sum(not node.pruned for node in self.nodes) <= MOST_LABELLED + 1
        pitch = (self.tops[-1] - self.tops[0]) / max(1, len(self.tops) - 1)
        dots = [(x, level, 4 * DOT) for x, level in zip(self.xs, self.levels)]
        taken: list[tuple[float, int, float]] = []  # each label's middle, level and width
        for position in dict.fromkeys(path[::-1] + (others if is_small else [])):
            (middle, y), level = self.centres[position], self.levels[position]
            width = text_width(self.nodes[position].choice)
            near = [each for each in taken if pitch * abs(level - each[1]) < LINE - 1]
            if position not in path:  # it must not look like the label of another dot
                near += [dot for dot in dots if dot[1] == level and dot[0] != middle]
            for x in middle + width / 2 + DOT, middle - width / 2 - DOT:
                is_clear = all(2 * abs(x - its_x) > width + other for its_x, _, other in near)
                if is_clear and 0 < width / 2 < x < self.width - width / 2:
                    taken.append((x, level, width))
                    yield position, x, y, width
                    break
