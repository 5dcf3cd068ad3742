"""What `check` and `mark` give back, and how it displays in a notebook."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from enum import StrEnum
from html import escape
from typing import Any, cast

from ..board import Board
from ..drawing.svg import Picture
from ..trace import Trace
from ..tracing.functions import Site
from ..tracing.recording import Recording


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNCHECKED = "unchecked"

    def __repr__(self) -> str:
        return repr(self.value)


class Kind(StrEnum):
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

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class Mistake:
    kind: Kind
    symptom: str  # what was seen
    trace: Trace | Recording = field(repr=False)
    step: int
    event: int | None = field(default=None, repr=False)  # if the stepper opens between two steps
    site: Site | None = field(default=None, repr=False)
    cause: str = ""  # what an edit at `site` has shown
    change: str = field(default="", repr=False)  # that edit, as a diff

    @property
    def message(self) -> str:
        return f"{self.symptom}\n{self.cause}".strip()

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

        panels = ["board", "code", "stack"] if self.board else None
        if self.event is None:
            return step_through(self.trace, step=self.step, panels=panels)
        return step_through(self.trace, event=self.event, panels=panels)

    def __str__(self) -> str:
        line = f"Line {self.line}: {self.site.text}" if self.site and self.site.text else ""
        return "\n".join(filter(None, [self.symptom, line, self.cause]))


def run_of(search: Trace | Recording) -> Recording:
    """The calls and lines behind a search."""
    return search if isinstance(search, Recording) else cast(Recording, search.execution.run)


def step_at(search: Trace | Recording, event: int) -> int:
    if isinstance(search, Recording):
        return search.step_at(event)
    marks = search.execution.marks
    return bisect_right(marks, event) + (event + 1 in marks)  # its line may make a step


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
        html += "".join(folded(mistake.change) for mistake in self.mistakes if mistake.change)
        if self.picture:
            html += self.picture._repr_html_()
        publish_display_data({"text/html": html, "text/plain": repr(self)})
        for mistake in self.mistakes:
            display(mistake.stepper())


def as_html(line: str) -> str:
    """A quoted line of code, and any name in backticks, is set as code."""
    if quoted := re.fullmatch(r"(Line \d+: )(.*)", line):
        return f"{quoted[1]}<code>{escape(quoted[2])}</code>"
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(line))


def folded(diff: str) -> str:
    lines = [escape(line) for line in diff.splitlines()]
    shown = "\n".join(line if line.startswith(" ") else f"<b>{line}</b>" for line in lines)
    return f"<details><summary>Show the change</summary><pre>{shown}</pre></details>"


def failed(mistake: Mistake, picture: Picture | None = None) -> Report:
    return Report(Verdict.FAILED, "✗ Not right yet.", [mistake], picture=picture)


def unchecked(reason: str) -> Report:
    return Report(Verdict.UNCHECKED, f"? It could not be checked.\n{reason}")
