"""A tree as SVG."""

from collections.abc import Iterable, Mapping
from functools import cache

from .layout import ANSWER, DEAD_END, LINE, REPEAT, TreeGeometry, TreeNode
from .svg import Picture, escape, rect, text

COLOURS = {"": "", ANSWER: "green bold", DEAD_END: "red", REPEAT: "soft"}


def path_element(strokes: Iterable[str], style: str) -> str:
    joined = "".join(strokes)
    return f'<path d="{joined}" class="{style}"/>' if joined else ""


class TreePainter:
    """Draws one geometry frame after frame, and keeps the pieces that it has made."""

    def __init__(self, geometry: TreeGeometry) -> None:
        self.geometry = geometry
        self.edge, self.cross, self.node = cache(self._edge), cache(self._cross), cache(self._node)

    def picture(
        self, nodes: Mapping[int, TreeNode], path: list[int], to_come: list[int], alt: str
    ) -> Picture:
        """`nodes` are by position, as they stand now. Those to come get only a dashed edge."""
        geometry, on_path = self.geometry, set(path)
        body = path_element(map(self.edge, to_come), "dashed")
        body += path_element(map(self.edge, nodes), "thin")
        body += path_element(map(self.edge, path), "bright")
        body += path_element((self.cross(n) for n, node in nodes.items() if node.pruned), "slash")
        parts = [self.node(n, node, n in on_path, [n] == path[-1:]) for n, node in nodes.items()]
        for position, x, y, width in geometry.side_labels(path, nodes):
            style = "blue bold" if position in on_path else "soft"
            parts.append(rect(x - width / 2, y - 5.5, width, 11, "paper", 3))
            parts.append(text(x, y + 4, geometry.nodes[position].choice, style))
        body += f'<g class="mid small mono">{"".join(parts)}</g>'
        return Picture(body, geometry.width, geometry.height, alt)

    def _edge(self, position: int) -> str:
        points = self.geometry.edge(position)
        return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points) if points else ""

    def _cross(self, position: int) -> str:
        if self.geometry.shapes[position].rows:
            return ""
        (x, y), arm = self.geometry.centre(position), self.geometry.radius
        return f"M{x - arm:.0f} {y - arm:.0f}l{2 * arm} {2 * arm}m0 {-2 * arm}l{-2 * arm} {2 * arm}"

    def _node(self, position: int, node: TreeNode, on_path: bool, is_last: bool) -> str:
        shape = self.geometry.style.shape(node)
        x, y = self.geometry.centre(position)
        body = ""
        if shape.choice:
            style = "blue bold" if on_path else "red" if node.pruned else ""
            body = text(x, self.geometry.choice_level(position) + 4, shape.choice, style)
        if node.pruned:
            return body + "".join(text(x, y + 4, row, "red struck") for row in shape.rows)
        if shape.rows:
            box = x - shape.width / 2, y - shape.height / 2, shape.width, shape.height
            styles = ["paper", "glow" if is_last else "card", "bright" if on_path else "thin"]
            body += "".join(rect(*box, style, 1 if node.label.square else 7) for style in styles)
            style = COLOURS[node.label.marks[-1:]]
            for n, row in enumerate(shape.rows):
                body += text(x, box[1] + 12 + LINE * n, row, style)
        else:
            body += self._dot(x, y, node.label.marks, on_path, is_last)
        if (words := f"{node.choice}: {node.label.text}".strip(": ")) not in shape.rows:
            body += f"<title>{escape(words)}</title>"
        link = "" if node.step is None else f' data-go="{node.step}"'
        state = ' aria-current="true"' if is_last else ""
        return f"<g{link}{state}>{body}</g>"

    def _dot(self, x: float, y: float, marks: str, on_path: bool, is_last: bool) -> str:
        radius = self.geometry.radius + 0.5
        box = x - radius, y - radius, 2 * radius, 2 * radius
        glow = rect(x - 8, y - 8, 16, 16, "glow", 8) if is_last else ""
        if ANSWER in marks:
            tick = text(x, y + 4, ANSWER, "paper bold")
            return glow + rect(x - 6, y - 6, 12, 12, "green", 6) + tick
        if DEAD_END in marks:
            return glow + rect(*box, "red")
        if REPEAT in marks and not on_path:
            return rect(*box, "soft", 8) + rect(
                x - radius + 1, y - radius + 1, 2 * radius - 2, 2 * radius - 2, "paper", 8
            )
        return glow + rect(*box, "blue" if on_path else "soft", 8)
