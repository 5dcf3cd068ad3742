"""What the stepper needs of a search beyond its tree: sentences, panels, lines and jumps."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple, Protocol

from .panels import Panel
from .search import Search

Draw = Callable[[dict[Any, Any]], object]
Position = tuple[int, int]  # a step, and a count of frames after it when going line by line


class FrameKey(NamedTuple):
    """Which frame is wanted."""

    step: int
    line: int = 0
    by_line: bool = False
    predict: bool = False  # so hide what is to come
    pruned: bool = True  # whether the tree shows the options that were ruled out


class Lane(NamedTuple):
    """One search in one frame."""

    panels: dict[str, Panel]
    path: list[int]  # the nodes that are under way
    line_number: int | None  # in the code


class SearchView(Protocol):
    search: Search
    offers: Collection[str]  # the panels that it can draw
    landmarks: Collection[str]  # the kinds of step that are worth jumping to
    has_lines: bool

    def is_slow(self, step: int) -> bool:
        """Would the code and the stack at this step keep the other panels waiting?"""
        return False

    def lane(self, place: FrameKey, panels: Collection[str]) -> Lane:
        """The sentence, and these panels."""

    def lines_after(self, step: int) -> int:
        """How many frames lie between this step and the next."""

    def position_of(self, event: int) -> Position:
        """The frame that shows an event of the underlying Recording."""

    def is_landmark(self, step: int, kind: str) -> bool: ...

    def end_of_call(self, place: FrameKey) -> Position:
        """Where the innermost call has returned."""

    def moves(self) -> Iterator[object]:
        """Something for each step, which is equal in two searches that do the same there."""
