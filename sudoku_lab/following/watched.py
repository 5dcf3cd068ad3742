"""Record a plain solver, which announces nothing, by watching its board."""

from contextlib import nullcontext
from io import StringIO

from ..board import Board
from ..hooks import Hooks
from ..recorder import StepRecorder
from ..rules import EMPTY, cell_name, cells
from ..trace import FILL, PLACE, UNDO, Outcome, Trace
from ..tracing.recording import Recording
from ..tracing.tracer import Ending, RunOutcome
from ..tracing.watch import PATIENCE
from ..tracing.writer import LINE_DETAIL, LogWriter
from .answer import Answer
from .attempt import Attempt, aloud
from .execution import Execution, place_of
from .follower import Follower
from .plain import PlainSolver
from .shapes import STYLES, is_solution


class Watched(Attempt):
    """One call of a plain solver, with its steps told to `hooks`.

    `lines` may run between two steps, or, unless `renews_budget`, in all. `screen` is where it
    prints, if that is hidden, and `whole` is for the LogWriter.
    """

    hears_steps = False  # they are seen on the board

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
        self.solver, self.tracer = solver, solver.tracer(lines)
        writer = LogWriter(self.tracer, LINE_DETAIL, whole, calls_too=False)
        given = STYLES[solver.convention.style](puzzle)
        self.follower = Follower(puzzle, given, hooks, writer, renews_budget, self._leaves_full)
        self.solved_a_copy = False
        with aloud() if screen is None else nullcontext(screen) as screen:
            super().__init__(
                solver.convention, puzzle, hooks, screen, self.tracer, self.follower.given
            )
        self.unseen = self.follower.searching  # no write was seen while it ran
        if self.answer.ending.note:
            self.follower.finish(None)
        elif self.handed and not self.is_satisfied:  # it went on to the end of its tree
            self.follower.finish(self.follower.given)
        self.run = Recording(solver.name, writer.log, self.answer.ending)
        stacks, marks = self.follower.stacks, self.follower.moves.marks
        self.execution = Execution(stacks, self.run, marks, place_of(self.answer.ending, stacks))
        stacks.close()

    def accept(self, answer: Answer) -> bool:
        """Bring the steps up to this answer first."""
        follower = self.follower
        follower.finish(None)
        is_untouched = answer.digits == self.puzzle.digits and not answer.right
        self.solved_a_copy = is_untouched and is_solution(bytes(follower.digits), self.puzzle)
        if not self.solved_a_copy:
            follower.finish(list(answer.digits) if answer.right else follower.given)
        return self.tracer.ending is not None or super().accept(answer)

    def _leaves_full(self) -> None:
        """A solver that prints its solutions has done so by the time that it backs up."""
        if self.convention.prints and not self.tracer.ending:
            answer = self.answer_now(Ending(RunOutcome.RETURNED))
            if answer.shown and self.hand_over(answer):
                self.tracer.stop()

    def verdict(self) -> tuple[Outcome, str]:
        outcome, note = super().verdict()
        if outcome is Outcome.SOLVED and self.unseen and self.puzzle.digits.count(EMPTY) > 1:
            note = "Only its answer could be seen, not its search: the true count may be higher."
        if outcome is Outcome.WRONG and self.solved_a_copy:
            note = "It solved a copy of the board, and did not return that copy."
        if outcome in (Outcome.SOLVED, Outcome.UNSOLVABLE):
            return outcome, note
        return outcome, f"{note} {self._size_note()}".strip()

    def _size_note(self) -> str:
        """Most solvers are written for 9x9 boards alone."""
        size, function = self.puzzle.size, self.solver.function
        if self.follower.oddity:
            value, write = self.follower.oddity
            wrote = f"It wrote {value!r:.20} at {cell_name(cells(size)[write.spot])}"
            return f"{wrote}, but a {size}x{size} board takes only the digits 1 to {size}."
        if size != 9 and not self.convention.works and PlainSolver(function, 9).convention.works:
            return f"It is written for 9x9 boards, but here the digits go only up to {size}."
        return ""

    def trace(self, recorder: StepRecorder) -> Trace:
        """`recorder` is the hooks that it was given."""
        if not any(function.recursive for function in self.tracer.functions):
            fills_as_levels(recorder)
        name, ending = self.solver.name, None if recorder.stopped else self.verdict()
        execution = self.execution  # so that the trace does not keep the tracer alive
        return recorder.as_trace(name, self.puzzle, lambda: execution, ending, watched=True)


def fills_as_levels(recorder: StepRecorder) -> None:
    """A search that backs up without recursion has a level for each digit, forced or not."""
    if any(move.kind in (PLACE, UNDO) for move in recorder.moves):
        for code, move in enumerate(recorder.moves):
            if move.kind == FILL:
                recorder.moves[code] = move._replace(kind=PLACE)
