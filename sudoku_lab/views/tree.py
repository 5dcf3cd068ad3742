"""A search's tree: whole when it is small, and otherwise the end of the path, folded."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from itertools import repeat, takewhile
from typing import NamedTuple

from ..drawing.layout import (
    ANSWER,
    CHOICES_IN_BOXES,
    DEAD_END,
    DOTS,
    REPEAT,
    STYLES,
    Label,
    TreeGeometry,
    TreeNode,
)
from ..drawing.trees import TreePainter
from .choices import Option
from .panels import Panel, picture_panel
from .search import START, Search
from .wording import counted

WIDTH, HEIGHT = 830, 300  # what JupyterLab leaves in a 1280x720 window
MOST_NODES, MOST_PRUNED = 300, 2_000  # in a tree that is drawn whole, apart from its root
MOST_ZOOM = 1.4  # of a tree that has room to spare
LEAST_STRETCH = 0.35  # below which the crosses of pruned options would run together
FOLDED_LEVELS = 11  # at most
FOLDS, FOLDED_PRUNED = 3, 9  # the latest finished branches and pruned options under a node
MEANINGS = {ANSWER: "an answer", DEAD_END: "a dead end", REPEAT: "the same arguments as before"}
AS_DOTS = {DEAD_END: "■", REPEAT: "○"}


class WholeTree(NamedTuple):
    """Every node as it ends up, and where it goes."""

    numbers: list[int | None]  # of the node at each position, or None for a pruned option
    geometry: TreeGeometry
    note: str  # on what was left out


def tree_node(search: Search, number: int, parent: int, step: int) -> TreeNode:
    if number == START:
        return TreeNode(Label("start"), "", 0, 0)
    began, _ = search.span(number)
    return TreeNode(search.label(number, step), search.choice(number), parent, began)


def pruned_node(option: Option, parent: int) -> TreeNode:
    return TreeNode(Label(""), option.text, parent, option.step, pruned=True)


def whole_tree(
    search: Search, width: float, height: float, pruned: bool, last: int
) -> WholeTree | None:
    """As it stands at step `last`, in the fullest style that fits. None if it is too large."""
    if search.source.nodes_at(last) > MOST_NODES + 1:
        return None
    top = list(search.children(START))
    root = top[0] if len(top) == 1 and not search.choice(top[0]) else START
    numbers: list[int | None] = [root]
    nodes = [tree_node(search, root, 0, last)]
    for position, number in enumerate(numbers):  # which grows, level by level
        for option in [] if number is None else search.options(number):
            if option.step > last:
                break
            if option.child is not None:
                numbers.append(option.child)
                nodes.append(tree_node(search, option.child, position, last))
            elif pruned:
                numbers.append(None)
                nodes.append(pruned_node(option, position))
    crosses = numbers.count(None)
    for style in (*STYLES, DOTS) if crosses <= MOST_PRUNED else ():
        geometry = TreeGeometry(nodes, style, width, height)
        if geometry.fits or (style is DOTS and (geometry.stretch > LEAST_STRETCH or not crosses)):
            return WholeTree(numbers, geometry, "")
    without = whole_tree(search, width, height, False, last)
    return without and without._replace(note=f"No room for {counted(crosses, 'pruned option')}.")


def legend(search: Search, geometry: TreeGeometry) -> str:
    """How to read this tree: its boxes, and the marks that it has."""
    found = set()
    for node, shape in zip(geometry.nodes, geometry.shapes):
        for mark in node.label.marks:
            found.add((mark, mark if shape.rows else AS_DOTS.get(mark, mark)))
    parts = [f"{sign} {MEANINGS[mark]}" for mark, sign in sorted(found)]
    if any(node.pruned for node in geometry.nodes):
        parts.append("crossed out: pruned, so no call was made")
    if any("→" in row for shape in geometry.shapes for row in shape.rows):
        parts.insert(0, "→ what it returned")
    has_labels = geometry.style.columns and geometry.style.choices != "box"
    return "; ".join([search.key, *parts] if has_labels and search.key else parts)


class TreeView:
    def __init__(self, search: Search, room: float) -> None:
        self.search, self.room = search, room
        self._whole = lru_cache(maxsize=4)(self._lay_out)
        self._node = lru_cache(maxsize=1024)(partial(tree_node, search))
        self._finished = lru_cache(maxsize=256)(self._find_finished)

    def panel(self, path: list[int], step: int, secret: bool, pruned: bool = True) -> Panel:
        """If `secret`, the nodes to come are not drawn, and no room is left for them."""
        if not self.search.has_tree:
            return Panel("")
        if not (whole := self._whole(pruned, step if secret else len(self.search.source))):
            return self._folded(path, step, pruned)
        numbers, spans, painter, notes = whole
        nodes, to_come = {}, []
        for position, (node, (began, ended)) in enumerate(zip(painter.geometry.nodes, spans)):
            if position and (node.step or 0) > step:
                to_come += [] if node.pruned else [position]
            else:
                nodes[position] = node if ended <= step else self._node(numbers[position], 0, began)
        on_path = [numbers.index(number) for number in path]
        alt = f"Search tree: {counted(self.search.source.nodes_at(step), 'node')} so far"
        alt += f", {len(path)} on the path"
        if crosses := sum(node.pruned for node in nodes.values()):
            alt += f", {counted(crosses, 'option')} pruned"
        picture = painter.picture(nodes, on_path, to_come, alt)
        zoom = min(MOST_ZOOM, self.room / picture.width, HEIGHT / picture.height)
        return picture_panel(picture, notes, max(1, round(zoom, 2)))

    def _lay_out(
        self, pruned: bool, last: int
    ) -> tuple[list[int | None], list[tuple[int, int]], TreePainter, str] | None:
        if not (whole := whole_tree(self.search, self.room, HEIGHT, pruned, last)):
            return None
        spans = [self.search.span(number) if number else (0, 0) for number in whole.numbers]
        notes = sentences([legend(self.search, whole.geometry), whole.note])
        return whole.numbers, spans, TreePainter(whole.geometry), notes

    def _folded(self, path: list[int], step: int, pruned: bool) -> Panel:
        """As much of the end of the path as fits. Under each node hang its finished options."""
        shown = [START, *path][-FOLDED_LEVELS:]
        # Nothing changes under a waiting node, so take it as it was when its child began.
        steps = [*(self.search.span(child)[0] for child in shown[1:]), step]
        children = [*shown[1:], None]
        families = list(map(self._finished, shown, children, steps, repeat(pruned)))

        @cache
        def drawn_from(first: int) -> tuple[TreeGeometry, list[int]]:
            nodes = [] if shown[first] == START else [TreeNode(Label("…"), "", 0, None)]
            on_path = [0]
            for number, when, finished in zip(shown[first:], steps[first:], families[first:]):
                nodes.append(self._node(number, on_path[-1], when))
                on_path.append(len(nodes) - 1)
                nodes += [node._replace(parent=on_path[-1]) for node, _ in finished]
            return TreeGeometry(nodes, CHOICES_IN_BOXES, self.room, HEIGHT), on_path[1:]

        first = 0
        if not drawn_from(0)[0].fits:
            first = bisect_left(range(len(shown) - 2), True, key=lambda n: drawn_from(n)[0].fits)
        geometry, on_path = drawn_from(first)
        notes = [legend(self.search, geometry)]
        if sizes := [f"{size:,}" for family in families[first:] for _, size in family if size]:
            notes.append("A finished branch is folded: △ counts its nodes")
        if shown[first] != START:
            hidden = counted(len(path) - len(shown[first:]) + 1, "more level")
            notes.append(f"Not shown: {hidden} above, and the branches there")
        alt = f"Search tree: {counted(len(path), 'node')} on the path; folded branches:"
        nodes, alt = dict(enumerate(geometry.nodes)), " ".join([alt, *sizes])
        picture = TreePainter(geometry).picture(nodes, on_path, [], alt)
        return picture_panel(picture, sentences(notes))

    def _find_finished(
        self, parent: int, running: int | None, step: int, pruned: bool
    ) -> list[tuple[TreeNode, int]]:
        """The finished options of a node, and their sizes. The earliest of many share one fold."""
        search = self.search
        begun = takewhile(lambda node: search.span(node)[0] <= step, search.children(parent))
        done = [node for node in begun if node != running]
        merged = done[: 1 - FOLDS] if len(done) > FOLDS else []
        groups = [("…", "", merged)] if merged else []
        for node in done[len(merged) :]:
            marks = ANSWER if search.holds_answer(node) else ""
            groups.append((search.choice(node), marks, [node]))
        found = []
        for words, marks, nodes in groups:
            size, began = sum(map(search.size, nodes)), search.span(nodes[0])[0]
            found.append((TreeNode(Label("", marks, True), f"{words} △{size:,}", 0, began), size))
        crossed = [option for option in search.pruned(parent) if pruned and option.step <= step]
        found += [(pruned_node(option, 0), 0) for option in crossed[-FOLDED_PRUNED:]]
        return sorted(found, key=lambda pair: (pair[0].step, not pair[0].pruned))


def sentences(parts: Iterable[str]) -> str:
    return " ".join(f"{part[0].upper()}{part[1:].rstrip('.')}." for part in parts if part)
