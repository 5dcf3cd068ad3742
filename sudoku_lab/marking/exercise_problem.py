"""A function that is offered as the answer to an Exercise."""

from copy import deepcopy
from types import FrameType
from typing import Any

from ..drawing.svg import Picture
from ..tracing.describe import brief
from ..tracing.functions import Function, name_of
from ..tracing.quiet import quiet
from ..tracing.state import State
from ..tracing.tracer import EventKind, Listener, RunOutcome, Tracer
from ..tracing.watch import drained, following, recorded
from ..views.wording import counted
from .answers import COLLECTIONS, equal, is_comparable, is_unreadable, tally
from .exercise import Case, Exercise
from .problem import EXAMINED_LINES, OPTIONAL_LINES, Problem, Status, Trial, breakdown
from .report import Kind, Mistake, Report, Verdict

DETAIL = 20_000  # lines that are recorded. Cases are small, so only a runaway has more.
FAR_MORE = 8  # times the calls that are needed


class CallCounter(Listener):
    """Counts recursive calls, and stops the run when there are more than `most`."""

    def __init__(self, tracer: Tracer, most: int | None) -> None:
        self.tracer, self.most, self.count = tracer, most, 0

    def left(self, frame: FrameType, function: Function, kind: EventKind, value: Any) -> None:
        self.count += function.recursive and kind is not EventKind.YIELD
        if self.most and self.count > self.most:
            self.tracer.stop()


class ExerciseProblem(Problem[Case]):
    def __init__(self, exercise: Exercise, function: Any) -> None:
        super().__init__(function, State(function))
        self.exercise, self.function = exercise, function
        self.name = exercise.name if name_of(function) == "<lambda>" else name_of(function)
        self.cases, self.larger, self.lines = exercise.cases, exercise.larger, exercise.lines
        self.calls: dict[int, int] = {}  # by the id of a case

    def attempt(self, case: Case, lines: int) -> Trial:
        tracer = Tracer(lines, following(self.function))
        counter = CallCounter(tracer, case.most_calls)
        if case.calls or case.most_calls:
            tracer.listeners.append(counter)
        arguments = deepcopy(case.arguments)
        with quiet(self.state.variables) as screen:
            ending = tracer.run(lambda: drained(self.function(*arguments)))
        self.calls[id(case)], got = counter.count, ending.result
        status, reason = Status.WRONG, ""
        if ending.out_of_lines:
            status, reason = Status.UNFINISHED, f"had not finished. {ending.note}"
        elif ending.outcome is RunOutcome.RETURNED:
            if not self.exercise.accepts(got, case):
                reason = self.why_unreadable(got, case, screen.getvalue())
                status = Status.UNREADABLE if reason else Status.WRONG
            elif case.leaves is None or equal(arguments, case.leaves):
                status = Status.RIGHT
        return Trial(status, tracer.lines_used, ending, reason and f"{self.called(case)} {reason}")

    def why_unreadable(self, got: Any, case: Case, printed: str) -> str:
        if self.exercise.valid:
            return ""
        if got is None and self.exercise.any_order and printed:
            return "printed something, but returned None. Return the answers."
        if is_comparable(got) and is_unreadable(got, case.expected):
            return f"gave {brief(got)}, which cannot be compared with {brief(case.expected)}."
        return ""

    def observe(self, case: Case, lines: int = EXAMINED_LINES) -> Mistake:
        tracer = Tracer(lines, following(self.function))
        arguments = deepcopy(case.arguments)
        with quiet(self.state.variables):
            run = recorded(self.name, tracer, lambda: drained(self.function(*arguments)), DETAIL)
        if case.most_calls and run.nodes > case.most_calls and run.outcome != "too deep":
            words = f"makes {run.count} recursive calls, and the task allows {case.most_calls:,}."
            return Mistake(Kind.WRONG_ANSWER, f"{self.called(case)} {words}", run, len(run))
        if not run.finished:
            return breakdown(run, run.ending, f"{self.called(case)}: ")
        if self.exercise.accepts(run.result, case):
            kind, words = Kind.WRONG_ANSWER, side_effect(arguments, case)
        elif self.exercise.valid:
            reason = self.exercise.objection(run.result, case).rstrip(".")
            kind, words = Kind.WRONG_ANSWER, f"gave {brief(run.result, 300)}. {reason}"
        else:
            kind, words = self.difference(run.result, case.expected)
        return Mistake(kind, f"{self.called(case)} {words}.", run, len(run))

    def difference(self, got: Any, wanted: Any) -> tuple[Kind, str]:
        if not (self.exercise.any_order and isinstance(got, COLLECTIONS) and is_comparable(got)):
            return Kind.WRONG_ANSWER, mismatch(got, wanted)
        inside = self.exercise.any_order_inside
        wrong, repeated, missing = tally(got, wanted, inside)
        again = f"gave {some(repeated)} more than once"
        if repeated and sum(equal(each, repeated[0]) for each in got) == 1:
            again += ", in different orders (order does not count here)"
        faults = {}
        if wrong:
            faults[Kind.WRONG_ANSWER] = f"wrongly gave {some(wrong)}"
        if repeated:
            faults[Kind.REPEATS_ANSWERS] = again
        if missing:
            faults[Kind.MISSES_ANSWERS] = f"missed {some(missing)}"
        return next(iter(faults)), ", and ".join(faults.values())

    def passed(self, too_slow: list[Case]) -> Report:
        count = len(self.cases) + len(self.larger) - len(too_slow)
        cases = f"all {count} cases" if count > 1 else "its one case"
        return Report(Verdict.PASSED, f"✓ Right on {cases}.", advice=self.advice(too_slow))

    def advice(self, too_slow: list[Case]) -> list[str]:
        for case in *self.cases, *self.larger:
            made = self.calls.get(id(case), 0)
            if case.calls and made > FAR_MORE * case.calls:
                at_least = "at least " if any(case is slow for slow in too_slow) else ""
                return [
                    f"{self.called(case)} makes {at_least}{counted(made, 'recursive call')}, where "
                    f"{case.calls:,} are enough. Can it tell sooner that a branch is useless?"
                ]
        unfinished = f"had not finished after {OPTIONAL_LINES:,} lines."
        return [f"{self.called(case)} {unfinished}" for case in too_slow[:1]]

    def picture(self, case: Case) -> Picture | None:
        return self.exercise.picture(case)

    def called(self, case: Case) -> str:
        return f"{self.name}({', '.join(map(self.exercise.label, case.arguments))})"


def some(answers: list[Any]) -> str:
    more = f" and {len(answers) - 3:,} more" if len(answers) > 3 else ""
    return ", ".join(brief(answer, 40) for answer in answers[:3]) + more


def mismatch(got: Any, wanted: Any) -> str:
    both_lists = isinstance(got, list) and isinstance(wanted, list)
    if both_lists and len(got) == len(wanted) and len(repr(wanted)) > 80:
        for n, (ours, theirs) in enumerate(zip(wanted, got)):
            if not equal(theirs, ours):
                return f"{mismatch(theirs, ours)}, at position {n}"
    return f"gave {brief(got, 300)}, but should give {brief(wanted, 300)}"


def side_effect(left: tuple[Any, ...], case: Case) -> str:
    for got, wanted in zip(left, case.leaves or ()):
        if isinstance(wanted, dict) and got != wanted:
            at = next(at for at in [*wanted, *got] if got.get(at) != wanted.get(at))
            return (
                f"left the entry for {at!r} in the caller's dictionary as {brief(got.get(at))}. "
                f"It should be {brief(wanted.get(at))}"
            )
    return "changed what it was given"
