"""Find out how a learner's solver takes its board, by trying it."""

import inspect
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..board import Board
from ..hooks import Hooks
from ..rules import EMPTY
from ..running import solutions
from ..solvers import SOLVERS, Solver, our_name
from ..tracing.functions import name_of
from ..tracing.quiet import quiet
from ..tracing.state import State, Variable
from ..tracing.tracer import Listener, Tracer
from ..tracing.watch import following
from .answer import Answer, Convention
from .attempt import Attempt
from .shapes import ARRAY, NUMBERS, STRINGS, STYLES, read

TRIAL_LINES = 300_000  # for a board with two empty cells


class Coverage(Listener):
    def __init__(self) -> None:
        self.sites: set[tuple[int, int]] = set()

    def line(self, frame: FrameType) -> None:
        self.sites.add((id(frame.f_code), frame.f_lineno))


class StyleTrial(NamedTuple):
    answer: Answer
    sites: set[tuple[int, int]]  # the lines that ran


class PlainSolver:
    """Any solver, or the name of one, together with the Convention that it turns out to have."""

    def __init__(self, function: Any, size: int, style: str | None = None) -> None:
        name = our_name(function)
        self.function: Any = SOLVERS[name] if name else function
        self.size = size
        self.name = solver_name(function)
        self.state = State(self.function)
        if "hooks" in inspect.signature(self.function).parameters:
            self.convention = Convention(
                self.function, self.state, style or NUMBERS, takes_hooks=True
            )
        else:
            self.convention = self._find_convention([style] if style else list(STYLES))

    def tracer(self, lines: int) -> Tracer:
        return Tracer(lines, following(self.function))

    def attempt(self, puzzle: Board, tracer: Tracer) -> Answer:
        """One call that nobody notices, as far as its first answer. It does not undo its state."""
        return attempt_quietly(self.convention, puzzle, tracer)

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

    def _try(self, puzzle: Board, convention: Convention, lines: int) -> StyleTrial:
        tracer, coverage = self.tracer(lines), Coverage()
        tracer.hear_lines(coverage, True)
        try:
            return StyleTrial(attempt_quietly(convention, puzzle, tracer), coverage.sites)
        finally:
            self.state.restore()

    def _find_convention(self, styles: list[str]) -> Convention:
        """Offer a nearly full board in each style, and keep the first in which it is solved."""
        failures: list[StyleTrial] = []
        for home, style in product(self._homes(), styles):
            convention = Convention(self.function, self.state, style, home)
            answer, sites = trial = self._try(trial_board(self.size), convention, TRIAL_LINES)
            # A slice of an array is no copy, so a faulty solver for lists can get lucky with one.
            runs_nothing_new = any(len(sites) <= len(failure.sites) for failure in failures)
            if answer.right and not (style == ARRAY and runs_nothing_new):
                success, prints = answer.ending.result, answer.shown is not None
                return replace(convention, works=True, success=success, prints=prints)
            failures.append(trial)
        return self._intended(failures)

    def _intended(self, failures: list[StyleTrial]) -> Convention:
        """The style that a faulty solver was written for: the first whose empty cells it sees."""
        misfits = []
        for trial in filter(self._sees_empty_cells, failures):
            if not isinstance(trial.answer.ending.error, TypeError | AttributeError):
                return trial.answer.convention
            misfits.append(trial)  # the error may come from the style, as in a_list[0, 1]
        if misfits:
            return max(misfits, key=lambda trial: len(trial.sites)).answer.convention
        has_dot = any("." in texts_in(function.__code__) for function in self.state.functions)
        usual = STRINGS if has_dot else NUMBERS
        conventions = [trial.answer.convention for trial in failures]
        return next((each for each in conventions if each.style == usual), conventions[0])

    def _sees_empty_cells(self, trial: StyleTrial) -> bool:
        """Did it run any line that it does not run for a full board?"""
        on_full = self._try(full_board(self.size), trial.answer.convention, TRIAL_LINES // 10)
        return bool(trial.sites - on_full.sites)


def attempt_quietly(convention: Convention, puzzle: Board, tracer: Tracer) -> Answer:
    with quiet(convention.state.variables) as screen:
        return Attempt(convention, puzzle, Hooks(), screen, tracer).answer


def solver_name(solver: Solver) -> str:
    return our_name(solver) or name_of(solver)


@cache
def full_board(size: int) -> Board:
    [board] = solutions(Board(bytes(size * size)), limit=1)
    return Board(board.digits)


def trial_board(size: int) -> Board:
    board = full_board(size).with_digit((0, 1), EMPTY).with_digit((size - 1, size - 2), EMPTY)
    return Board(board.digits)


def texts_in(code: CodeType) -> Iterator[str]:
    """The strings that are written in a function."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from texts_in(constant)
        elif isinstance(constant, str):
            yield constant


def accepts(signature: inspect.Signature, *arguments: Any) -> bool:
    try:
        signature.bind(*arguments)
    except TypeError:
        return False
    return True
