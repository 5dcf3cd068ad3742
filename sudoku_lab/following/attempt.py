"""One call of a learner's solver: give it the board, take its answers, and say how it went."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from io import StringIO
from time import perf_counter
from typing import Any

from ..board import Board
from ..hooks import Hooks, Relay
from ..running import solve
from ..trace import Outcome
from ..tracing.quiet import Screen, no_questions, replaced
from ..tracing.tracer import Ending, RunOutcome, Tracer
from .answer import Answer, Convention
from .shapes import STYLES, read


class Attempt:
    """Makes the call. Each true solution goes to `hooks.solved`, however the function gives it.

    `screen` collects what it prints. `board` is the puzzle in its style, if that is made already.
    """

    hears_steps = True  # those that the function announces go to `hooks` too

    def __init__(
        self,
        convention: Convention,
        puzzle: Board,
        hooks: Hooks,
        screen: StringIO,
        tracer: Tracer | None,
        board: Any = None,
    ) -> None:
        self.convention, self.puzzle, self.hooks, self.screen = convention, puzzle, hooks, screen
        self.board = STYLES[convention.style](puzzle) if board is None else board
        self.handed: bytes | None = None  # the latest board that it handed over while it ran
        self.is_satisfied = False  # no more answers are wanted
        self.seconds = 0.0  # that the call took, if it was not traced
        self._generator: Any = None  # kept, since one that is dropped may undo its digits
        with ExitStack() as undo:
            if home := convention.home:
                undo.callback(home.put, home.get())
                home.put(self.board)
            ending = tracer.run(self._call) if tracer else self._call_untraced()
            self.answer = self.answer_now(ending, self.handed)
        if ending.outcome is RunOutcome.RETURNED and not self.handed:
            self.accept(self.answer)

    def answer_now(self, ending: Ending, handed: bytes | None = None) -> Answer:
        """Its answer as things stand, from the board and from what is new on the screen."""
        home = self.convention.home
        left = read(home.get() if home else self.board, self.puzzle.size)
        printed = self.screen.getvalue()
        self.screen.seek(0)
        self.screen.truncate()
        return Answer(self.puzzle, self.convention, ending, left, handed, printed)

    def hand_over(self, answer: Answer) -> bool:
        """Take an answer that it gives while it runs. Return True if no more are wanted."""
        if not self.is_satisfied:
            self.handed = answer.digits
            self.is_satisfied = self.accept(answer)
        return self.is_satisfied

    def accept(self, answer: Answer) -> bool:
        """Return True if no more answers are wanted."""
        return not answer.right or self.hooks.solved(Board(answer.digits).rows())

    def verdict(self) -> tuple[Outcome, str]:
        """How the search ended, and what to tell the learner about it."""
        answer, ending = self.answer, self.answer.ending
        if answer.says_no and not has_solution(self.puzzle):
            return Outcome.UNSOLVABLE, ending.note
        if ending.note:
            return Outcome.ENDLESS if ending.out_of_lines else Outcome(ending.outcome), ending.note
        if answer.right:
            return Outcome.SOLVED, ""
        if answer.unreadable:
            return Outcome.UNREADABLE, answer.unreadable
        if answer.says_no:
            return Outcome.WRONG, "It ends without an answer, but this puzzle has one."
        return Outcome.WRONG, "It reports success, but its board is not a solution."

    def _call(self) -> Any:
        arguments = [] if self.convention.home else [self.board]
        if self.convention.takes_hooks:
            arguments.append(Relay(self.hooks if self.hears_steps else Hooks(), self._announced))
        result = self.convention.function(*arguments)
        if not isinstance(result, Iterator):
            return result
        self._generator = result
        for item in result:
            answer = self.answer_now(Ending(RunOutcome.RETURNED, item))
            if not answer.right:
                self.handed = None  # so the item stands as its result
                return item
            if self.hand_over(answer):
                return item
        return False

    def _announced(self, grid: Any) -> bool:
        digits = read(grid, self.puzzle.size)
        return self.hand_over(self.answer_now(Ending(RunOutcome.RETURNED, True), digits))

    def _call_untraced(self) -> Ending:
        began = perf_counter()
        try:
            return Ending(RunOutcome.RETURNED, self._call())
        except Exception as error:
            return Ending(RunOutcome.CRASHED, error=error, note=f"It raised {error!r}.")
        finally:
            self.seconds = perf_counter() - began


@contextmanager
def aloud() -> Iterator[StringIO]:
    """For a call that the learner asked for: its output is shown, and collected as well."""
    screen = Screen()
    with ExitStack() as undo:
        undo.enter_context(no_questions())
        undo.enter_context(copied(sys.stdout, "write", screen.write))
        if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
            undo.enter_context(copied(shell.display_pub, "publish", screen.publish))
        yield screen


def copied(owner: Any, name: str, copy: Callable[..., Any]) -> AbstractContextManager[None]:
    """Have each call of a method go to `copy` too."""
    real = getattr(owner, name)

    def both(*arguments: Any, **keywords: Any) -> Any:
        copy(*arguments, **keywords)
        return real(*arguments, **keywords)

    return replaced(owner, name, both)


def has_solution(puzzle: Board) -> bool:
    return not puzzle.clashes() and solve(puzzle) is not None
