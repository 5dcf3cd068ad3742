"""What a Renderer needs to know about one search, of whatever kind."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from ..drawing.svg import Picture, escape
from ..trace import Trace
from ..tracing.recording import Recording
from .panels import ROW, Panel, picture_panel, tag

Draw = Callable[[dict[Any, Any]], Picture | str]
Position = tuple[int, int]  # a step, and a count of frames after it when going line by line


class FrameKey(NamedTuple):
    """Which frame is wanted."""

    step: int
    line: int = 0
    by_line: bool = False
    predict: bool = False  # so hide what is to come


class Lane(NamedTuple):
    """One search at one place."""

    panels: dict[str, Panel]
    line_number: int | None  # in the code


class SearchView(ABC):
    search: Trace | Recording
    offers: Collection[str]  # the panels that it can draw
    landmarks: Collection[str]  # the kinds of step that are worth jumping to
    has_lines: bool

    @abstractmethod
    def lane(self, place: FrameKey, panels: Collection[str]) -> Lane:
        """The sentence, and these panels."""

    @abstractmethod
    def lines_after(self, step: int) -> int:
        """How many frames lie between this step and the next."""

    @abstractmethod
    def position_of(self, event: int) -> Position:
        """The frame that shows an event of the underlying Recording."""

    @abstractmethod
    def is_landmark(self, step: int, kind: str) -> bool: ...

    @abstractmethod
    def end_of_call(self, place: FrameKey) -> Position:
        """Where the innermost call has returned."""

    @abstractmethod
    def moves(self) -> Iterator[object]:
        """Something for each step, which is equal in two searches that do the same there."""


def drawn(draw: Draw, values: dict[Any, Any]) -> Panel:
    """What the user's own function makes of these values."""
    result = draw(values)
    if isinstance(result, Picture):
        return picture_panel(result)
    if not isinstance(result, str):
        kind = type(result).__name__
        raise ValueError(f"draw must return a text, or a picture from draw_table, not a {kind}")
    lines = result.splitlines()
    width = 8 * max(map(len, lines), default=0)
    return Panel(tag("div", escape(result), "sl-rows sl-printed"), result, ROW * len(lines), width)
