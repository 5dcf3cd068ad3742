"""Run a function on an Exercise's cases."""

from copy import deepcopy
from dataclasses import replace
from types import FrameType
from typing import Any

from ..tracing.describe import brief
from ..tracing.functions import Function, name_of
from ..tracing.quiet import quiet
from ..tracing.state import State
from ..tracing.tracer import EventKind, Listener, RunOutcome, Tracer
from ..tracing.watch import drained, following, recorded
from .answers import equal, is_unreadable, plain
from .exercise import Case, Exercise
from .exercise_causes import ExerciseDiagnosis
from .judge import OPTIONAL_LINES, REQUIRED_LINES, Judge, Result, Status
from .report import Mistake, Report, Verdict, failed, placed

DETAIL = 20_000  # lines that are examined. Cases are small, so only a runaway has more.
FAR_MORE = 8  # times the calls that are needed


class CallCounter(Listener):
    def __init__(self) -> None:
        self.count = 0

    def left(self, frame: FrameType, function: Function, kind: EventKind, value: Any) -> None:
        self.count += function.recursive and kind is not EventKind.YIELD


class ExerciseJudge(Judge[Case]):
    def __init__(self, exercise: Exercise, function: Any) -> None:
        super().__init__(function, State(function), exercise.lines)
        self.exercise, self.name = exercise, name_of(function)
        self.calls: dict[int, int] = {}  # by the id of a case

    def report(self) -> Report:
        exercise = self.exercise
        if (report := self.run(exercise.cases, exercise.larger)) is not None:
            return report
        count = len(exercise.cases) + len(exercise.larger) - len(self.too_slow)
        return Report(Verdict.PASSED, f"✓ Right on all {count} cases.", advice=self.advice())

    def advice(self) -> list[str]:
        for case in [*self.exercise.cases, *self.exercise.larger]:
            made = self.calls.get(id(case), 0)
            at_least = "at least " if any(case is slow for slow in self.too_slow) else ""
            if case.calls and made > FAR_MORE * case.calls:
                return [
                    f"{self.called(case)} makes {at_least}{made:,} recursive calls, where "
                    f"{case.calls:,} are enough. Can it tell sooner that a branch is useless?"
                ]
        return [
            f"{self.called(case)} had not finished after {OPTIONAL_LINES:,} lines."
            for case in self.too_slow[:1]
        ]

    def attempt(self, case: Case, lines: int) -> Result:
        tracer, counter = Tracer(lines, following(self.function)), CallCounter()
        tracer.listeners.append(counter)
        arguments = deepcopy(case.arguments)
        with quiet(self.state.variables) as screen:
            ending = tracer.run(lambda: drained(self.function(*arguments)))
        used, called = (
            lines if ending.out_of_lines else lines - tracer.lines_left,
            self.called(case),
        )
        self.calls[id(case)] = counter.count
        if ending.out_of_lines:
            reason = f"{called} had not finished after {lines:,} lines."
            return Result(Status.UNFINISHED, used, reason, ending.site)
        if ending.outcome is not RunOutcome.RETURNED:
            return Result(Status.WRONG, used)
        got = ending.result
        if self.exercise.accepts(got, case):
            kept = case.leaves is None or equal(plain(arguments), plain(case.leaves))
            return Result(Status.RIGHT if kept else Status.WRONG, used)
        if got is None and self.exercise.any_order and screen.getvalue():
            return Result(
                Status.UNREADABLE,
                used,
                f"{called} printed something, but returned None. Return the answers.",
            )
        if is_unreadable(plain(got), plain(case.expected)):
            reason = (
                f"{called} gave {brief(got)}, which cannot be compared with {brief(case.expected)}."
            )
            return Result(Status.UNREADABLE, used, reason)
        return Result(Status.WRONG, used)

    def examine(self, case: Case, lines: int = REQUIRED_LINES) -> Mistake:
        tracer = Tracer(lines, following(self.function))
        arguments = deepcopy(case.arguments)
        with quiet(self.state.variables):
            run = recorded(self.name, tracer, lambda: drained(self.function(*arguments)), DETAIL)
        finding = ExerciseDiagnosis(self.exercise, case, run, arguments).finding()
        joint = " " if run.finished else ": "
        message = f"{self.called(case)}{joint}{finding.message}"
        return placed(replace(finding, message=message), run)

    def called(self, case: Case) -> str:
        name = self.exercise.name if self.name == "<lambda>" else self.name
        return f"{name}({', '.join(map(self.exercise.label, case.arguments))})"

    def failure(self, mistake: Mistake, case: Case) -> Report:
        return failed(mistake, self.exercise.picture(case))
