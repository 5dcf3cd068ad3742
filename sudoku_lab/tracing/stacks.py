"""The real call stack at chosen moments, kept at a few bytes each and with no tracing."""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, FrameType

from .functions import Site, is_function

NOBODY = -1


class StackLog:
    """Frames form a tree, so a moment needs only its innermost frame and that frame's line."""

    def __init__(self, follows: Callable[[CodeType], bool], outside: FrameType | None) -> None:
        self.follows, self.outside = follows, outside  # the frame at which the stack starts
        self.codes: list[CodeType] = []
        self.callers, self.caller_lines = array("i"), array("i")
        self.frames, self.lines = array("i", [NOBODY]), array("i", [0])  # for each moment, from 0
        self._site = lru_cache(maxsize=1024)(lambda number, line: Site(self.codes[number], line))
        self._open: dict[FrameType, int] = {}  # the stack as we last saw it, the oldest first
        self._closed: dict[int, int] = {}  # the same by id, once the frames have been let go
        self._wanted: dict[int, tuple[CodeType, bool]] = {}  # by id, as code is slow to hash

    def number(self, frame: FrameType | None) -> tuple[int, int]:
        """The number and the line of the innermost followed frame, at or above this one."""
        new = []
        while frame is not None and frame is not self.outside and frame not in self._open:
            if self._is_wanted(frame.f_code):
                new.append(frame)
            frame = frame.f_back
        number, line = NOBODY, 0
        if frame is not None and frame in self._open:
            number, line = self._open[frame], frame.f_lineno or 0
        while self._open and next(reversed(self._open)) is not frame:
            self._open.popitem()
        for frame in reversed(new):
            self._open[frame] = number = self._begin(frame.f_code, number, line)
            line = frame.f_lineno or 0
        return number, line

    def number_ended(self, stack: dict[int, Site]) -> int:
        """The same number for an Ending's stack, whose frames are gone."""
        self.close()
        known = self._closed
        number, line = NOBODY, 0
        for key, site in stack.items():
            if self._is_wanted(site.code):
                number = known[key] if key in known else self._begin(site.code, number, line)
                line = site.line
        return number

    def _begin(self, code: CodeType, caller: int, line: int) -> int:
        self.codes.append(code)
        self.callers.append(caller)
        self.caller_lines.append(line)
        return len(self.codes) - 1

    def add(self, number: int, line: int) -> None:
        self.frames.append(number)
        self.lines.append(line)

    def close(self) -> None:
        """Let go of the living frames."""
        self._closed |= {id(frame): number for frame, number in self._open.items()}
        self._open.clear()
        self.outside = None

    def _is_wanted(self, code: CodeType) -> bool:
        if id(code) not in self._wanted:
            self._wanted[id(code)] = code, is_function(code) and self.follows(code)
        return self._wanted[id(code)][1]

    def upwards(self, number: int) -> Iterator[int]:
        """A frame, then its caller, and so on."""
        while number != NOBODY:
            yield number
            number = self.callers[number]

    def sites(self, number: int, line: int) -> dict[int, Site]:
        """The stack down to this frame, the oldest first, by each frame's number."""
        found = []
        while number != NOBODY:
            found.append((number, self._site(number, line)))
            number, line = self.callers[number], self.caller_lines[number]
        return dict(reversed(found))
