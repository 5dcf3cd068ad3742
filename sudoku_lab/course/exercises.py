"""The course's exercises, other than whole solvers. Only the lessons hold worked solutions."""

from ..marking.exercise import Exercise
from . import (  # noqa: F401  (importing a subject defines its exercises)
    choosing,
    costs,
    counting,
    covers,
    graphs,
    grids,
    interview,
    marks,
    masks,
    optimising,
    recursion,
    singles,
    strings,
)
from .definition import EXERCISES
from .practice import PRACTICE


def exercise_named(name: str) -> Exercise:
    if name not in EXERCISES:
        raise ValueError(
            f"There is no exercise called {name!r}. If this notebook is from an older version, "
            "start Sudoku Lab with --update to get the new lessons. "
            f"The practice problems are {', '.join(PRACTICE)}."
        )
    return EXERCISES[name]()


def practice() -> dict[str, Exercise]:
    return {name: exercise_named(name) for name in PRACTICE}
