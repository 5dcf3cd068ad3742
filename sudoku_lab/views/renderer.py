"""The stepper without its controls: it draws any frame of one search or a race."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, count
from operator import ne
from typing import Any, NamedTuple

from ..trace import Trace
from ..tracing.recording import Recording
from . import strip
from .panels import Panel
from .runs.view import RecordingView
from .search import RecordingSearch, Search, TraceSearch, searches_of
from .traces.view import TraceView
from .tree import WIDTH, TreeView
from .view import Draw, FrameKey, Position, SearchView

PANELS = ("depth", "board", "code", "variables", "stack", "printed", "tree")
FINISH, PARTING = "finish call", "first difference"


class Frame(NamedTuple):
    step: int
    line: int
    lines: int  # frames between this step and the next, when going line by line
    where: str  # what follows the step's number
    lanes: list[dict[str, Panel]]  # for each search, its panels by name

    @property
    def alt(self) -> str:
        alts = (panel.alt for lane in self.lanes for panel in lane.values() if panel.alt)
        return " ".join(f"{alt.rstrip('.')}." for alt in alts)

    @property
    def slots(self) -> dict[str, str]:
        lanes = enumerate(self.lanes)
        return {f"{name}-{n}": panel.html for n, lane in lanes for name, panel in lane.items()}

    def for_player(self) -> dict[str, Any]:
        said = " ".join(lane["sentence"].alt for lane in self.lanes)
        position = {"step": self.step, "line": self.line, "lines": self.lines}
        return {**position, "where": self.where, "said": said, "slots": self.slots}


def view_of(search: Search, draw: Draw | None, marks: bool | None, crowded: bool) -> SearchView:
    match search:
        case TraceSearch():
            return TraceView(search, draw, marks, crowded)
        case RecordingSearch():
            return RecordingView(search, draw)
    raise TypeError(f"No view shows a {type(search).__name__}")


class Renderer:
    def __init__(
        self,
        sources: Sequence[Trace | Recording],
        panels: Sequence[str] | None = None,
        marks: bool | None = None,
        draw: Draw | None = None,
    ) -> None:
        if len(sources) > 4:
            raise ValueError(f"A race holds four searches at most, and this has {len(sources)}")
        self.searches = searches_of(sources, "step_through(lab.record(board, 'naive'))")
        self.sources, self.racing, self.last = sources, len(sources) > 1, max(map(len, sources))
        self.views = [view_of(search, draw, marks, len(sources) > 2) for search in self.searches]
        room = WIDTH / 2 - 10 if self.racing else WIDTH
        self.trees = [TreeView(search, room) for search in self.searches]
        self.panels = self._chosen(panels)
        self.has_lines = not self.racing and self.views[0].has_lines
        self.quiz = None if self.racing else self.views[0].quiz()

    def _chosen(self, panels: Sequence[str] | None) -> set[str]:
        if isinstance(panels, str):
            panels = panels.replace(",", " ").split()
        if panels is None and self.racing:
            has_boards = all("board" in view.offers for view in self.views)
            panels = ["depth", "board" if has_boards else "tree"]
        chosen = set(PANELS if panels is None else panels)
        if unknown := chosen - set(PANELS):
            raise ValueError(f"There is no panel {min(unknown)!r}. Choose from {PANELS}")
        return chosen

    @cached_property
    def profiles(self) -> list[str]:
        """The part of each depth strip that is the same in every frame."""
        top = max(source.max_depth for source in self.sources)
        return [strip.profile(search.depths, top, self.last) for search in self.searches]

    def lines_after(self, step: int) -> int:
        return self.views[0].lines_after(step) if self.has_lines else 0

    def frame(
        self,
        step: int,
        line: int = 0,
        by_line: bool = False,
        predict: bool = False,
        pruned: bool = True,
    ) -> Frame:
        """Line -1 is the last frame before the next step."""
        lines = self.lines_after(step) if by_line else 0
        line = lines if line < 0 else min(line, lines)
        where, lanes = f"of {self.last:,}", []
        for view, tree in zip(self.views, self.trees):
            place = FrameKey(min(step, len(view.search.source)), line, by_line, predict, pruned)
            lane = {}
            if "depth" in self.panels or self.racing:
                lane["status"] = strip.status(view.search, place.step, self.racing)
            if "depth" in self.panels:
                lane["cursor"] = strip.cursor(place.step, self.last, predict)
            drawn = view.lane(place, self.panels.intersection(view.offers))
            lane |= drawn.panels
            if "tree" in self.panels:
                lane["tree"] = tree.panel(drawn.path, place.step, secret=predict)
            lanes.append(lane)
            if line and drawn.line_number:
                where += f", then line {drawn.line_number}"
        return Frame(step, line, lines, where, lanes)

    @cached_property
    def landmarks(self) -> list[str]:
        return list(dict.fromkeys(kind for view in self.views for kind in view.landmarks))

    def is_landmark(self, step: int, kind: str) -> bool:
        for view, source in zip(self.views, self.sources):
            if kind in view.landmarks and step <= len(source) and view.is_landmark(step, kind):
                return True
        return False

    def jump(self, place: FrameKey, name: str) -> Position | None:
        """Where "next guess", "previous dead end" and so on lead, if anywhere."""
        if name == FINISH:
            return self.views[0].end_of_call(place)
        if name == PARTING:
            return None if self.parting is None else (self.parting, 0)
        direction, kind = name.split(" ", 1)
        steps = range(place.step + 1, self.last + 1)
        if direction == "previous":
            steps = range(place.step if place.line else place.step - 1, 0, -1)
        return next(((step, 0) for step in steps if self.is_landmark(step, kind)), None)

    @cached_property
    def parting(self) -> int | None:
        """The first step at which two searches differ. Being cut short is no difference."""

        def moves(view: SearchView) -> Iterator[object]:
            return chain(view.moves(), [None] if view.search.source.finished else [])

        *others, longest = sorted(self.views, key=lambda view: len(view.search.source))
        differences = (map(ne, moves(longest), moves(view)) for view in others)
        firsts = (next(compress(count(1), differs), None) for differs in differences)
        return min(filter(None, firsts), default=None)
