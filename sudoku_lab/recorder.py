"""The Hooks that write a search down, at one array entry a step."""

import sys
from array import array
from collections.abc import Callable
from copy import deepcopy
from typing import Any, Self

from . import tooling
from .board import Board
from .hooks import Hooks, Options, Traits
from .limits import MOST_STEPS, check_count
from .trace import FILL, PLACE, UNDO, Move, Outcome, Trace


class Stopped(BaseException):
    """The budget is spent. Not an Exception, so that a solver's own `except` lets it by."""


class Codes(dict[Any, int]):
    """Give each distinct key of one kind a number: its position in the shared list of moves."""

    def __init__(self, moves: list[Move], kind: str) -> None:
        self.moves, self.kind = moves, kind

    def __missing__(self, key: Any) -> int:
        self[key] = len(self.moves)
        self.moves.append(Move(UNDO, key) if self.kind == UNDO else Move(self.kind, *key))
        return self[key]


class StepRecorder(Hooks):
    """Keeps the steps and nothing else, until `limit` solutions or `max_steps` steps."""

    def __init__(self, max_steps: int = 1_000_000, limit: int = 1) -> None:
        check_count("max_steps", max_steps, 0, MOST_STEPS)
        check_count("limit", limit, 1)
        self.max_steps, self.limit, self.stopped = max_steps, limit, False
        self.traits = Traits()
        self.moves: list[Move] = []
        self.log, self.solved_at = array("I"), array("I")
        self.strikes = array("I"), array("I")  # the step, and the code of the move ruled out
        self.first_solution: Any = None
        self._placed, self._filled, self._undone, self._struck = (
            Codes(self.moves, kind) for kind in (PLACE, FILL, UNDO, "rule out")
        )

    def _write(self, code: int) -> None:
        if len(self.log) >= self.max_steps:
            self.stopped = True
            raise Stopped
        self.log.append(code)

    def introduce(self, traits: Traits) -> None:
        # Traits are claims about the whole search, so they hold only if one solver made all of it.
        self.traits = Traits() if self.log else traits

    def place(self, variable: Any, value: Any) -> None:
        self._write(self._placed[variable, value])

    def choose(self, variable: Any, value: Any, options: Options) -> None:
        self._write(self._placed[variable, value, tuple(options)])

    def fill(self, variable: Any, value: Any) -> None:
        self._write(self._filled[variable, value])

    def undo(self, variable: Any) -> None:
        self._write(self._undone[variable])

    def rule_out(self, variable: Any, value: Any, rule: str) -> None:
        self.strikes[0].append(len(self.log))
        self.strikes[1].append(self._struck[variable, value, (), rule])

    def solved(self, state: Any) -> bool:
        if not self.solved_at:
            self.first_solution = deepcopy(state)
        self.solved_at.append(len(self.log))
        return len(self.solved_at) >= self.limit

    def as_trace(
        self,
        name: str,
        board: Board | None,
        find_execution: Callable[[], Any],
        breakdown: tuple[Outcome, str] | None = None,
        watched: bool = False,
    ) -> Trace:
        """`breakdown` is an outcome and a note to use, unless the budget ran out first."""
        outcome, note = Outcome.SOLVED if self.solved_at else Outcome.UNSOLVABLE, ""
        if self.stopped:
            outcome = Outcome.STOPPED
        elif breakdown:
            outcome, note = breakdown
        solution = self.first_solution
        if board and solution:
            solution = board.filled_from(solution)
        strikes = self.strikes[0][:], self.strikes[1][:]
        steps = self.moves, self.log[:], self.solved_at[:], strikes
        return Trace(
            name, board, outcome, solution, *steps, self.traits, find_execution, note, watched
        )


class Recorder(StepRecorder):
    """Records any backtracking search, with the call stack at each step.

    with Recorder() as hooks:
        queens(8, hooks)
    trace = hooks.trace("8 queens")
    """

    def __init__(self, max_steps: int = 1_000_000, limit: int = 1) -> None:
        super().__init__(max_steps, limit)
        self.stacks = tooling.solver_stacks()
        self._breakdown: tuple[Outcome, str] | None = None

    def _write(self, code: int) -> None:
        super()._write(code)
        self.stacks.add(*self.stacks.number(sys._getframe(2)))

    def __enter__(self) -> Self:
        self.stacks.outside = sys._getframe(1)
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> bool:
        self.stacks.close()
        if kind is KeyboardInterrupt:
            self._breakdown = Outcome.STOPPED, "It was interrupted."
        elif kind is not None:
            outcome = Outcome.TOO_DEEP if kind is RecursionError else Outcome.CRASHED
            self._breakdown = outcome, f"It raised {kind.__name__}."
        return kind is Stopped

    def trace(self, name: str = "search", board: Board | None = None) -> Trace:
        """Everything recorded so far."""
        execution = tooling.Execution(self.stacks)
        return self.as_trace(name, board, lambda: execution, self._breakdown)
