"""Try a function on a Problem's cases, and reach a verdict."""

from typing import Any

from ..views.wording import counted
from .diagnosis import left_to_fill, with_cause
from .experiments import goes_round, hidden_state
from .problem import ALL_OPTIONAL_LINES, OPTIONAL_LINES, Problem, Status, Trial
from .report import Mistake, Report, failed, unchecked

MOST_DOUBTS = 2  # each may have cost a whole budget


class Judge:
    """Unless it `seeks_cause`, it reports only what is seen, which is quicker."""

    def __init__(self, problem: Problem[Any], seeks_cause: bool = True) -> None:
        self.problem, self.seeks_cause = problem, seeks_cause
        self.right: list[Any] = []
        self.too_slow: list[Any] = []  # larger cases that it did not finish
        self.doubts: list[str] = []  # why other cases could not be judged

    def report(self) -> Report:
        try:
            return self._report()
        finally:
            self.problem.state.restore()

    def _report(self) -> Report:
        problem, spare = self.problem, ALL_OPTIONAL_LINES
        for number, case in enumerate([*problem.cases, *problem.larger]):
            is_larger = number >= len(problem.cases)
            if len(self.doubts) == MOST_DOUBTS:
                break
            if spare <= 0:
                self.too_slow.append(case)
                continue
            trial = problem.in_turn(case, OPTIONAL_LINES if is_larger else problem.lines)
            spare -= trial.lines if is_larger else 0
            if (report := self.judged(case, trial, is_larger)) is not None:
                return report
        problem.state.restore()
        if (report := problem.beyond_results()) is not None:
            return report
        return unchecked(self.doubts[0]) if self.doubts else problem.passed(self.too_slow)

    def judged(self, case: Any, trial: Trial, is_larger: bool) -> Report | None:
        """A report if this case shows that the function is wrong."""
        if trial.status is Status.RIGHT:
            self.right.append(case)
            return None
        if trial.status is Status.WRONG:
            return self.failure(case)
        self.problem.state.restore()
        if trial.status is Status.UNFINISHED:
            if mistake := self.endless(case, trial, is_larger):
                return failed(mistake, self.problem.picture(case))
            if is_larger:
                self.too_slow.append(case)
                return None
        earlier = f" It was right on {counted(len(self.right), 'earlier case')}."
        self.doubts.append(trial.reason + (earlier if self.right else ""))
        return None

    def failure(self, case: Any) -> Report:
        problem = self.problem
        mistake = hidden_state(problem, self.right, case)
        if mistake is None:
            case = problem.smaller(case)
            problem.state.restore()
            mistake = problem.observe(case)
        return failed(self.explained(mistake, case), problem.picture(case))

    def endless(self, case: Any, trial: Trial, is_larger: bool) -> Mistake | None:
        """A spent budget may only mean a slow search. It takes a circle, or an edit, to tell."""
        site = trial.ending.site
        if not trial.ending.grew and not (site and site.text.startswith("while")):
            return None
        mistake = self.problem.observe(case)
        is_circle = goes_round(mistake)
        if is_circle or not (is_larger or self.doubts):
            mistake = self.explained(mistake, case)
        self.problem.state.restore()
        return mistake if is_circle or mistake.cause else None

    def explained(self, mistake: Mistake, case: Any) -> Mistake:
        if unfinished := left_to_fill(self.problem, mistake):
            return unfinished
        return with_cause(self.problem, case, mistake) if self.seeks_cause else mistake
