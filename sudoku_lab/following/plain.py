"""Call a learner's plain solver in the way that it expects, and read what it answers."""

import dis
import inspect
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from types import FrameType
from typing import Any

from ..board import Board
from ..hooks import Hooks
from ..rules import EMPTY
from ..solvers import FASTEST, SOLVERS
from ..tracing.functions import name_of
from ..tracing.quiet import quiet
from ..tracing.state import State, Variable
from ..tracing.tracer import Ending, Listener, RunOutcome, Tracer
from ..tracing.watch import following
from .shapes import ARRAY, STYLES, is_solution, keeps_clues, read, says_failure

TRIAL_LINES = 300_000  # for a board with two empty cells


@dataclass(frozen=True)
class Convention:
    """How a function takes a board and answers."""

    style: str  # a key of STYLES
    home: Variable | None = None  # the global that holds the board, if it takes no argument
    success: Any = None  # what it returned when it solved a trial board
    prints: bool = False  # it prints a solution, and neither keeps it nor returns it


@dataclass
class Answer:
    """What one call made of one puzzle."""

    puzzle: Board
    convention: Convention
    ending: Ending
    left: bytes | None  # the digits on the board that it was given
    printed: str = ""

    @cached_property
    def returned(self) -> bytes | None:
        """The board in the result, which may be wrapped in a tuple, a list or an object."""
        result = self.ending.result
        parts = [result, *(result[:3] if isinstance(result, tuple | list) else ())]
        if isinstance(result, dict) and len(result) < 9:
            parts += result.values()
        parts += getattr(result, "__dict__", {}).values()
        return next(filter(None, (read(part, self.puzzle.size) for part in parts)), None)

    @cached_property
    def shown(self) -> bytes | None:
        """The first full board in what it printed."""
        area, size = len(self.puzzle.digits), self.puzzle.size
        text = re.sub(r"\D|(?<=int)\d+", "", self.printed)
        boards = (read(text[n : n + area], size) for n in range(min(len(text) - area + 1, 2000)))
        full = (digits for digits in boards if digits and EMPTY not in digits)
        return next((digits for digits in full if keeps_clues(digits, self.puzzle)), None)

    @cached_property
    def digits(self) -> bytes:
        """The board that stands as its answer."""
        shown = self.shown if self.convention.prints else None
        return self.returned or shown or self.left or self.puzzle.digits

    @property
    def right(self) -> bool:
        """Did it hand over a true solution, without denying it?"""
        result = self.ending.result
        if self.ending.outcome is not RunOutcome.RETURNED:
            searched_on = self.convention.prints and self.ending.out_of_lines
            return searched_on and is_solution(self.shown, self.puzzle)
        denied = says_failure(result) and result is not None
        return not denied and is_solution(self.digits, self.puzzle)

    @property
    def says_no(self) -> bool:
        """Did it report "no solution": by False, a message, or an error raised on purpose?"""
        result, success = self.ending.result, self.convention.success
        if self.ending.outcome is not RunOutcome.RETURNED:
            return raised_on_purpose(self.ending.error)
        if result is None and success is None:  # it never says anything, so the board must
            return EMPTY in self.digits
        is_message = type(result) in (int, str) and not self.returned
        return says_failure(result) or (is_message and repr(result) != repr(success))


def raised_on_purpose(error: BaseException | None) -> bool:
    if not isinstance(error, Exception) or error.__traceback__ is None:
        return False
    last = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"


class Coverage(Listener):
    def __init__(self) -> None:
        self.sites: set[tuple[int, int]] = set()

    def line(self, frame: FrameType) -> None:
        self.sites.add((id(frame.f_code), frame.f_lineno))


class PlainSolver:
    """A learner's function, together with the Convention that it turns out to have."""

    def __init__(self, function: Any, size: int, style: str | None = None) -> None:
        self.function, self.name, self.size = function, name_of(function), size
        self.state = State(function)
        self.convention = self._find_convention(self._homes(), [style] if style else list(STYLES))

    def tracer(self, lines: int) -> Tracer:
        return Tracer(lines, following(self.function))

    @contextmanager
    def given(self, board: Any, convention: Convention) -> Iterator[None]:
        """Put the board in the function's global for a while, if that is where it looks."""
        if convention.home:
            before = convention.home.get()
            convention.home.put(board)
        try:
            yield
        finally:
            if convention.home:
                convention.home.put(before)

    def call(self, board: Any, convention: Convention) -> Any:
        return self.function() if convention.home else self.function(board)

    def attempt(
        self, puzzle: Board, tracer: Tracer, convention: Convention | None = None
    ) -> Answer:
        """One call that nobody notices, as far as its first answer. It does not undo its state."""
        convention = convention or self.convention
        board = STYLES[convention.style](puzzle)
        results: list[Any] = []  # kept, since a generator that is dropped may undo its digits

        def first_answer() -> Any:
            results.append(result := self.call(board, convention))
            return next(result, False) if isinstance(result, Iterator) else result

        with quiet(self.state.variables) as screen, self.given(board, convention):
            ending = tracer.run(first_answer)
            left = read(convention.home.get() if convention.home else board, puzzle.size)
            answer = Answer(puzzle, convention, ending, left, screen.getvalue())
            assert answer.digits  # read now, before anything changes
            results.clear()
        return answer

    def _homes(self) -> list[Variable | None]:
        signature = inspect.signature(self.function)
        if accepts(signature, None):
            return [None]
        boards = {
            variable.name: variable
            for variable in self.state.variables
            if read(variable.value, self.size) or read(variable.value, 9)
        }
        if not accepts(signature) or not boards:
            raise ValueError(
                f"{self.name}{signature} cannot be given a board. Make the board its one "
                f"argument, or wrap it, as in: lambda board: {self.name}(board, 0, 0)"
            )
        return list(boards.values())

    def _find_convention(self, homes: list[Variable | None], styles: list[str]) -> Convention:
        """Offer a nearly full board in each style, and keep the one that gets furthest."""
        puzzle = trial_board(self.size)
        scores: dict[int, int] = {}
        conventions = [Convention(style, home) for home, style in product(homes, styles)]
        for number, convention in enumerate(conventions):
            tracer, coverage = self.tracer(TRIAL_LINES), Coverage()
            tracer.hear_lines(coverage, True)
            try:
                answer = self.attempt(puzzle, tracer, convention)
            finally:
                self.state.restore()
            score = len(coverage.sites)
            # A slice of an array is no copy, so a faulty solver for lists can get lucky with one.
            is_luck = convention.style == ARRAY and score <= max(scores.values(), default=0)
            if answer.right and not is_luck:
                return Convention(convention.style, convention.home, answer.ending.result)
            says_nothing = answer.ending.result is None and not answer.ending.note
            if says_nothing and is_solution(answer.shown, puzzle):
                return Convention(convention.style, convention.home, prints=True)
            scores[number] = score
        return conventions[max(scores, key=lambda number: scores[number])]


@cache
def trial_board(size: int) -> Board:
    grid = Board(bytes(size * size)).rows()
    SOLVERS[FASTEST](grid, Hooks())
    grid[0][1] = grid[size - 1][size - 2] = EMPTY
    return Board(b"".join(map(bytes, grid)))


def accepts(signature: inspect.Signature, *arguments: Any) -> bool:
    try:
        signature.bind(*arguments)
    except TypeError:
        return False
    return True
