"""Try a function on cases, smallest first, and reach a verdict. Sudoku and exercises share this."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from ..tracing.functions import Site, global_names
from ..tracing.recording import Recording
from ..tracing.state import State
from ..tracing.tracer import EventKind
from ..views.wording import counted, listed
from .loops import names_on
from .report import Finding, Kind, Mistake, Report, placed, run_of, unchecked

Case = TypeVar("Case")

REQUIRED_LINES = 3_000_000  # for each case that must be judged
OPTIONAL_LINES = 2_000_000  # for each larger case
ALL_OPTIONAL_LINES = 8_000_000
EXAMINED = 6  # failing cases that are examined, at most, in the hope of finding a cause


class Status(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNFINISHED = auto()
    UNREADABLE = auto()


class Result(NamedTuple):
    status: Status
    lines: int  # that it ran
    reason: str = ""  # why it could not be judged
    site: Site | None = None  # where it was going round when its lines ran out


class Judge(ABC, Generic[Case]):
    """Cases run one after another, as a caller would run them, so that left-over state shows.

    A method gets its object back as new for each case, as it does on an interview site.
    """

    def __init__(self, function: Any, state: State, lines: int = REQUIRED_LINES) -> None:
        self.function, self.state = function, state
        self.lines = lines  # for each required case
        self.instance = State(getattr(function, "__self__", None), into_code=False)
        self.history: list[Case] = []  # what has run since the state was last put back
        self.too_slow: list[Case] = []  # larger cases that it did not finish

    @abstractmethod
    def attempt(self, case: Case, lines: int) -> Result:
        """Run one case quickly, keeping no recording."""

    @abstractmethod
    def examine(self, case: Case, lines: int = REQUIRED_LINES) -> Mistake:
        """Run a case again with everything recorded, and say what goes wrong."""

    @abstractmethod
    def failure(self, mistake: Mistake, case: Case) -> Report: ...

    def smaller(self, case: Case) -> Case:
        """A case that fails as this one does, and may be easier to follow."""
        return case

    def run(self, required: Sequence[Case], optional: Sequence[Case]) -> Report | None:
        """A report if it failed or could not be judged, and None if it passed."""
        try:
            return self._run(required, optional)
        finally:
            self.reset()

    def _run(self, required: Sequence[Case], optional: Sequence[Case]) -> Report | None:
        cases, spare = [*required, *optional], ALL_OPTIONAL_LINES
        doubts: list[str] = []
        for number, case in enumerate(cases):
            is_required = number < len(required)
            if spare <= 0:
                self.too_slow.append(case)
                continue
            result = self.in_turn(case, self.lines if is_required else OPTIONAL_LINES)
            if result.status is Status.WRONG:
                return self.explain(case, cases[number + 1 :])
            if not is_required:
                spare -= result.lines
            if result.status is Status.RIGHT:
                continue
            if (
                result.status is Status.UNFINISHED
                and (report := self.endless(case, result.site)) is not None
            ):
                return report
            if not is_required and result.status is Status.UNFINISHED:
                self.too_slow.append(case)
            else:
                right = number - len(doubts) - len(self.too_slow)
                doubts.append(result.reason + progress(right))
            if len(doubts) == 2:
                break
        return unchecked(doubts[0]) if doubts else None

    def reset(self) -> None:
        self.state.restore()
        self.history.clear()

    def in_turn(self, case: Case, lines: int = REQUIRED_LINES) -> Result:
        result = self.attempt(case, lines)
        self.instance.restore()
        if result.status is Status.RIGHT:
            self.history.append(case)
        return result

    def afresh(self, case: Case, lines: int = OPTIONAL_LINES) -> Status:
        self.reset()
        return self.attempt(case, lines).status

    def endless(self, case: Case, site: Site | None) -> Report | None:
        """Running out of lines proves nothing. The recording has to show a circle."""
        self.reset()
        if site and site.text and "while" not in site.text:
            return None
        mistake = self.examine(case, OPTIONAL_LINES // 4)
        self.reset()
        return self.failure(mistake, case) if mistake.kind is Kind.NEVER_ENDS else None

    def explain(self, case: Case, later: list[Case]) -> Report:
        if mistake := self.left_by_us(case, self.history[:]) or self.left_by_learner(case):
            return self.failure(mistake, case)
        symptoms = []
        for failing in islice(self.failing(case, later), EXAMINED):
            self.reset()
            mistake = self.examine(failing)
            if mistake.is_cause:
                return self.failure(mistake, failing)
            symptoms.append(self.failure(mistake, failing))
        return symptoms[0]

    def failing(self, case: Case, later: list[Case]) -> Iterator[Case]:
        yield self.smaller(case)
        spare = ALL_OPTIONAL_LINES
        for other in later:
            self.reset()
            result = self.attempt(other, OPTIONAL_LINES)
            if result.status is Status.WRONG:
                yield self.smaller(other)
            if (spare := spare - result.lines) <= 0:
                return

    def replay(self, earlier: list[Case]) -> None:
        self.reset()
        for case in earlier:
            self.in_turn(case)

    def left_by_us(self, case: Case, earlier: list[Case]) -> Mistake | None:
        """Does it fail only because of the cases that came before?"""
        if not earlier:
            return None
        if self.afresh(case) is not Status.RIGHT:
            beyond_us = self.afresh(earlier[0]) is Status.WRONG  # state that we cannot put back
            return self.hidden_state(earlier[0], []) if beyond_us else None
        self.replay(earlier[-1:])
        if self.attempt(case, OPTIONAL_LINES).status is Status.WRONG:
            earlier = earlier[-1:]
        self.replay(earlier)
        changed = self.state.changed() + [cache.__name__ for cache in self.state.caches]
        guilty = [name for name in changed[:8] if self.cured_by(name, earlier, case)]
        self.replay(earlier)
        return self.hidden_state(case, guilty or changed)

    def cured_by(self, name: str, earlier: list[Case], case: Case) -> bool:
        self.replay(earlier)
        self.state.restore(only=name)
        return self.attempt(case, OPTIONAL_LINES).status is Status.RIGHT

    def left_by_learner(self, case: Case) -> Mistake | None:
        """The learner may have called it already. Empty what it may have filled, and try again.

        A name is to blame only if that cures it, and the function then writes to it. So a
        constant is never blamed.
        """
        self.reset()
        names = self.state.names()[:30]
        for group in [*([name] for name in names), self.written_names(case)]:
            for thorough in False, True:
                self.reset()
                if not self.emptied(group, thorough):
                    continue
                blank = State(self.function)
                cured = self.attempt(case, OPTIONAL_LINES // 4).status is Status.RIGHT
                if cured and (guilty := [name for name in blank.changed() if name in group]):
                    self.reset()
                    return self.hidden_state(case, guilty)
        return None

    def written_names(self, case: Case) -> list[str]:
        """What it assigns to, what it changes, and tables of flags or sets."""
        uses = (use for f in self.state.functions for use in global_names(f.__code__, nested=True))
        tables = [each.name for each in self.state.containers if is_marks(each.value)]
        self.afresh(case)
        return [name for name, assigned in uses if assigned] + self.state.changed() + tables

    def emptied(self, names: list[str], thorough: bool) -> bool:
        """Zero the flags, counts and sets by these names; if `thorough`, lists and dicts too."""
        for variable in self.state.variables:
            if variable.name in names and isinstance(variable.value, int):
                variable.put(type(variable.value)())
        for name, container, _ in self.state.containers:
            if name in names and isinstance(container, list) and is_marks(container):
                container[:] = [False] * len(container)
            elif name in names and (thorough or isinstance(container, set)):
                with suppress(AttributeError):  # an array cannot be emptied
                    container.clear()
        return bool(self.state.changed())

    def hidden_state(self, case: Case, names: list[str]) -> Mistake:
        where = f"in {listed(f'`{name}`' for name in names)}" if names else "somewhere"
        words = (
            f"An earlier call left something {where}, and this call goes wrong because of it. "
            "Make that state afresh in each call."
        )
        trace = self.examine(case).trace
        assert trace is not None
        return placed(Finding(Kind.HIDDEN_STATE, words, first_use(run_of(trace), names)), trace)


def progress(right: int) -> str:
    """So that a learner can tell a search that is only slow from one that is wrong."""
    return f" It was right on {counted(right, 'earlier case')}." if right else ""


def first_use(run: Recording, names: list[str]) -> int | None:
    """The first line that reads one of the names."""
    seen: set[Site] = set()
    for event in run.events[:5000]:
        site = run.event(event).site
        if run.log.kinds[event] == EventKind.LINE and site not in seen:
            if names_on(*site) & set(names) and not site.text.startswith("def "):
                return event
            seen.add(site)
    return None


def is_marks(container: Any) -> bool:
    if isinstance(container, list):
        return bool(container) and all(isinstance(item, bool) for item in container)
    return isinstance(container, set)
