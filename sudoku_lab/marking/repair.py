"""Look for one small edit that makes a function pass every case. Only that proves a cause."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any

from ..tracing.origin import is_learners
from .problem import Problem, Status, Trial
from .report import Kind
from .safety import only_computes, stays_within
from .slips import SLIPS, Slip
from .source import EDITED, Edit, Source, definitions

FEWEST_CASES = 8  # with fewer, an edit to an innocent line too often passes them all
SEARCH_LINES = 10_000_000  # for the whole search
QUICK_LINES = 10_000  # that an edit may run on the failing case, beyond four times the original's
LARGER_LINES = 1_000_000  # that an edit may run on each larger case
TRIAL_LINES = 2_000  # that setting up one run counts as
COMPILED_LINES = 200  # that compiling one line counts as


@dataclass(frozen=True)
class Repair:
    slip: Slip
    edit: Edit
    source: Source
    text: str  # the edited function
    code: CodeType

    @contextmanager
    def made(self) -> Iterator[None]:
        """Whoever calls the learner's function gets the edited one, for a while."""
        lines = self.source.wrapped(self.text).splitlines(keepends=True)
        try:
            linecache.cache[EDITED] = 0, None, lines, EDITED  # the tracer reads the source
            self.source.function.__code__ = self.code
            yield
        finally:
            self.source.function.__code__ = self.source.code


def sources_of(problem: Problem[Any]) -> list[Source]:
    return [
        Source(function, tree)
        for function in problem.state.functions
        for tree in definitions(function.__code__)
        if isinstance(tree, ast.FunctionDef) and is_learners(function.__code__)
    ]


class RepairSearch:
    def __init__(self, problem: Problem[Any], case: Any, lines: int) -> None:
        """`case` fails, after running `lines` lines."""
        self.problem, self.lines_left = problem, SEARCH_LINES
        self.trial_lines = TRIAL_LINES + 5 * len(problem.state.containers)
        self.case, self.quick_lines = case, QUICK_LINES + 4 * lines
        self.telling: list[Any] = []  # cases that other edits have failed, the latest first

    def first(self, likely: Kind) -> tuple[Repair, int] | None:
        """The first edit that passes, and how many cases it gets right. `likely` goes first."""
        problem = self.problem
        if len([*problem.cases, *problem.larger]) < FEWEST_CASES:
            return None
        if not only_computes(problem.state):
            return None
        for repair in self.candidates(sources_of(problem), likely):
            with repair.made():
                right = self.cases_passed()
            if right:
                return (repair, right) if self.is_needed(repair) else None
        return None

    def candidates(self, sources: list[Source], likely: Kind) -> Iterator[Repair]:
        tried = set()
        for slip in sorted(SLIPS, key=lambda slip: slip.kind is not likely):
            for source, edit in edits_for(slip, sources):
                text = source.edited(edit)
                if self.lines_left <= 0:
                    return
                if text not in tried:
                    tried.add(text)
                    self.lines_left -= COMPILED_LINES * text.count("\n")
                    code = source.compiled(text)
                    if code and stays_within(code, source.function, self.problem.state):
                        yield Repair(slip, edit, source, text, code)

    def is_needed(self, repair: Repair) -> bool:
        """If the source passes unedited, it is not what ran, and the edit proves nothing."""
        unedited = repair.source.compiled(repair.source.text) or repair.code
        with replace(repair, text=repair.source.text, code=unedited).made():
            return not self.cases_passed()

    def cases_passed(self) -> int:
        """0 unless it passes. Most edits fail at once, on a case that has told before."""
        problem, right = self.problem, 0
        problem.state.restore()
        if self.run(self.case, self.quick_lines).status is not Status.RIGHT:
            return 0
        if any(self.run(case, self.quick_lines).status is Status.WRONG for case in self.telling):
            return 0
        problem.state.restore()
        for case in problem.cases:
            if self.run(case, problem.lines).status is not Status.RIGHT or self.lines_left <= 0:
                self.telling = [case, *self.telling[:3]]
                return 0
        for case in problem.larger:
            status = self.run(case, LARGER_LINES).status
            if status is Status.UNFINISHED:
                problem.state.restore()
            elif status is not Status.RIGHT or self.lines_left <= 0:
                self.telling = [case, *self.telling[:3]]
                return 0
            right += status is Status.RIGHT
        right += len(problem.cases)
        return right if right >= FEWEST_CASES else 0

    def run(self, case: Any, lines: int) -> Trial:
        trial = self.problem.in_turn(case, lines)
        self.lines_left -= self.trial_lines + trial.lines
        return trial


def edits_for(slip: Slip, sources: list[Source]) -> Iterator[tuple[Source, Edit]]:
    for source in sources:
        for node in source.nodes:
            for edit in slip.edits(node, source):
                yield source, edit
