"""What the Judge needs to know: a learner's function, and the cases that it has to get right."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from ..drawing.svg import Picture
from ..trace import Trace
from ..tracing.recording import Recording
from ..tracing.state import State
from ..tracing.tracer import Ending, RunOutcome
from .report import Kind, Mistake, Report

AnyCase = TypeVar("AnyCase")

REQUIRED_LINES = 3_000_000  # for each case that must be judged
OPTIONAL_LINES = 2_000_000  # for each larger case
ALL_OPTIONAL_LINES = 8_000_000
EXAMINED_LINES = 500_000  # for a case that is recorded


class Status(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNFINISHED = auto()
    UNREADABLE = auto()


class Trial(NamedTuple):
    status: Status
    lines: int  # that it ran
    ending: Ending
    reason: str = ""  # why it could not be judged


class Problem(ABC, Generic[AnyCase]):
    cases: Sequence[AnyCase]  # the smallest first
    larger: Sequence[AnyCase]  # a slow answer need not finish these
    lines = REQUIRED_LINES

    def __init__(self, function: Any, state: State) -> None:
        self.state = state
        self._instance = State(getattr(function, "__self__", None), into_code=False)

    @abstractmethod
    def attempt(self, case: AnyCase, lines: int) -> Trial:
        """Run one case quickly, keeping no recording."""

    @abstractmethod
    def observe(self, case: AnyCase, lines: int = EXAMINED_LINES) -> Mistake:
        """Run a case with everything recorded, and say what goes wrong."""

    @abstractmethod
    def passed(self, too_slow: list[AnyCase]) -> Report:
        """The report for a function that has passed, with any advice."""

    def beyond_results(self) -> Report | None:
        """Some problems ask for a method too. A report here stands in place of a pass."""
        return None

    def smaller(self, case: AnyCase) -> AnyCase:
        """A case that fails too, and may be easier to follow."""
        return case

    def picture(self, case: AnyCase) -> Picture | None:
        return None

    def in_turn(self, case: AnyCase, lines: int) -> Trial:
        """What one call leaves behind is there for the next, as it would be for a real caller.

        But a method gets its object back as new, as it does on an interview site.
        """
        trial = self.attempt(case, lines)
        self._instance.restore()
        return trial

    def afresh(self, case: AnyCase, lines: int = OPTIONAL_LINES) -> Trial:
        self.state.restore()
        return self.attempt(case, lines)


def breakdown(search: Trace | Recording, ending: Ending, start: str) -> Mistake:
    """A run that crashed or had to be stopped, shown where it ended."""
    kind = Kind.CRASHES if ending.outcome is RunOutcome.CRASHED else Kind.NEVER_ENDS
    return Mistake(kind, start + ending.note, search, len(search), site=ending.site)
