"""Name the mistake behind one failed run of a Sudoku solver."""

from ...rules import EMPTY
from ...tracing.describe import brief
from ...views.wording import counted
from .. import causes
from ..report import Finding, Kind
from .evidence import Evidence
from .missed import gave_up, passed_over
from .success import false_claim, lost_solution
from .writes import (
    accepted_clash,
    changed_clue,
    left_behind,
    not_put_back,
    wrong_blank,
    wrote_nonsense,
)

__all__ = ["Evidence", "diagnose"]


def broke_down(seen: Evidence) -> Finding | None:
    if seen.answer.says_no and seen.trace.nodes:  # it raises an error to say "no solution"
        return None
    found = causes.breakdown(seen.inquiry)
    wrong_type = isinstance(seen.run.ending.error, TypeError | AttributeError | KeyError)
    if found and wrong_type and not seen.trace.nodes:
        return found.adding(f"It was given the board as {seen.answer.convention.style}.")
    return found


def never_called(seen: Evidence) -> Finding | None:
    return None if seen.trace.nodes else causes.never_called(seen.inquiry)


# Each gives a Finding or None. Causes are asked about before their effects.
QUESTIONS = (
    changed_clue,
    accepted_clash,
    not_put_back,
    broke_down,
    never_called,
    lost_solution,
    wrote_nonsense,
    wrong_blank,
    false_claim,
    gave_up,
    left_behind,
    passed_over,
)


def diagnose(seen: Evidence) -> Finding:
    if seen.run.outcome == "stopped":
        return causes.circle(seen.inquiry) or symptom(seen)
    for question in QUESTIONS:
        if found := question(seen):
            return found
    return symptom(seen)


def symptom(seen: Evidence) -> Finding:
    holes = counted(seen.answer.digits.count(EMPTY), "cell")
    words = f"It returned {brief(seen.run.result, 40)} with {holes} empty, and no right answer."
    return Finding(Kind.WRONG_ANSWER, words, seen.inquiry.end(), is_cause=False)
