"""Exercises on measuring what a search costs."""

from itertools import product
from math import prod

from .recipe import Inputs, Recipe

# Two decimal places hold every answer about these exactly, so rounding one does no harm.
COSTS = [[10], [10, 100], [21, 20], [10, 10, 10, 10], [20, 1000, 5, 21], [50, 3, 4000, 50, 8]]


def share_within(costs: list[int], budget: int) -> float:
    return sum(cost <= budget for cost in costs) / len(costs)


def costs_and_budgets() -> Inputs:
    return product(COSTS, (1, 5, 19, 20, 50, 5000))


def probe_estimate(widths: list[int]) -> int:
    return sum(prod(widths[:depth]) for depth in range(1, len(widths) + 1))


def probes() -> Inputs:
    for widths in [2, 3], [4], [0], [3, 2], [1, 1, 1], [2, 2, 2], [3, 1, 2, 0], [5, 3, 4, 1, 2]:
        yield (widths,)


def restart_cost(costs: list[int], cutoff: int) -> float:
    spent = sum(min(cost, cutoff) for cost in costs)
    return spent / sum(cost <= cutoff for cost in costs)


def costs_and_cutoffs() -> Inputs:
    """The lesson's own example comes first. Some attempt always succeeds."""
    yield [10, 100], 20
    for costs, cutoff in product(COSTS, (5, 10, 20, 5000)):
        if min(costs) <= cutoff:
            yield costs, cutoff
    yield COSTS[-1], 50


RECIPES = {
    "share_within": Recipe(share_within, costs_and_budgets, may_scribble=True),
    "probe_estimate": Recipe(probe_estimate, probes, may_scribble=True),
    "restart_cost": Recipe(restart_cost, costs_and_cutoffs, may_scribble=True),
}
