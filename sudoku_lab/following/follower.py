"""The listener that finds a learner's board among the variables, and sees each write to it."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from ..board import Board
from ..hooks import Hooks
from ..recorder import Stopped
from ..rules import EMPTY
from ..tracing.functions import Function
from ..tracing.origin import is_learners_class
from ..tracing.snapshots import ATOMS, looks_equal
from ..tracing.stacks import StackLog
from ..tracing.tracer import RETURN, YIELD, Ending, EventKind, Listener, untraced
from ..tracing.writer import LogWriter
from .moves import Circling, Moves, Write
from .shapes import DIGITS, ODD, entries, is_array, keeps_clues, read, says_failure

MOST_SEARCHES = (
    2_000  # times that a function's variables are searched for a board, before we give up
)


class ObservedList(list[Any]):
    """A list that tells of its own writes. That is far quicker than comparing after each line."""

    __slots__ = ("on_write", "start")

    def __init__(self, items: Any, on_write: Callable[..., None], start: int | None) -> None:
        super().__init__(items)
        self.on_write, self.start = (
            on_write,
            start,
        )  # its first cell's index, or None for a list of rows

    def __setitem__(self, key: Any, value: Any) -> None:
        list.__setitem__(self, key, value)
        untraced(self.on_write, self, key, value, sys._getframe(1))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return list, (list(self),)  # a copy is an ordinary list


class Follower(Listener):
    """It looks for the board until the first write, and then follows it from call to call."""

    def __init__(
        self,
        puzzle: Board,
        given: Any,
        hooks: Hooks,
        writer: LogWriter,
        renews_budget: bool,
        leaves_full: Callable[[], None],
    ) -> None:
        self.leaves_full = leaves_full  # called just before a full board is changed
        self.renews_budget = renews_budget  # each step renews the tracer's budget
        self.puzzle, self.writer, self.tracer = puzzle, writer, writer.tracer
        self.stacks = StackLog(self.tracer.follows, sys._getframe(1))
        self.moves = Moves(puzzle, hooks, self.stacks)
        self.observed: ObservedList | None = None
        if isinstance(given, list) and isinstance(given[0], list):
            starts = range(0, len(puzzle.digits), puzzle.size)
            rows = [ObservedList(row, self.on_write, start) for row, start in zip(given, starts)]
            given = self.observed = ObservedList(rows, self.on_write, None)
        self.given = self.board = given
        self.copy = copy_of(given)  # of the board, to compare it with
        self.digits = bytearray(puzzle.digits)  # as we last saw them
        self.searching, self.comparing = True, self.observed is None
        self.possible_boards: dict[int, tuple[Any, bytes]] = {}  # by id, with their digits
        self.searches = Counter[Function]()
        self.copying_calls: list[tuple[FrameType, Any]] = []  # with their callers' boards
        self.where: tuple[FrameType | None, int] = None, 0  # the line that ran last
        self.oddity: tuple[Any, Write] | None = None  # the first value written that is no digit
        self.holds_candidates = False  # its empty cells hold texts such as "147"
        self.tracer.listeners.insert(0, self)  # before the LogWriter, which has not seen this event
        self.tracer.line_listeners.insert(0, self)

    def called(self, frame: FrameType, function: Function) -> None:
        if self.comparing:
            self.compare()
        if self.searching:
            self.where = frame.f_back, frame.f_back.f_lineno if frame.f_back else 0
            self.find_board(frame, function)
        if function.recursive:
            if not self.searching:
                self.follow_into(frame, function)
            self.make_steps(self.moves.call)

    def line(self, frame: FrameType) -> None:
        if self.comparing:
            self.compare()
        if self.searching:
            self.find_board(frame, self.tracer.stack[-1])
        self.where = frame, frame.f_lineno

    def left(self, frame: FrameType, function: Function, kind: EventKind, value: Any) -> None:
        if self.comparing:
            self.compare()
        if self.moves.waiting and function.recursive and kind is not YIELD:
            self.make_steps(self.moves.announce)
        needs_place = self.comparing or self.searching or self.copying_calls
        if needs_place and frame.f_back and self.tracer.stack:
            self.where = frame.f_back, frame.f_back.f_lineno
        if self.copying_calls and self.copying_calls[-1][0] is frame and kind is not YIELD:
            _, board = self.copying_calls.pop()
            if kind is RETURN and says_failure(value):
                self.go_back_to(board)

    def ended(self, ending: Ending) -> None:
        if ending.grew:
            self.where, self.copying_calls = (None, 0), []
            self.stacks.close()

    def on_write(self, row: ObservedList, key: Any, value: Any, frame: FrameType) -> None:
        if self.board is not self.observed or self.tracer.ending:
            return
        self.where = frame, frame.f_lineno
        if row.start is None or isinstance(key, slice):
            self.observed = None  # its rows may be ordinary lists now
            self.adopt(self.board)
            return
        index = row.start + key % len(row)
        try:
            digit = DIGITS.get(value, ODD)
        except TypeError:  # a list or a set cannot be looked up
            digit = ODD
        if digit != self.puzzle.digits[index] or digit != self.digits[index]:
            if self.searching:
                self.adopt(self.board, catch_up=False)
            self.wrote(index, digit if digit <= self.puzzle.size else ODD, value)

    def finish(self, board: Any) -> None:
        """Announce the writes that are still waiting, and then catch up with `board`, if any."""
        if board is not None:
            self.catch_up(board)
        self.make_steps(self.moves.announce)

    def find_board(self, frame: FrameType, function: Function) -> None:
        """The board is whatever holds the puzzle's clues, and is the first to be written on."""
        self.searches[function] += 1
        if self.searches[function] > MOST_SEARCHES and not function.recursive:
            return
        for value, digits in self.boards(variables(frame, function)):
            if id(value) in self.possible_boards:
                written = digits != self.possible_boards[id(value)][1]
            else:
                written = sum(map(int.__ne__, without_odd(digits), self.puzzle.digits)) == 1
                self.possible_boards[id(value)] = value, digits
            if written and without_odd(digits) != self.puzzle.digits:
                return self.adopt(value)
        if len(self.possible_boards) > 100:
            del self.possible_boards[list(self.possible_boards)[50]]

    def boards(self, values: Iterator[Any]) -> Iterator[tuple[Any, bytes]]:
        for value in values:
            if value is not self.observed and (type(value) not in ATOMS or isinstance(value, str)):
                digits = read(value, self.puzzle.size)
                if digits is not None and keeps_clues(digits, self.puzzle):
                    yield value, digits

    def follow_into(self, frame: FrameType, function: Function) -> None:
        """A call works on the board that it is given. If it is given none, on the same one."""
        arguments = frame.f_locals
        for name in function.parameters:
            if arguments.get(name) is self.board:
                return
        self.look_for_copy(frame, function)

    def look_for_copy(self, frame: FrameType, function: Function) -> None:
        given = map(frame.f_locals.get, function.parameters)
        board = next((value for value, _ in self.boards(given)), None)
        if board is None and all(value is not self.board for value in variables(frame, function)):
            found = self.boards(variables(frame, function))
            board = next((value for value, digits in found if digits != self.puzzle.digits), None)
        if board is not None and frame.f_back:
            self.where = frame.f_back, frame.f_back.f_lineno
            self.copying_calls.append((frame, self.board))
            self.adopt(board)

    def adopt(self, board: Any, catch_up: bool = True) -> None:
        self.board, self.searching = board, False
        self.possible_boards.clear()
        self.comparing = board is not self.observed and not isinstance(board, str | tuple | Board)
        self.tracer.hear_lines(self, self.comparing)
        if catch_up:
            self.catch_up(board)

    def go_back_to(self, board: Any) -> None:
        """A failed call's copy is thrown away. That can take digits off, but never puts one on."""
        digits = read(board, self.puzzle.size) or self.puzzle.digits
        self.adopt(board, catch_up=False)
        self.finish([old if old == new else EMPTY for old, new in zip(digits, self.digits)])
        self.copy = copy_of(board)

    def compare(self) -> None:
        board = self.board
        if not looks_equal(self.copy, board.tobytes() if is_array(board) else board):
            if self.searching and read(board, self.puzzle.size) != self.puzzle.digits:
                self.adopt(board, catch_up=False)
            self.catch_up(board)

    def catch_up(self, board: Any) -> None:
        """Announce how a board differs. Digits come off the path first, from the deepest up."""
        self.copy = copy_of(board)
        digits = read(board, self.puzzle.size)
        if digits is None or digits == self.digits:
            return
        changed = [n for n, (old, new) in enumerate(zip(self.digits, digits)) if old != new]
        if len(changed) > 1:
            self.make_steps(self.moves.announce)
            path = self.moves.path
            for index in [index for index in reversed(path) if index in changed]:
                self.wrote(index, EMPTY, EMPTY)
        values = entries(board, self.puzzle.size) or []
        for index in sorted(changed, key=lambda index: digits[index] != EMPTY):
            self.wrote(index, digits[index], values[index])

    def wrote(self, index: int, digit: int, value: Any) -> None:
        if EMPTY not in self.digits:
            self.leaves_full()
        self.digits[index] = digit
        frame, line = self.where
        log = self.writer.log
        event = len(log.kinds) if log.lines_end is None else None
        write = Write(index, digit % ODD, self.stacks.number(frame)[0], line, event)
        if isinstance(value, str) and value.isdigit() and len(value) > 1:
            self.holds_candidates = True
        elif digit == ODD and self.oddity is None:
            self.oddity = value, write
        self.make_steps(self.moves.write, write)

    def make_steps(self, action: Callable[..., None], *arguments: Any) -> None:
        """Do something that may make steps, and stop the run if they are too many."""
        steps = self.moves.steps
        try:
            action(*arguments)
        except Stopped:
            self.tracer.stop()
        except Circling:
            self.tracer.run_out()
        if self.moves.steps > steps and self.renews_budget:
            self.tracer.renew_budget()


def without_odd(digits: bytes) -> bytes:
    return digits.replace(bytes([ODD]), bytes([EMPTY]))


def copy_of(board: Any) -> Any:
    if is_array(board):
        return board.tobytes()
    if isinstance(board, list):
        return [list(row) if isinstance(row, list) else row for row in board]
    return dict(board) if isinstance(board, dict) else board


def variables(frame: FrameType, function: Function) -> Iterator[Any]:
    """The value of each local, of each attribute of one, and of each global that is used."""
    for value in [*frame.f_locals.values(), *map(frame.f_globals.get, function.globals)]:
        yield value
        if hasattr(value, "__dict__") and is_learners_class(type(value)):
            yield from list(vars(value).values())
