"""Mark an exercise."""

import json
import linecache
from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from ..marking.exercise import Exercise
from ..marking.exercise_problem import ExerciseProblem
from ..marking.judge import Judge
from ..marking.report import Report, Verdict
from ..marking.solver_exercises import SOLVER_EXERCISES
from ..tracing.functions import innermost
from .exercises import exercise_named

STUBS = Path(__file__).with_name("stubs.json")  # written when the lessons are refreshed


def fingerprint(cell_source: str) -> int:
    return crc32("\n".join(filter(None, map(str.rstrip, cell_source.splitlines()))).encode())


def mark(name: str | Exercise, function: Callable[..., Any]) -> Report:
    """Mark a function as the answer to an exercise: one of ours by its name, or a teacher's."""
    if not callable(function):
        raise ValueError(f"mark needs the function itself, and not its result, {function!r:.40}")
    if not is_untouched(function):
        return judged(name, function)
    report = judged(name, function, seeks_cause=False)
    summary = "○ This exercise is not attempted yet."
    is_bug_hunt = report.mistakes and not report.mistakes[0].cause
    if is_bug_hunt and name not in SOLVER_EXERCISES:  # show the symptom, and keep back the cause
        summary += f"\nAs it stands, {report.mistakes[0].symptom}"
        return Report(Verdict.UNCHECKED, summary, picture=report.picture)
    return Report(Verdict.UNCHECKED, summary)


def is_untouched(function: Any) -> bool:
    code = getattr(innermost(function), "__code__", None)
    cell = "".join(linecache.getlines(code.co_filename)) if code else ""
    return fingerprint(cell) in json.loads(STUBS.read_text(encoding="utf-8"))


def judged(name: str | Exercise, function: Any, seeks_cause: bool = True) -> Report:
    if name in SOLVER_EXERCISES:
        return SOLVER_EXERCISES[str(name)].judged(function, seeks_cause)
    exercise = name if isinstance(name, Exercise) else exercise_named(name)
    return Judge(ExerciseProblem(exercise, function), seeks_cause).report()
