"""The lessons' exercises, other than whole solvers. Only the lessons hold worked solutions.

Some are in no lesson, but in the notebooks that learners saved from version 0.1.0.
"""

from functools import cache

from ...marking.exercise import Exercise
from . import (
    choosing,
    costs,
    counting,
    covers,
    graphs,
    grids,
    links,
    marks,
    masks,
    optimising,
    recursion,
    singles,
    strings,
)
from .recipe import Recipe

RECIPES: dict[str, Recipe] = {
    **choosing.RECIPES,
    **costs.RECIPES,
    **counting.RECIPES,
    **covers.RECIPES,
    **graphs.RECIPES,
    **grids.RECIPES,
    **links.RECIPES,
    **marks.RECIPES,
    **masks.RECIPES,
    **optimising.RECIPES,
    **recursion.RECIPES,
    **singles.RECIPES,
    **strings.RECIPES,
}


@cache
def lesson_exercise(name: str) -> Exercise:
    return RECIPES[name].exercise(name)
