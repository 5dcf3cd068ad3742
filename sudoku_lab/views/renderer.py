"""The stepper without its controls: it draws any frame of one search or a race."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import chain, compress, count
from operator import ne
from typing import Any, NamedTuple

from ..drawing.svg import Picture
from ..trace import Trace
from ..tracing.recording import Recording
from . import strip
from .panels import Panel, faint
from .predict import CallQuiz, Quiz
from .runs.view import RecordingView
from .search import RecordingSearch, Search, TraceSearch, searches_of
from .traces.predict import BoardQuiz
from .traces.view import TraceView
from .tree import TreeView
from .view import Draw, FrameKey, Position, SearchView

PANELS = ("depth", "board", "code", "variables", "stack", "printed", "tree")
WIDTH = 830  # what JupyterLab leaves in a 1280-pixel window
WIDEST_BESIDE = 430  # of a board that has the tree beside it
FIRST_NODES = 500  # that are asked whether they pruned an option
LATER = Panel(faint("Running the solver again, to find this…"))
FINISH, PARTING = "finish call", "first difference"
NEEDS = {
    "lines": "lines needs one search whose code was followed, and not a race",
    "predict": "predict needs one Sudoku trace or one watched recursion, and not a race",
}


class Frame(NamedTuple):
    step: int
    line: int
    lines: int  # frames between this step and the next, when going line by line
    where: str  # what follows the step's number
    lanes: list[dict[str, Panel]]  # for each search, its panels by name
    quiz: Panel | None  # the question, in Predict
    is_draft: bool  # its code and its stack are still to be found

    @property
    def caption(self) -> str:
        return f"Step {self.step:,} {self.where}."

    @property
    def alt(self) -> str:
        alts = (panel.alt for lane in self.lanes for panel in lane.values() if panel.alt)
        return " ".join(f"{alt.rstrip('.')}." for alt in alts)

    @property
    def slots(self) -> dict[str, str]:
        lanes = enumerate(self.lanes)
        slots = {f"{name}-{n}": panel.html for n, lane in lanes for name, panel in lane.items()}
        return slots | {"question": self.quiz.html} if self.quiz else slots

    def for_player(self) -> dict[str, Any]:
        said = " ".join(lane["sentence"].alt for lane in self.lanes)
        shown = {"where": self.where, "said": said, "slots": self.slots, "draft": self.is_draft}
        return {"step": self.step, "line": self.line, "lines": self.lines, **shown}


def view_of(
    search: Search, draw: Draw | None, marks: bool | None, crowded: bool, is_low: bool
) -> SearchView:
    match search:
        case TraceSearch():
            return TraceView(search, draw, marks, crowded, is_low)
        case RecordingSearch():
            return RecordingView(search, draw)
    raise TypeError(f"No view shows a {type(search).__name__}")


def has_pruned(search: Search) -> bool:
    """Pruning is seen in the recorded lines, and those are the first."""
    if not isinstance(search, RecordingSearch):
        return False
    return any(search.pruned(number + 1) for number in search.source.node_numbers[:FIRST_NODES])


def quiz_of(search: Search) -> Quiz | None:
    if isinstance(search, RecordingSearch):
        return CallQuiz(search) if search.source.nodes > 1 else None
    return BoardQuiz(search) if search.board else None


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
        crowded, is_low = len(sources) > 2, self.racing and "tree" in (panels or ())
        self.views = [view_of(search, draw, marks, crowded, is_low) for search in self.searches]
        self.trees = [cache(partial(TreeView, search)) for search in self.searches]  # by width
        self.panels = self._chosen(panels)
        self.has_lines = not self.racing and self.views[0].has_lines
        self.quiz = None if self.racing else quiz_of(self.searches[0])

    @cached_property
    def modes(self) -> list[str]:
        """Those that make a difference here."""
        prunes = "tree" in self.panels and any(map(has_pruned, self.searches))
        return list(compress(("lines", "pruned", "predict"), (self.has_lines, prunes, self.quiz)))

    def require(self, mode: str) -> None:
        if mode not in self.modes:
            raise ValueError(NEEDS[mode])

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
    def profiles(self) -> list[Picture]:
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
        hurry: bool = False,
    ) -> Frame:
        """Line -1 is the last frame before the next step. In a `hurry`, it may be a draft."""
        lines = self.lines_after(step) if by_line else 0
        line = lines if line < 0 else min(line, lines)
        where, lanes, is_draft = f"of {self.last:,}", [], False
        for view, tree_for in zip(self.views, self.trees):
            place = FrameKey(min(step, len(view.search.source)), line, by_line, predict, pruned)
            wanted, lane = self.panels.intersection(view.offers), {}
            if "depth" in self.panels or self.racing:
                lane["status"] = strip.status(view.search, place.step, self.racing)
            if "depth" in self.panels:
                lane["cursor"] = strip.cursor(place.step, self.last, predict)
            if hurry and (slow := wanted & {"code", "stack"}) and view.is_slow(place.step):
                lane |= dict.fromkeys(slow, LATER)
                wanted, is_draft = wanted - slow, True
            drawn = view.lane(place, wanted)
            lane |= drawn.panels
            if "tree" in self.panels:
                tree = tree_for(self._tree_room(lane.get("board")))
                lane["tree"] = tree.panel(drawn.path, place.step, predict, pruned)
            lanes.append(lane)
            if line and drawn.line_number:
                where += f", then line {drawn.line_number}"
        quiz = self.quiz.panel(step) if predict and self.quiz else None
        return Frame(step, line, lines, where, lanes, quiz, is_draft)

    def _tree_room(self, board: Panel | None) -> float:
        if self.racing:
            return WIDTH / 2 - 10
        if board is None or board.width > WIDEST_BESIDE:
            return WIDTH
        return WIDTH - 15 - max(board.width, 260)  # so that a small drawing can change its size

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
