"""One call of a learner's solver: give it the board, take its answers, and say how it went."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from typing import Any

from ..board import Board
from ..hooks import Hooks, Relay
from ..solvers import FASTEST, SOLVERS
from ..trace import Outcome
from ..tracing.quiet import Screen, no_questions
from ..tracing.state import State
from ..tracing.tracer import Ending, RunOutcome, Tracer
from .answer import Answer, Convention
from .execution import breakdown
from .shapes import read


class Attempt:
    """Each true solution goes to `hooks.solved`, however the function gives it."""

    def __init__(
        self, function: Any, state: State, convention: Convention, puzzle: Board, hooks: Hooks
    ) -> None:
        self.function, self.state, self.convention = function, state, convention
        self.puzzle, self.hooks = puzzle, hooks
        self.found = 0
        self.handed: bytes | None = None  # the latest board that it handed over while it ran
        self.is_satisfied = False  # no more answers are wanted
        self._board: Any = None
        self._screen = StringIO()
        self._generator: Any = None  # kept, since one that is dropped may undo its digits

    def make(self, board: Any, screen: StringIO, tracer: Tracer | None) -> Answer:
        """Call it on `board`, which is the puzzle in its style. It prints on `screen`."""
        self._board, self._screen = board, screen
        with self._board_at_home():
            ending = tracer.run(self._call) if tracer else self._call_untraced()
            answer = self.read(ending, self.handed)
        if ending.outcome is RunOutcome.RETURNED and not self.handed:
            self.accept(answer)
        return answer

    def read(self, ending: Ending, handed: bytes | None = None) -> Answer:
        """Its answer as things stand, from the board and from what is new on the screen."""
        home = self.convention.home
        left = read(home.get() if home else self._board, self.puzzle.size)
        printed = self._screen.getvalue()
        self._screen.seek(0)
        self._screen.truncate()
        return Answer(self.puzzle, self.convention, self.state, ending, left, handed, printed)

    def hand_over(self, answer: Answer) -> bool:
        """Take an answer that it gives while it runs. Return True if no more are wanted."""
        if not self.is_satisfied:
            self.handed = answer.digits
            self.is_satisfied = self.accept(answer)
        return self.is_satisfied

    def close(self) -> None:
        """Let go of a generator, which may run its `finally` blocks."""
        self._generator = None

    def accept(self, answer: Answer) -> bool:
        """Return True if no more answers are wanted."""
        if not answer.right:
            return True
        self.found += 1
        return self.hooks.solved(Board(answer.digits).rows())

    def verdict(self, answer: Answer) -> tuple[Outcome, str]:
        """The outcome of the search that gave this answer, and what to tell the learner."""
        if answer.says_no and not has_solution(self.puzzle):
            return Outcome.UNSOLVABLE, answer.ending.note
        if answer.ending.note:
            return breakdown(answer.ending)
        if answer.right:
            return Outcome.SOLVED, ""
        if answer.unreadable:
            return Outcome.UNREADABLE, answer.unreadable
        if answer.says_no:
            return Outcome.WRONG, "It ends without an answer, but this puzzle has one."
        return Outcome.WRONG, "It reports success, but its board is not a solution."

    def check_limit(self, name: str, limit: int) -> None:
        if limit > 1 and self.found and not self.handed:
            raise ValueError(f"{name} gives one solution. To list several, yield each one")

    @contextmanager
    def _board_at_home(self) -> Iterator[None]:
        """Put the board in the function's global for a while, if that is where it looks."""
        home = self.convention.home
        if home is None:
            yield
            return
        before = home.get()
        home.put(self._board)
        try:
            yield
        finally:
            home.put(before)

    def _call(self) -> Any:
        if self.convention.home:
            result = self.function()
        elif self.convention.takes_hooks:
            result = self.function(self._board, Relay(self.steps_to(), self._announced))
        else:
            result = self.function(self._board)
        if not isinstance(result, Iterator):
            return result
        self._generator = result
        for item in result:
            answer = self.read(Ending(RunOutcome.RETURNED, item))
            if not answer.right:
                self.handed = None
                return item
            if self.hand_over(answer):
                return item
        return False

    def steps_to(self) -> Hooks:
        """Who hears the steps that the function announces."""
        return self.hooks

    def _announced(self, grid: Any) -> bool:
        return self.hand_over(
            self.read(Ending(RunOutcome.RETURNED, True), read(grid, self.puzzle.size))
        )

    def _call_untraced(self) -> Ending:
        try:
            return Ending(RunOutcome.RETURNED, self._call())
        except Exception as error:
            return Ending(RunOutcome.CRASHED, error=error, note=f"It raised {error!r}.")


class Echo(Screen):
    """Collects what is printed, and shows it too."""

    def __init__(self) -> None:
        super().__init__()
        self.real = sys.stdout

    def write(self, text: str) -> int:
        self.real.write(text)
        return super().write(text)

    def flush(self) -> None:
        self.real.flush()


@contextmanager
def aloud() -> Iterator[StringIO]:
    """For a call that the learner asked for, whose printing they expect to see."""
    with redirect_stdout(Echo()) as screen, no_questions():
        yield screen


def has_solution(puzzle: Board) -> bool:
    return not puzzle.clashes() and SOLVERS[FASTEST](puzzle.rows(), Hooks())
