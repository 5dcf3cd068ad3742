"""Read what a solver answered. `check`, `solve` and `record` all go by this one reading."""

import re
import traceback
from dataclasses import dataclass
from typing import Any

from ..board import Board
from ..rules import EMPTY
from ..tracing.describe import brief
from ..tracing.state import State, Variable
from ..tracing.tracer import Ending, RunOutcome
from .shapes import is_flag, is_solution, read, says_failure

MOST_PARTS = 8  # of a result that are looked at


@dataclass(frozen=True)
class Convention:
    """A function, and how it takes a board and answers."""

    function: Any
    state: State
    style: str  # a key of STYLES
    home: Variable | None = None  # the global that holds the board, if it takes no argument
    works: bool = False  # it solved a trial board
    success: Any = None  # what it returned then
    prints: bool = False  # it prints a solution, and neither keeps it nor returns it
    takes_hooks: bool = False


class Answer:
    """What one call made of one puzzle. At most one of `right`, `says_no` and `unreadable` holds.

    `left` is the board that it was given, as it left it. `handed` is a board that it handed over
    while it ran. `digits` is the board that stands as its answer.
    """

    def __init__(
        self,
        puzzle: Board,
        convention: Convention,
        ending: Ending,
        left: bytes | None,
        handed: bytes | None,
        printed: str,
    ) -> None:
        self.puzzle, self.convention, self.ending = puzzle, convention, ending
        self.left, self.handed = left, handed
        self.returned = read(ending.result, puzzle.size)
        self._parts = [] if self.returned else parts_of(ending.result)
        self._flags = [bool(part) for part in self._parts if is_flag(part)]
        self.returned = self.returned or fullest_board(self._parts, puzzle.size)
        self.shown = self._shown(printed)
        self.digits = handed or self.returned or self.shown or left or puzzle.digits
        self.right = self._is_right()
        self.unreadable = "" if self.right else self._why_unreadable(printed)
        self.says_no = not self.right and not self.unreadable and self._says_no()

    def _shown(self, printed: str) -> bytes | None:
        """What it printed counts only if it gives its answer in no other way."""
        if self.ending.result is not None or not printed:
            return None
        if is_solution(self.left, self.puzzle) and not self.convention.prints:
            return None
        board = board_in_text(printed, self.puzzle)
        return board if self.convention.prints or is_solution(board, self.puzzle) else None

    def _denies(self) -> bool:
        """Does its result say "no solution", whatever is on the board?"""
        if self.handed or self.ending.result is None:
            return False
        if self._parts:
            return bool(self._flags) and not any(self._flags)
        return says_failure(self.ending.result)

    def _is_right(self) -> bool:
        if self.ending.outcome is RunOutcome.RETURNED:
            return is_solution(self.digits, self.puzzle) and not self._denies()
        searched_on = self.convention.prints and self.ending.outcome is RunOutcome.STOPPED
        return searched_on and is_solution(self.handed or self.shown, self.puzzle)

    def _why_unreadable(self, printed: str) -> str:
        result, state = self.ending.result, self.convention.state
        if self.handed or self.ending.outcome is not RunOutcome.RETURNED:
            return ""
        if self._denies():
            has_names = self._parts and not isinstance(result, tuple | list)
            if has_names and is_solution(self.digits, self.puzzle):
                return "It returned a solution together with False, and it is not clear why."
            return ""
        if self.returned:
            return ""
        if not is_plain(result, self.puzzle) and not self._holds_nothing():
            return f"It returned {brief(result)}, which is not a board in any form that is known."
        if self.left != self.puzzle.digits:
            return ""
        if name := keeper_of_solution(state, self.puzzle):
            return f"It puts its answer in `{name}`. Return it, or leave it on the board."
        if is_solution(board_in_text(printed, self.puzzle), self.puzzle):
            return f"It prints a solution, but returns {brief(result)}. Return the board."
        return ""

    def _holds_nothing(self) -> bool:
        """As in (None, nodes), or {"nodes": 5, "board": None}."""
        if not self._parts or any(self._flags):
            return False
        has_none = any(part is None for part in self._parts)
        all_plain = all(is_plain(part, self.puzzle) for part in self._parts)
        return says_failure(self._parts[0]) or (has_none and all_plain)

    def _says_no(self) -> bool:
        result, success = self.ending.result, self.convention.success
        if self.handed:
            return False
        if self.ending.outcome is not RunOutcome.RETURNED:
            return raised_on_purpose(self.ending.error)
        if self._denies() or (self._holds_nothing() and not self.returned):
            return True
        if result is None:  # if it returns None on success too, then the board must say
            return success is not None or EMPTY in self.digits
        if self._parts:
            claims_success = bool(self._flags) and all(self._flags)
            return not claims_success and EMPTY in self.digits
        is_message = type(result) in (int, str) and not self.returned
        return is_message and repr(result) != repr(success)


def parts_of(result: Any) -> list[Any]:
    """What is inside a tuple, a list, a dictionary or an object."""
    if isinstance(result, tuple | list):
        return list(result[:MOST_PARTS])
    if isinstance(result, dict):
        return list(result.values())[:MOST_PARTS]
    names = getattr(result, "__dict__", None) or getattr(result, "__slots__", ())
    return [getattr(result, name, None) for name in names][:MOST_PARTS]


def fullest_board(values: list[Any], size: int) -> bytes | None:
    """A result may hold the puzzle as well as the solution."""
    boards = filter(None, (read(value, size) for value in values))
    return min(boards, key=lambda digits: digits.count(EMPTY), default=None)


def is_plain(value: Any, puzzle: Board) -> bool:
    """Is it a flag, a number or a message, with no room in it for a board?"""
    if isinstance(value, str):
        return sum(map(str.isdigit, value)) < len(puzzle.digits)
    return value is None or is_flag(value) or isinstance(value, int | float)


def board_in_text(text: str, puzzle: Board) -> bytes | None:
    """The first full board in the text that keeps the puzzle's clues."""
    numerals = re.sub(r"\D|(?<=int)\d+", "", text)  # NumPy may print 5 as np.int64(5)
    if len(numerals) < len(puzzle.digits):
        return None
    found = re.search(puzzle.line().replace(".", "[1-9]"), numerals)
    return read(found[0], puzzle.size) if found else None


def keeper_of_solution(state: State, puzzle: Board) -> str:
    """The name of a variable outside the call in which it stored a solution, if there is one."""
    changed = [(each.name, each.get()) for each in state.variables if each.get() is not each.value]
    changed += [(each.name, each.value) for each in state.containers if each.has_changed()]
    for name, value in changed:
        latest = value[-1:] if isinstance(value, list) else parts_of(value)
        if any(is_solution(read(kept, puzzle.size), puzzle) for kept in [value, *latest]):
            return name
    return ""


def raised_on_purpose(error: BaseException | None) -> bool:
    """Did it come from a `raise` or an `assert`, and not from an operation that failed?"""
    if not isinstance(error, Exception) or isinstance(error, NotImplementedError):
        return False
    kind = type(error)
    if kind in (Exception, AssertionError) or kind.__module__ != "builtins":
        return True
    places = traceback.extract_tb(error.__traceback__)
    line = places[-1].line if places else None
    return f"raise {kind.__name__}" in line if line else kind is ValueError
