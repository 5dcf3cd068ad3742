"""The stepper's tree: whole when it fits, and otherwise the end of the path, folded."""

from bisect import bisect_left
from functools import cached_property
from itertools import takewhile

from ..drawing.svg import Picture
from ..drawing.trees import ANSWER, REPEAT, Label, TreeGeometry, TreeNode
from .panels import Panel, picture_panel
from .search import SHORT, START, Search
from .wording import counted

WIDTH = 830  # what JupyterLab leaves in a 1280-pixel window
MOST_NODES, MOST_HEIGHT = 250, 380  # of a tree that is drawn whole
FOLDED_LEVELS, FOLDED_HEIGHT = 13, 250  # at most
FOLDS = 3  # finished branches that are shown under each node of a folded tree
MARKS = f"{ANSWER} an answer, {REPEAT} the same arguments as an earlier call."


class TreeView:
    def __init__(self, search: Search, room: float) -> None:
        self.search, self.room = search, room

    def panel(self, path: list[int], step: int, secret: bool) -> Panel:
        """`secret` hides the nodes that are still to come."""
        if self._whole is None:
            return self._folded(path, step)
        numbers, final, geometry = self._whole
        nodes, to_come = {0: final[0]}, []
        for position in range(1, len(numbers)):
            number, parent = numbers[position], final[position].parent
            if self.search.span(number)[0] <= step:
                nodes[position] = self._node(number, parent, step, number in path)
            elif not secret:
                to_come.append(geometry.edge(parent, position))
        alt = f"Search tree: {counted(len(nodes) - 1, 'node')} so far, {len(path)} on the path"
        return self._panel(geometry.picture(nodes, alt, to_come), [])

    def _node(self, number: int, parent: int, step: int, on_path: bool = False) -> TreeNode:
        if number == START:
            return TreeNode(Label("start"), 0, 0)
        began, _ = self.search.span(number)
        return TreeNode(self.search.label(number, step), parent, began, on_path)

    @cached_property
    def _whole(self) -> tuple[list[int], list[TreeNode], TreeGeometry] | None:
        """Every node as it ends up, and so where it goes. None if that would be too big."""
        source = self.search.source
        if source.nodes_at(len(source)) > MOST_NODES:
            return None
        numbers, parents = self.search.tree()
        nodes = [self._node(*pair, len(source)) for pair in zip(numbers, parents)]
        geometry = TreeGeometry(nodes, self.room)
        return (numbers, nodes, geometry) if geometry.fits(WIDTH, MOST_HEIGHT) else None

    def _folded(self, path: list[int], step: int) -> Panel:
        """As much of the end of the path as fits. Under each node hang its finished branches."""
        shown = [START, *path][-FOLDED_LEVELS:]
        families = [
            (self._node(number, 0, step, on_path=True), self._folds(number, path, step))
            for number in shown
        ]

        def nodes_from(first: int) -> list[TreeNode]:
            nodes = [] if shown[first] == START else [TreeNode(Label("…"), 0, None)]
            parent = 0
            for node, folds in families[first:]:
                nodes.append(node._replace(parent=parent))
                parent = len(nodes) - 1
                nodes += [fold._replace(parent=parent) for fold in folds]
            return nodes

        def fits(first: int) -> bool:
            return TreeGeometry(nodes_from(first), self.room).fits(self.room, FOLDED_HEIGHT)

        first = bisect_left(range(len(shown) - 2), True, key=fits)
        nodes, legend = nodes_from(first), []
        if sizes := [f"{node.folds:,}" for node in nodes if node.folds]:
            legend.append("A finished branch is folded: △ counts its nodes.")
        if shown[first] != START:
            hidden = counted(len(path) - len(shown[first:]) + 1, "more level")
            legend.append(f"Not shown: {hidden} above, and the branches there.")
        alt = f"Search tree: {counted(len(path), 'node')} on the path; folded branches:"
        geometry, alt = TreeGeometry(nodes, self.room), " ".join([alt, *sizes])
        return self._panel(geometry.picture(dict(enumerate(nodes)), alt), legend)

    def _folds(self, parent: int, path: list[int], step: int) -> list[TreeNode]:
        """The finished branches below a node. If there are many, the earliest share one fold."""
        search = self.search
        begun = takewhile(lambda node: search.span(node)[0] <= step, search.children(parent))
        done = [node for node in begun if node not in path]
        merged = done[: 1 - FOLDS] if len(done) > FOLDS else []
        groups = [("…", "", merged)] if merged else []
        for node in done[len(merged) :]:
            words, marks, _ = search.label(node, step, SHORT)
            marks = REPEAT if REPEAT in marks else ""
            groups.append((words, marks + ANSWER if search.holds_answer(node) else marks, [node]))
        folds = []
        for words, marks, nodes in groups:
            size = sum(map(search.size, nodes))
            label = Label(f"{words} △{size:,}", marks, square=True)
            folds.append(TreeNode(label, 0, search.span(nodes[0])[0], folds=size))
        return folds

    def _panel(self, picture: Picture, notes: list[str]) -> Panel:
        if self.search.key:
            notes.append(f"{self.search.key}, {MARKS}")
        return picture_panel(picture, " ".join(notes))
