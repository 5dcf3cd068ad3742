"""How much a run may do, and which loop did it."""

import math
from collections.abc import Callable
from sys import getsizeof
from types import FrameType
from typing import Any

from .costs import Operand, value_of, weigh
from .functions import Site, site_of

MOST_HELD = 300_000_000  # bytes, in all
LARGEST = 16_000_000  # bytes in a value that a line is about to multiply
LONGEST_NUMBER = 100_000  # bytes. Squaring one takes far longer than copying it.
SMALL = 1_000  # bytes in a value that costs nothing extra
LAST_LOOK = 20_000  # the last lines of a budget, which are watched to find the loop
SHORT_LOOK = 200  # the same, once there is too much data


class Budget:
    """The Tracer adds each line to `used`, and calls `review` once that is past `next_review`.

    A line that goes through a large value counts as many. `held` gives the run's variables.
    """

    def __init__(self, lines: int, held: Callable[[FrameType], list[Any]]) -> None:
        self.lines, self.held = lines, held
        self.used, self.end, self.next_review = 0, lines, 0
        self.last_look = min(LAST_LOOK, lines // 4)
        self.renewable = True
        self.loop: tuple[int, FrameType, Site] | None = None  # the depth, the call and the line
        self.weight, self.weighed_at, self.next_weighing = 0, 0, 64
        self.first_sizes: dict[int, int] = {}  # by each operand's id
        self.growth = 0  # lines that were charged for values that have more than doubled
        self.too_large: set[int] = set()  # the lines that have met too much data

    @property
    def grew(self) -> bool:
        return bool(self.too_large) or self.growth > self.lines // 4

    def renew(self) -> None:
        if self.renewable:
            self.end, self.loop, self.growth = self.used + self.lines, None, 0

    def cut_short(self, lines: int) -> None:
        """Leave only a last look."""
        self.last_look = min(self.last_look, lines)
        self.end = min(self.end, self.used + self.last_look)
        self.renewable, self.next_review = False, 0

    def review(self, frame: FrameType, depth: int) -> bool:
        """Is it spent? The loop to blame starts on the topmost line of the outermost busy call."""
        if self.used > self.next_weighing:
            self._weigh(frame)
        if self.used > self.end - self.last_look:
            site = site_of(frame)
            if self.loop is None or (depth, site.line) < (self.loop[0], self.loop[2].line):
                self.loop = depth, frame, site
        self.next_review = min(self.next_weighing, self.end - self.last_look)
        return self.used > self.end

    def charge(self, lines: int) -> int:
        """No one charge skips the last look, so that the whole loop is still seen."""
        lines = min(lines, max(self.end - self.last_look - self.used, self.last_look // 16))
        self.used += lines
        return lines

    def charge_line(self, frame: FrameType, operands: list[Operand]) -> int:
        """Charge for a line that is about to run. Say how many times it may now run unexamined."""
        unexamined = 63
        for operand in operands:
            value = value_of(operand.node, frame)
            rate = operand.rates.get(type(value))
            if rate and (size := getsizeof(value)) > SMALL:
                charged, unexamined = self.charge(size // rate), 0
                if size > 2 * self.first_sizes.setdefault(id(operand), size):
                    self.growth += charged
                    largest = LONGEST_NUMBER if type(value) is int else LARGEST
                    if operand.multiplies and size > largest:
                        self._refuse(frame.f_lineno, at_once=size > 3 * largest)
                        break
            elif operand.multiplies:
                unexamined = min(unexamined, 3)
        return unexamined

    def _weigh(self, frame: FrameType) -> None:
        """Weigh again before half the room can have gone, but seldom enough to cost little."""
        weight, objects = weigh(self.held(frame))
        gain = (weight - self.weight) / (self.used - self.weighed_at)
        safe = (MOST_HELD - weight) / gain / 2 if gain > 0 else math.inf
        if weight > MOST_HELD and gain > 0 and self.weighed_at:
            self._refuse(0)
        wait = min(4 * self.used, 1_000 + 500 * objects, max(safe, 32))
        self.weight, self.weighed_at, self.next_weighing = weight, self.used, self.used + int(wait)

    def _refuse(self, line: int, at_once: bool = False) -> None:
        """It may go round once more, so that we see the loop."""
        self.cut_short(SHORT_LOOK)
        if at_once or line in self.too_large:
            self.end = self.used - 1
        self.too_large.add(line)
