"""The real frames and lines behind a Trace, as they were seen while it was made."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from .. import solvers
from ..tracing.functions import Site
from ..tracing.origin import is_learners
from ..tracing.recording import Recording
from ..tracing.stacks import NOBODY, StackLog
from ..tracing.tracer import Ending

SOLVERS_FOLDER = str(Path(solvers.__file__).parent)


def is_solver_code(code: CodeType) -> bool:
    """A learner's code, or our solvers'. Their only methods are hooks, which pass messages on."""
    if code.co_filename.startswith(SOLVERS_FOLDER):
        return code.co_varnames[:1] != ("self",)
    return is_learners(code)


def solver_stacks() -> StackLog:
    return StackLog(is_solver_code, None)


class Lines(NamedTuple):
    """Some events of a Recording."""

    run: Recording
    events: range


@dataclass
class Execution:
    stacks: StackLog  # one moment for each step
    run: Recording | None = None  # the first lines that ran
    marks: Sequence[int] = ()  # for each step among those, the event that comes next
    end: tuple[int, int] = (NOBODY, 0)  # the frame and line at which it broke down

    @property
    def has_lines(self) -> bool:
        return self.run is not None

    def is_far(self, step: int) -> bool:
        """Would it take long to find the stack at this step?"""
        return False

    def stacks_until(self, step: int) -> StackLog:
        return self.stacks

    def stack(self, step: int) -> dict[int, Site]:
        """As this step was made. A call has the same number at every step."""
        stacks = self.stacks_until(step)
        return stacks.sites(stacks.frames[step], stacks.lines[step])

    def site(self, step: int) -> Site | None:
        """The line that made this step."""
        return next(reversed(self.stack(step).values()), None)

    def lines_after(self, step: int) -> Lines | None:
        """What ran between this step and the next, or None if its lines were not recorded."""
        if self.run is None or step > len(self.marks):
            return None
        start = self.marks[step - 1] if step else 0
        stop = self.marks[step] if step < len(self.marks) else len(self.run.events)
        return Lines(self.run, range(start, stop))


def place_of(ending: Ending, stacks: StackLog) -> tuple[int, int]:
    """The frame and line at which a run broke down. A spent `max_steps` is no breakdown."""
    if ending.site is None or not ending.note:
        return NOBODY, 0
    return stacks.number_ended(ending.stack), ending.site.line
