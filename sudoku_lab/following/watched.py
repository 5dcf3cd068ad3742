"""Record a plain solver, which announces nothing, by watching its board."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

from ..board import Board
from ..hooks import Hooks
from ..recorder import StepRecorder
from ..rules import EMPTY, cell_name, cells
from ..solvers import FASTEST, SOLVERS
from ..trace import FILL, PLACE, UNDO, Outcome, Trace
from ..tracing.quiet import no_questions
from ..tracing.recording import Recording
from ..tracing.tracer import Ending, RunOutcome
from ..tracing.watch import PATIENCE
from ..tracing.writer import LINE_DETAIL, LogWriter
from .execution import RecordedExecution, breakdown, place_of
from .follower import Follower
from .plain import TRIAL_LINES, Answer, PlainSolver, trial_board
from .shapes import STYLES, is_solution, read


class Watched:
    """One call of a plain solver, with its steps told to `hooks`.

    `lines` may run between two steps, or, unless `renews_budget`, in all. `screen` is where it
    prints, and `whole` is for the LogWriter.
    """

    def __init__(
        self,
        solver: PlainSolver,
        puzzle: Board,
        hooks: Hooks,
        lines: int = PATIENCE,
        whole: int = 0,
        renews_budget: bool = True,
        screen: StringIO | None = None,
    ) -> None:
        self.solver, self.puzzle, self.hooks, self.screen = solver, puzzle, hooks, screen
        self.tracer = solver.tracer(lines)
        writer = LogWriter(self.tracer, LINE_DETAIL, whole, calls_too=False)
        given = STYLES[solver.convention.style](puzzle)
        self.follower = Follower(puzzle, given, hooks, writer, renews_budget)
        self.lists_all = False  # it is a generator of solutions
        self.found = 0
        self._generator: Any = None  # kept, since one that is dropped may undo its digits
        with no_questions(), solver.given(self.follower.given, solver.convention):
            ending = self.tracer.run(self._call)
            self.answer = self._answer(ending)
        self.unseen = self.follower.hunting  # no write was seen while it ran
        if ending.outcome is RunOutcome.RETURNED and not self.lists_all:
            self._accept(self.answer)
        elif ending.note:
            self.follower.finish(None)
        self.run = Recording(solver.name, writer.log, ending)
        self.end = place_of(ending, self.follower.stacks)
        self.follower.stacks.close()

    def _call(self) -> Any:
        result = self.solver.call(self.follower.given, self.solver.convention)
        if not isinstance(result, Iterator):
            return result
        self.lists_all, self._generator = True, result
        for item in result:
            if self._accept(self._answer(Ending(RunOutcome.RETURNED, item))):
                return item
        self.follower.finish(self.follower.given)
        return False

    def _answer(self, ending: Ending) -> Answer:
        convention = self.solver.convention
        left = read(
            convention.home.get() if convention.home else self.follower.given, self.puzzle.size
        )
        printed = self.screen.getvalue() if self.screen else ""
        return Answer(self.puzzle, convention, ending, left, printed)

    def _accept(self, answer: Answer) -> bool:
        """Bring the steps up to this answer. Return True if no more answers are wanted."""
        follower = self.follower
        follower.finish(None)
        is_solved = is_solution(bytes(follower.digits), self.puzzle)
        solved_a_copy = is_solved and answer.ending.result is True
        if not solved_a_copy:
            follower.finish(list(answer.digits) if answer.right else follower.given)
        if self.tracer.ending or not (answer.right or solved_a_copy):
            return True
        self.found += 1
        return self.hooks.solved(Board(bytes(follower.digits)).rows())

    def verdict(self) -> tuple[Outcome, str]:
        """The outcome, and what to tell the learner about it."""
        if broke := breakdown(self.answer.ending):
            return broke[0], f"{broke[1]} {self._size_note()}".strip()
        if self.found and self.unseen and self.puzzle.digits.count(EMPTY) > 1:
            note = "Only its answer could be seen, not its search: the true count may be higher."
            return Outcome.SOLVED, note
        if self.found:
            return Outcome.SOLVED, ""
        if not self.answer.says_no:
            note = "It reports success, but its board is not a solution."
        elif has_solution(self.puzzle):
            note = "It ends without an answer, but this puzzle has one."
        else:
            return Outcome.UNSOLVABLE, ""
        return Outcome.WRONG, f"{note} {self._size_note()}".strip()

    def _size_note(self) -> str:
        """Most solvers are written for 9x9 boards alone."""
        size = self.puzzle.size
        if self.follower.oddity:
            value, write = self.follower.oddity
            wrote = f"It wrote {value!r:.20} at {cell_name(cells(size)[write.spot])}"
            return f"{wrote}, but a {size}x{size} board takes only the digits 1 to {size}."
        if size != 9 and self._solves(trial_board(9)) and not self._solves(trial_board(size)):
            return f"It is written for 9x9 boards, but here the digits go only up to {size}."
        return ""

    def _solves(self, puzzle: Board) -> bool:
        solver = PlainSolver(self.solver.function, puzzle.size)
        try:
            return solver.attempt(puzzle, solver.tracer(TRIAL_LINES)).right
        finally:
            solver.state.restore()

    def trace(self, recorder: StepRecorder) -> Trace:
        """`recorder` is the hooks that it was given."""
        if not any(function.recursive for function in self.tracer.functions):
            fills_as_levels(recorder)
        execution = RecordedExecution(
            self.follower.stacks, self.run, self.follower.moves.marks, self.end
        )
        ending = None if recorder.stopped else self.verdict()
        return recorder.as_trace(self.solver.name, self.puzzle, execution, ending, watched=True)


def fills_as_levels(recorder: StepRecorder) -> None:
    """A search that backs up without recursion has a level for each digit, forced or not."""
    if any(move.kind in (PLACE, UNDO) for move in recorder.moves):
        for code, move in enumerate(recorder.moves):
            if move.kind == FILL:
                recorder.moves[code] = move._replace(kind=PLACE)


def has_solution(puzzle: Board) -> bool:
    return not puzzle.clashes() and SOLVERS[FASTEST](puzzle.rows(), Hooks())
