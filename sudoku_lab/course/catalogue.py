"""Mark an exercise."""

import json
import linecache
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any
from zlib import crc32

from ..marking.exercise import Exercise
from ..marking.exercise_judge import ExerciseJudge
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
    if isinstance(name, Exercise):
        return ExerciseJudge(name, function).report()
    marker = marker_for(name)
    code = getattr(innermost(function), "__code__", None)
    cell = "".join(linecache.getlines(code.co_filename)) if code else ""
    if fingerprint(cell) not in json.loads(STUBS.read_text(encoding="utf-8")):
        return marker(function)
    untouched = Report(Verdict.UNCHECKED, "○ This exercise is not attempted yet.")
    if name in SOLVER_EXERCISES or "..." in cell:
        return untouched
    report = marker(function)  # it is a bug hunt, so show the symptom, and keep back the cause
    symptom = f"\nAs it stands, {report.mistakes[0].symptom}" if report.mistakes else ""
    return replace(untouched, summary=untouched.summary + symptom, picture=report.picture)


def marker_for(name: str) -> Callable[[Any], Report]:
    if name in SOLVER_EXERCISES:
        return SOLVER_EXERCISES[name]
    exercise = exercise_named(name)
    return lambda function: ExerciseJudge(exercise, function).report()
