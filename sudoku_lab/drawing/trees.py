"""A tree as SVG, with a box for each node."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from .layout import columns_of, lay_out, wrapped
from .svg import Picture, Point, lines, rect, text

ANSWER, DEAD_END, REPEAT = "✓", "✗", "↺"
COLOURS = {"": "", ANSWER: "green bold", DEAD_END: "red", REPEAT: "red"}
WRAPS = (60, 24, 16, 10, 1)  # characters in a line of a label, tried in turn until the tree fits
LETTER, LINE = 7.3, 14  # the width of a character, and the height of a line
CHAIN_GAP, FORK_GAP = 3, 16  # between two levels


class Label(NamedTuple):
    text: str
    marks: str = ""  # the last one gives the text its colour
    square: bool = False


class TreeNode(NamedTuple):
    label: Label
    parent: int  # a position in the list of nodes
    step: int | None  # where a click on it leads
    on_path: bool = False
    folds: int = 0  # how many nodes it stands for, if it is a folded branch


class TreeGeometry:
    """Where some nodes go, in pixels. Labels are wrapped only as far as `room` demands."""

    def __init__(self, nodes: Sequence[TreeNode], room: float) -> None:
        parents = [node.parent for node in nodes]
        for self.columns in WRAPS:
            boxes = [self.box(node.label) for node in nodes]
            self.layout = lay_out(parents, [width + 8 for _, width, _ in boxes])
            if self.layout.widths[0] <= room:
                break
        levels = self.layout.levels
        heights, gaps = [0.0] * (max(levels) + 1), [CHAIN_GAP] * (max(levels) + 1)
        children = Counter(parents[1:])
        for position, (level, (_, _, height)) in enumerate(zip(levels, boxes)):
            heights[level] = max(heights[level], height)
            if children[position] > 1:
                gaps[level] = FORK_GAP
        self.tops = list(accumulate(map(sum, zip(heights, gaps)), initial=2.0))
        self.bottoms = [top + height for top, height in zip(self.tops, heights)]
        self.width, self.height = round(self.layout.widths[0]), self.bottoms[-1] + 2

    def box(self, label: Label) -> tuple[list[str], float, float]:
        """Its lines, its width and its height."""
        rows = wrapped(f"{label.text} {label.marks}", self.columns)
        return rows, 12 + LETTER * max(map(columns_of, rows)), 2 + LINE * len(rows)

    def top(self, position: int) -> Point:
        return self.layout.middles[position], self.tops[self.layout.levels[position]]

    def edge(self, parent: int, child: int) -> list[Point]:
        """It runs from inside one box to inside the other, and slants only between the levels."""
        (x0, y0), (x1, y1) = self.top(parent), self.top(child)
        return [
            (x0, y0 + 8),
            (x0, self.bottoms[self.layout.levels[parent]]),
            (x1, y1),
            (x1, y1 + 8),
        ]

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width and self.height <= height

    def picture(
        self, nodes: Mapping[int, TreeNode], alt: str, dashed: Iterable[list[Point]] = ()
    ) -> Picture:
        """Draw the nodes at these positions. A label may be shorter than the one that had room."""
        last = max((position for position in nodes if nodes[position].on_path), default=None)
        edges: dict[bool, list[list[Point]]] = {False: [], True: []}
        boxes = ""
        for position, node in nodes.items():
            if position:
                edges[node.on_path].append(self.edge(node.parent, position))
            boxes += self.node_svg(node, position, position == last)
        body = lines(dashed, "dashed") + lines(edges[False], "thin") + lines(edges[True], "bright")
        body += f'<g class="mid small mono">{boxes}</g>'
        return Picture(body, self.width, self.height, alt)

    def node_svg(self, node: TreeNode, position: int, is_last: bool) -> str:
        (x, y), (rows, width, height) = self.top(position), self.box(node.label)
        styles = ["paper", "glow"] if is_last else ["paper"]
        styles.append("bright" if node.on_path else "thin")
        corner = 1 if node.label.square else 8
        body = "".join(rect(x - width / 2, y, width, height, style, corner) for style in styles)
        style = COLOURS[node.label.marks[-1:]] or ("bold" if node.on_path else "soft")
        body += "".join(text(x, y + 12 + LINE * n, row, style) for n, row in enumerate(rows))
        link = "" if node.step is None else f' data-go="{node.step}"'
        state = ' aria-current="true"' if is_last else ""
        return f"<g{link}{state}>{body}</g>"
