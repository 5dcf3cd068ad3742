"""Call a learner's function the way it expects to be called, and see what comes of it."""

import inspect
import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from itertools import product
from math import inf
from traceback import walk_tb
from typing import Any

import numpy as np

from ..board import Board
from ..hooks import Hooks
from ..recorder import Recorder, Stopped
from ..rules import SYMBOLS
from ..search import Collector, solve, solver_name
from ..trace import Site, Trace
from .mirror import Mirror, read
from .state import State, is_learners
from .watch import Watcher, failed
from .watchdog import Endless, Watchdog

STYLES: dict[str, Callable[[Board], Any]] = {
    "lists of numbers with 0 for empty": Board.rows,
    "with -1 for empty": lambda board: [[d or -1 for d in row] for row in board.rows()],
    'lists of strings with "."': lambda board: [[SYMBOLS[d] for d in row] for row in board.rows()],
    "a NumPy array": lambda board: np.array(board.rows()),
    "lists with None for empty": lambda board: [[d or None for d in row] for row in board.rows()],
    "one flat list": lambda board: list(board.digits),
    "one string": Board.line,
}
PATIENCE = 2.0  # seconds without a write, after which a recording is called endless


@dataclass
class Run:
    """What one call did."""

    board: Board
    watcher: Watcher
    watchdog: Watchdog
    given: Any  # the object that the function was handed
    result: Any = None
    lists_all: bool = False  # it is a generator of solutions
    unseen: bool = False  # no write was seen before it returned
    error: BaseException | None = None
    trace: Trace = None  # type: ignore[assignment]

    @property
    def returned(self) -> bytes | None:
        """The board in the result, which may be wrapped in a tuple or a list."""
        parts = self.result[:2] if isinstance(self.result, tuple | list) else ()
        return next(
            filter(None, (read(part, self.board.size) for part in (self.result, *parts))), None
        )

    @property
    def answer(self) -> Board:
        digits = self.returned or read(self.given, self.board.size)
        return Board(digits or self.board.digits, self.board.digits)

    @property
    def right(self) -> bool:
        """Did it hand over a true solution, without denying it?"""
        denied = self.error or failed(self.result) and self.result is not None
        kept = all(clue in (0, digit) for clue, digit in zip(self.board.digits, self.answer.digits))
        return not denied and kept and 0 not in self.answer.digits and not self.answer.clashes()

    @property
    def error_site(self) -> Site | None:
        frames = walk_tb(self.error.__traceback__) if self.error else ()
        sites = [(frame.f_code, line) for frame, line in frames if is_learners(frame.f_code)]
        if isinstance(self.error, RecursionError) and sites:
            return max(sites, key=sites[-60:].count)
        if isinstance(self.error, Endless):  # blame the frame that never came back, not a helper
            sites = [site for site in sites if site[0] in self.watchdog.stuck_in] or sites
        return sites[-1] if sites else None


class Learner:
    """A learner's function, together with the style of board that it turns out to take."""

    def __init__(self, function: Any, size: int) -> None:
        self.function, self.name, self.state = function, solver_name(function), State(function)
        self.start: Site = (self.state.functions or [Learner.run.__code__])[0], 0
        signature, homes = inspect.signature(function), list[Any]([None])
        if not accepts(signature, None):
            homes = [v for v in self.state.variables if any(read(v.value, n) for n in (size, 9))]
            if not accepts(signature) or not homes:
                raise ValueError(
                    f"{self.name}{signature} cannot be given a board. Make the board its one "
                    f"argument, or wrap it, as in: lambda board: {self.name}(board, 0, 0)"
                )
        try:
            self._find_style(size, homes)
        except ValueError:  # perhaps an earlier call left it unable to do anything
            self._find_style(size, homes, wipe=True)

    def _find_style(self, size: int, homes: list[Any], wipe: bool = False) -> None:
        """Offer a nearly full board in each style, and keep the one that gets furthest.

        A function with no argument gets it through each of its global boards, its `homes`.
        """
        full = solve(Board(bytes(size * size)))
        assert full
        probe = Board(full.with_digit((0, 1), 0).with_digit((size - 1, size - 2), 0).digits)
        scores, runs = {}, []
        for home, style in product(range(len(homes)), STYLES):
            self.home, self.style = homes[home], style
            if wipe:
                self.state.wipe()
            runs.append(run := self.attempt(probe, seconds=0.2, thorough=True))
            if run.watcher.mirror.solved_at:
                return
            wrote = bool(run.watcher.mirror.steps)
            scores[home, style] = wrote, len(run.watcher.covered)
        home, self.style = best = max(scores, key=lambda key: scores[key])
        self.home, error = homes[home], runs[0].error
        blind = len({(frozenset(run.watcher.covered), failed(run.result)) for run in runs[:3]}) == 1
        puzzled = error is None or isinstance(error, TypeError | AttributeError | KeyError)
        if blind and puzzled and scores[best] == (False, len(runs[0].watcher.covered)):
            raise ValueError(
                f"{self.name} wrote no digit{f' and raised {error!r}' if error else ''}. It was "
                f"given a {size}x{size} board as: {'; '.join(STYLES)}. Make it take one of these, "
                "and either fill that board or return a filled one"
            )

    def attempt(
        self, board: Board, max_steps: int = 100_000, fresh: bool = True, **how: Any
    ) -> Run:
        """A run that prints nothing and, if `fresh`, leaves nothing behind."""
        try:
            with redirect_stdout(io.StringIO()):
                return self.run(board, Recorder(max_steps), **how)
        finally:
            if fresh:
                self.state.restore()

    def run(self, board: Board, recorder: Recorder, **how: Any) -> Run:
        run = self._call(board, recorder, recorder.limit, **how)
        mirror = run.watcher.mirror
        trace = run.trace = recorder.trace(self.name, board)
        trace.sites, trace.site_log = list(mirror.sites), mirror.site_log
        trace.outcome, trace.note = outcome(run, trace)
        return run

    def solve(self, board: Board, hooks: Collector) -> None:
        run = self._call(board, hooks, hooks.limit, patience=inf)
        if run.error:
            raise run.error
        if not hooks.found and (verdict := outcome(run, None))[0] == "wrong":
            raise ValueError(f"{self.name}: {verdict[1]}")

    def _call(
        self,
        board: Board,
        hooks: Hooks,
        limit: int,
        seconds: float = inf,
        patience: float = PATIENCE,
        thorough: bool = False,
        trace: bool = True,
    ) -> Run:
        given = STYLES[self.style](board)
        mirror = Mirror(board, given, hooks, self.start)
        older = [container for _, container, _ in self.state.containers]
        watchdog = Watchdog(seconds, min(patience, seconds * 0.7), lambda: mirror.steps)
        run = Run(board, Watcher(mirror, given, thorough, older), watchdog, given)

        def call() -> None:
            result = self.function() if self.home else self.function(given)
            run.lists_all = isinstance(result, Iterator)
            for item in result if run.lists_all else [result]:
                run.result = item
                run.given = self.home.get() if self.home else given
                site, run.unseen = run.watcher.last_site or self.start, not mirror.steps
                if run.right or not (mirror.is_solved() and not failed(run.result)):
                    mirror.look(run.answer.rows(), site)
                mirror.release(built_on=not failed(run.result) or 0 not in run.answer.digits)
                solved = mirror.is_solved() and (run.right or run.result is True)
                if not solved or hooks.solved(Board(bytes(mirror.digits)).rows()):
                    run.given = deepcopy(run.given)  # closing a generator may undo its digits
                    return
            if run.lists_all:
                run.result = False
                mirror.look(given, run.watcher.last_site or self.start)

        if self.home:
            self.home.set(given)
        try:
            watchdog.run(call, run.watcher.on_call if trace else None)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            run.error = error
        finally:
            if self.home:
                self.home.set(self.home.value)
        if limit > 1 and run.right and not run.lists_all:
            raise ValueError(f"{self.name} gives one solution. To list several, yield each one")
        return run


def accepts(signature: inspect.Signature, *arguments: Any) -> bool:
    try:
        return bool(signature.bind(*arguments))
    except TypeError:
        return False


def outcome(run: Run, trace: Trace | None) -> tuple[str, str]:
    """How a run ended, and what to tell the learner about that."""
    where = f" at line {run.error_site[1]}" if run.error_site else ""
    if isinstance(run.error, Stopped) or trace is not None and trace.outcome == "stopped":
        return "stopped", ""
    if isinstance(run.error, Endless):
        if run.watchdog.out_of_time:
            return "stopped", "It was still searching when its time ran out."
        return "endless", f"It went round and round{where} and got no further, so it was stopped."
    if isinstance(run.error, RecursionError):
        return "too deep", f"It kept calling itself{where}, until Python raised RecursionError."
    if run.error:
        return "crashed", f"It raised {type(run.error).__name__}{where}: {str(run.error)[:120]}."
    if trace is not None and trace.outcome == "solved":
        unseen = "Only its answer could be seen, not its search: the true count may be higher."
        return "solved", unseen * (run.unseen and trace.nodes > 1)
    if not failed(run.result) or 0 not in run.answer.digits and not run.right:
        return "wrong", "It reports success, but its board is not a solution."
    if not run.board.clashes() and solve(run.board):
        return "wrong", "It ends without an answer, but this puzzle has one."
    return "unsolvable", ""
