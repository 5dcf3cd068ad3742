"""What `check` and `mark` give back, and how it displays in a notebook."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from enum import StrEnum
from html import escape
from typing import Any

from ..board import Board
from ..drawing.svg import Picture
from ..following.execution import RecordedExecution
from ..trace import Trace
from ..tracing.functions import Site
from ..tracing.recording import Recording


class Words(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


class Verdict(Words):
    PASSED = "passed"
    FAILED = "failed"
    UNCHECKED = "unchecked"


class Kind(Words):
    NO_UNDO = "no-undo"
    SOLUTION_UNDONE = "solution-undone"
    GIVES_UP_EARLY = "gives-up-early"
    MISSING_DIGIT = "missing-digit"
    ACCEPTS_CLASH = "accepts-clash"
    REJECTS_LEGAL = "rejects-legal"
    OVERWRITES_CLUE = "overwrites-clue"
    ASSUMES_SOLVABLE = "assumes-solvable"
    HIDDEN_STATE = "hidden-state"
    NEVER_ENDS = "never-ends"
    CRASHES = "crashes"
    ANSWER_NOT_COPIED = "answer-not-copied"
    REPEATS_ANSWERS = "repeats-answers"
    MISSES_ANSWERS = "misses-answers"
    WRONG_ANSWER = "wrong-answer"


@dataclass(frozen=True)
class Finding:
    """What a question about a recording found, and where it shows."""

    kind: Kind
    message: str
    event: int | None = None  # of the Recording. None if it is past the recorded lines.
    site: Site | None = None  # the line to blame, if that is not the event's
    step: int | None = None  # of a Trace, if the event does not say
    is_cause: bool = True  # and not only a symptom, which another case may explain better

    def adding(self, words: str) -> "Finding":
        return replace(self, message=f"{self.message} {words}")


@dataclass(frozen=True)
class Mistake:
    kind: Kind
    message: str
    trace: Trace | Recording | None = field(default=None, repr=False)
    step: int = 0
    event: int | None = field(default=None, repr=False)
    site: Site | None = field(default=None, repr=False)
    is_cause: bool = field(default=True, repr=False)

    @property
    def symptom(self) -> str:
        """What was seen. Any cause comes on the next line of the message."""
        return self.message.partition("\n")[0]

    @property
    def board(self) -> Board | None:
        """The puzzle on which a Sudoku solver goes wrong."""
        return self.trace.board if isinstance(self.trace, Trace) else None

    @property
    def line(self) -> int | None:
        return self.site.line if self.site else None

    def stepper(self) -> Any:
        """A stepper that opens where the mistake shows."""
        from ..views.stepper import step_through

        assert self.trace is not None
        panels = ["board", "code", "stack"] if self.board else None
        if self.event is None:
            return step_through(self.trace, step=self.step, panels=panels)
        return step_through(self.trace, event=self.event, panels=panels)

    def __str__(self) -> str:
        if self.site is None:
            return f"{self.kind}: {self.message}"
        where = "Line" if self.is_cause else "Seen at line"  # which may be innocent
        code = f": {self.site.text}" if self.site.text else ""
        return f"{self.kind}: {self.message}\n{where} {self.line}{code}"


def run_of(trace: Trace | Recording) -> Recording:
    if isinstance(trace, Recording):
        return trace
    assert isinstance(trace.execution, RecordedExecution) and trace.execution.run
    return trace.execution.run


def placed(finding: Finding, trace: Trace | Recording) -> Mistake:
    """A finding as a Mistake, with whichever of its step and line it left to be worked out."""
    event, step, site = finding.event, finding.step, finding.site
    if event is not None:
        step, site = step_at(trace, event), site or run_of(trace).event(event).site
    elif step is None:
        step = len(trace)
    elif isinstance(trace, Trace):
        site = site or trace.site(step)
    return Mistake(finding.kind, finding.message, trace, step, event, site, finding.is_cause)


def step_at(trace: Trace | Recording, event: int) -> int:
    if isinstance(trace, Recording):
        return trace.step_at(event)
    assert isinstance(trace.execution, RecordedExecution)
    return bisect_right(trace.execution.marks, event)


@dataclass(frozen=True, repr=False)
class Report:
    verdict: Verdict
    summary: str
    mistakes: list[Mistake] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    picture: Picture | None = None

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASSED

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        advice = [f"Advice: {words}" for words in self.advice]
        return "\n".join([self.summary, *map(str, self.mistakes), *advice])

    def _ipython_display_(self) -> None:
        from IPython.display import display, publish_display_data

        first, *rest = map(as_html, repr(self).split("\n"))
        html = "<p>" + "<br>".join([f"<b>{first}</b>", *rest]) + "</p>"
        if self.picture:
            html += self.picture._repr_html_()
        publish_display_data({"text/html": html, "text/plain": repr(self)})
        for mistake in self.mistakes:
            if mistake.trace is not None:
                display(mistake.stepper())


def as_html(line: str) -> str:
    """A quoted line of code, and any name in backticks, is set as code."""
    if quoted := re.fullmatch(r"((?:Seen at l|L)ine \d+: )(.*)", line):
        return f"{quoted[1]}<code>{escape(quoted[2])}</code>"
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(line))


def failed(mistake: Mistake, picture: Picture | None = None) -> Report:
    return Report(Verdict.FAILED, "✗ Not right yet.", [mistake], picture=picture)


def unchecked(reason: str) -> Report:
    return Report(Verdict.UNCHECKED, f"? It could not be checked.\n{reason}")
