"""A tree as SVG."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from .layout import ANSWER, DEAD_END, LINE, REPEAT, Label, Style, TreeGeometry, TreeNode
from .svg import Picture, escape, rect, text

COLOURS = {"": "", ANSWER: "green bold", DEAD_END: "red", REPEAT: "soft"}


def path_element(strokes: Iterable[str], style: str) -> str:
    joined = "".join(strokes)
    return f'<path d="{joined}" class="{style}"/>' if joined else ""


class TreePainter:
    """Draws one geometry frame after frame, and keeps the pieces that it has made."""

    def __init__(self, geometry: TreeGeometry) -> None:
        self.geometry, self.cross, self.node = geometry, cache(self._cross), cache(self._node)
        strokes = map(geometry.edge, range(len(geometry.nodes)))
        self.edges = ["M" + " ".join([f"{x} {y}" for x, y in each]) for each in strokes]

    def picture(
        self, nodes: Mapping[int, TreeNode], path: list[int], to_come: list[int], alt: str
    ) -> Picture:
        """`nodes` are by position, as they stand now. Those to come get only a dashed edge."""
        geometry, on_path, body = self.geometry, set(path), ""
        for positions, style in (to_come, "dashed"), (nodes, "thin"), (path, "bright"):
            body += path_element([self.edges[n] for n in positions if n], style)
        body += path_element((self.cross(n) for n, node in nodes.items() if node.pruned), "slash")
        parts = [self.node(n, node, n in on_path, [n] == path[-1:]) for n, node in nodes.items()]
        for position, x, y, width in geometry.side_labels(path, nodes):
            style = "blue bold" if position in on_path else "soft"
            parts.append(rect(x - width / 2, y - 5.5, width, 11, "paper", 3))
            parts.append(text(x, y + 4, geometry.nodes[position].choice, style))
        body += f'<g class="mid small mono">{"".join(parts)}</g>'
        return Picture(body, geometry.width, geometry.height, alt)

    def _cross(self, position: int) -> str:
        if self.geometry.shapes[position].rows:
            return ""
        (x, y), arm = self.geometry.centres[position], self.geometry.radius
        return f"M{x - arm} {y - arm}l{2 * arm} {2 * arm}m0 {-2 * arm}l{-2 * arm} {2 * arm}"

    def _node(self, position: int, node: TreeNode, on_path: bool, is_last: bool) -> str:
        geometry, (x, y) = self.geometry, self.geometry.centres[position]
        shape, body = geometry.style.shape(node), ""
        if shape.choice:
            style = "blue bold" if on_path else "red" if node.pruned else ""
            body = text(x, geometry.choice_level(position) + 4, shape.choice, style)
        if node.pruned:
            return body + "".join(text(x, y + 4, row, "red struck") for row in shape.rows)
        mark = figure(node.label, node.choice, geometry.style, geometry.radius, on_path, is_last)
        link = "" if node.step is None else f' data-go="{node.step}"'
        state = ' aria-current="true"' if is_last else ""
        return f'<g{link}{state}>{body}<g transform="translate({x} {y})">{mark}</g></g>'


@lru_cache(maxsize=4096)
def figure(
    label: Label, choice: str, style: Style, radius: int, on_path: bool, is_last: bool
) -> str:
    """A node's box or dot, around (0, 0), so that it can be used again when the tree has moved."""
    rows, _, width, height = style.shape(TreeNode(label, choice, 0, 0))
    words = f"{choice}: {label.text}".strip(": ")
    title = "" if words in rows else f"<title>{escape(words)}</title>"
    if not rows:
        return dot(radius + 0.5, label.marks, on_path, is_last) + title
    styles = ["paper", "glow" if is_last else "card", "bright" if on_path else "thin"]
    box = -width / 2, -height / 2, width, height
    body = "".join(rect(*box, each, 1 if label.square else 7) for each in styles)
    for n, row in enumerate(rows):
        body += text(0, box[1] + 12 + LINE * n, row, COLOURS[label.marks[-1:]])
    return body + title


def dot(radius: float, marks: str, on_path: bool, is_last: bool) -> str:
    glow = square(8, "glow") if is_last else ""
    if ANSWER in marks:
        return glow + square(6, "green") + text(0, 4, ANSWER, "paper bold")
    if DEAD_END in marks:
        return glow + square(radius, "red", corner=0)
    if REPEAT in marks and not on_path:
        return square(radius, "soft") + square(radius - 1, "paper")
    return glow + square(radius, "blue" if on_path else "soft")


def square(radius: float, style: str, corner: int = 8) -> str:
    return rect(-radius, -radius, 2 * radius, 2 * radius, style, corner)
