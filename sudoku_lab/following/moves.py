"""Turn the writes on a learner's board into a search's placements and undos."""

from collections import deque
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from ..board import Board
from ..hooks import Hooks
from ..rules import EMPTY, candidates, cells, peers, units_of
from ..tracing.stacks import StackLog

MEMORY = 8192  # boards that are remembered, to notice a search that goes round in a circle
MOST_IDLE = 50_000  # writes in a row that may come to no step


class Write(NamedTuple):
    spot: int  # the cell, counted in reading order
    digit: int
    frame: int  # its number in the StackLog
    line: int
    event: int | None  # the next one in the Recording, while lines are being recorded


class Circling(Exception):
    """The search keeps coming back to the same few boards."""


class Moves:
    """Announces steps to the hooks.

    Not every write is a step. Some solvers write a digit, find a clash and rub it out. Some lift
    a digit to test it, and put it back. So writes wait here until we know what they were for.
    """

    def __init__(self, board: Board, hooks: Hooks, stacks: StackLog) -> None:
        self.board, self.hooks, self.stacks = board, hooks, stacks
        self.cells, self.peers = cells(board.size), peer_getters(board.size)
        self.digits = bytearray(board.digits)  # as announced
        self.live = bytearray(board.digits)  # less the digits that the search has backed up past
        self.path: list[int] = []
        self.waiting: list[Write] = []
        self.steps = self.idle = 0
        self.marks: list[int] = []  # each step's `event`
        self.in_a_run = False  # the latest step was a placement, with no recursive call since
        self.recent: deque[int] = deque(maxlen=MEMORY)

    def held(self, index: int, writes: list[Write]) -> int:
        """What the cell holds after these waiting writes."""
        for write in reversed(writes):
            if write.spot == index:
                return write.digit
        return self.digits[index]

    def write(self, write: Write) -> None:
        index, digit, waiting = write.spot, write.digit, self.waiting
        self.idle += 1
        if self.idle > MOST_IDLE:
            raise Circling
        if digit == EMPTY:
            if self.held(index, waiting) != EMPTY:
                waiting.append(write)
        elif not waiting:
            if digit != self.live[index]:
                waiting.append(write)
        elif waiting[-1][:2] == (index, EMPTY) and digit == self.held(index, waiting[:-1]):
            waiting.pop()  # it was only lifted
        elif digit != self.held(index, waiting) or digit != self.live[index]:
            self.announce(following=write)
            waiting.append(write)

    def call(self) -> None:
        """A recursive call begins, so the search is building on whatever is there."""
        self.announce(explored=True)
        self.in_a_run = False

    def announce(self, following: Write | None = None, explored: bool = False) -> None:
        """Only the first waiting write can be a placement: a second one sets it off."""
        if not self.waiting:
            return
        first, *blanks = self.waiting
        self.waiting.clear()
        later = [*blanks, following] if following else blanks
        replaced = any(write.spot == first.spot for write in later)
        if first.digit == EMPTY or (replaced and self.clashes(first)):
            self.erase(first)
        else:
            another_follows = following is not None and not blanks and not replaced
            self.place(first, another_follows, explored)
        for write in blanks:
            self.erase(write)

    def clashes(self, write: Write) -> bool:
        """With a digit that will stay on the path, that is."""
        live = self.live
        if write.spot in self.path:
            live = bytearray(live)
            for index in self.path[self.path.index(write.spot) :]:
                live[index] = EMPTY
        return write.digit in self.peers[write.spot](live)

    def erase(self, write: Write) -> None:
        index = write.spot
        if self.digits[index] == EMPTY:
            return
        self.hooks.undo(self.cells[index])
        if index in self.path:
            while (deeper := self.path.pop()) != index:
                self.live[deeper] = EMPTY
        self.digits[index] = self.live[index] = EMPTY
        self.in_a_run = False
        self.note(write)

    def place(self, write: Write, another_follows: bool, explored: bool) -> None:
        """Forced digits that one call writes one after another are fills, at that call's depth."""
        index, digit = write.spot, write.digit
        self.erase(write)
        is_fill = (another_follows or (self.in_a_run and not explored)) and self.is_forced(write)
        (self.hooks.fill if is_fill else self.hooks.place)(self.cells[index], digit)
        self.digits[index] = self.live[index] = digit
        self.path.append(index)
        self.in_a_run = True
        self.note(write)

    def is_forced(self, write: Write) -> bool:
        """Is it a naked single or a hidden one?"""
        grid, cell = Board(bytes(self.live)).rows(), self.cells[write.spot]
        if candidates(grid, cell) == [write.digit]:
            return True
        for unit in units_of(cell, len(grid)):
            empty = [(row, col) for row, col in unit.cells if grid[row][col] == EMPTY]
            if [spot for spot in empty if write.digit in candidates(grid, spot)] == [cell]:
                return True
        return False

    def note(self, write: Write) -> None:
        self.steps, self.idle = self.steps + 1, 0
        self.stacks.add(write.frame, write.line)
        if write.event is not None:
            self.marks.append(write.event)
        # A real search meets a new board at every other step or so. A circle meets the same few.
        self.recent.append(hash(bytes(self.digits)))
        if self.steps % MEMORY == 0 and len(set(self.recent)) < MEMORY / 8:
            raise Circling


@cache
def peer_getters(size: int) -> list[Any]:
    return [itemgetter(*(r * size + c for r, c in peers(cell, size))) for cell in cells(size)]
