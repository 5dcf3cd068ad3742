"""The real frames and lines behind a Trace, as they were seen while it was made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from .. import solvers
from ..tracing.origin import is_learners
from ..tracing.recording import Recording
from ..tracing.stacks import NOBODY, StackLog, Waiting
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


@dataclass(frozen=True)
class RecordedExecution:
    stacks: StackLog  # one moment for each step
    run: Recording | None = None  # the first lines that ran
    marks: Sequence[int] = ()  # for each step among those, the event that comes next
    end: tuple[int, int] = (NOBODY, 0)  # the frame and line at which it broke down

    @property
    def has_lines(self) -> bool:
        return self.run is not None

    def frames_at(self, step: int) -> Iterator[Waiting]:
        return self.stacks.at(step - 1) if step else iter(())

    def frames_at_end(self) -> Iterator[Waiting]:
        return self.stacks.upwards(*self.end)

    def lines_after(self, step: int) -> Lines | None:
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
